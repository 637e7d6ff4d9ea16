package loader_test

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/spf13/pflag"

	"github.com/componentconfig/componentconfig/examples/kubelet/apis/config"
	"github.com/componentconfig/componentconfig/examples/kubelet/options"
	"github.com/componentconfig/componentconfig/internal/sample"
	"github.com/componentconfig/componentconfig/loader"
)

func TestConfigzMasksSecretsForSeveralCallersAtOnce(t *testing.T) {
	l, err := loader.New(options.Spec())
	if err != nil {
		t.Fatal(err)
	}
	text := sample.V1beta1 + "staticPodURL: https://user:hunter2@pods.example\n" +
		"staticPodURLHeader: {A: [&a hunter3]}\nclusterDomain: *a\n"
	l.Sources.Documents = []loader.Document{{Name: "main", Data: []byte(text)}}
	result, err := l.Load(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() {
			response := httptest.NewRecorder()
			request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/configz?origins", nil)
			result.Configz("kubeletconfig").ServeHTTP(response, request)
			body := response.Body.String()
			if strings.Contains(body, "hunter") || !strings.Contains(body, "https://user:<redacted>@pods.example") {
				t.Error(body)
			}
		})
	}
	callers.Wait()
}

func TestFlagsKeepSecretsOutOfHelpAndErrors(t *testing.T) {
	spec := options.Spec()
	spec.WithoutFile = func(c *config.KubeletConfiguration) { c.StaticPodURL = "https://user:hunter2@pods.example" }
	l, err := loader.New(spec)
	if err != nil {
		t.Fatal(err)
	}
	fs := pflag.NewFlagSet("", pflag.ContinueOnError)
	l.AddFlags(fs)
	if help := fs.FlagUsages(); !strings.Contains(help, "https://user:<redacted>@pods.example") {
		t.Error(help)
	}
	if err := fs.Parse([]string{"--max-pods=https://user:hunter2@pods.example"}); err != nil {
		t.Fatalf("pflag would print %v", err)
	}
	_, err = l.Load(t.Context())
	if err == nil || !strings.Contains(err.Error(), "--max-pods") || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("the load gives %v", err)
	}
}

func TestAReloadKeepsSecretsOutOfThePathsThatChanged(t *testing.T) {
	for _, live := range [][]string{nil, {"staticPodURLHeader"}} {
		spec := options.Spec()
		spec.Live = live
		l, err := loader.New(spec)
		must(t, err)
		l.Sources.Config = filepath.Join(t.TempDir(), "config.yaml")
		must(t, write(l.Sources.Config, sample.V1beta1))
		told := make(chan string, 1)
		_, err = l.Watch(t.Context(), watchOptions{
			Quiet:    5 * time.Millisecond,
			OnChange: func(_ *result, changed []string) { told <- strings.Join(changed, " ") },
			OnError:  func(err error) { told <- err.Error() },
		})
		must(t, err)

		must(t, replace(l.Sources.Config, sample.V1beta1+"staticPodURLHeader: {'https://user:hunter2@pods.example': [a]}"))
		if got := <-told; !strings.Contains(got, "staticPodURLHeader[https://user:<redacted>@pods.example]") {
			t.Errorf("with %q live, got %s", live, got)
		}
	}
}

func TestAValueUnderAMaskedKeyKeepsItsOrigin(t *testing.T) {
	const text = sample.V1beta1 + "staticPodURLHeader: {'https://user:hunter2@pods.example': [a]}"
	res, err := loader.LoadData(options.Spec(), "main", []byte(text))
	must(t, err)
	for want, asJSON := range map[string]bool{`<redacted>@pods.example][0]": "main:3"`: true, `<redacted>" # main:3`: false} {
		shown, err := res.Render(loader.RenderOptions{ShowOrigin: true, JSON: asJSON})
		must(t, err)
		if !strings.Contains(string(shown), want) || strings.Contains(string(shown), "hunter2") {
			t.Errorf("want %s in:\n%s", want, shown)
		}
	}
}
