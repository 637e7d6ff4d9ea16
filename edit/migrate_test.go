package edit

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/conversion"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"pgregory.net/rapid"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/examples/kubelet/apis/config"
	"github.com/componentconfig/componentconfig/examples/kubelet/options"
	"github.com/componentconfig/componentconfig/internal/sample"
	"github.com/componentconfig/componentconfig/loader"
)

func effect(t *rapid.T, data []byte) *config.KubeletConfiguration {
	l, _ := loader.New(options.Spec())
	l.Sources.Documents = []loader.Document{{Name: "f", Data: data}}
	res, err := l.Load(t.Context())
	if err != nil {
		t.Fatalf("%v\n%s", err, data)
	}
	return res.Config
}

func TestMigratedFileHasTheSameEffect(t *testing.T) {
	sample.Seed(t, 500)
	comment := regexp.MustCompile(`# [a-z ]+`)
	rapid.Check(t, func(t *rapid.T) {
		versions := rapid.Permutation([]string{"v1beta1", "v1beta2"}).Draw(t, "versions")
		text, newline := sample.AnyKubelet(t, versions[0]), rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "newline")
		text = strings.ReplaceAll(text, "\n", newline)
		want, losesListeners := effect(t, []byte(text)), strings.Contains(text, "listeners")
		if _, _, err := Migrate(options.Spec(), "f", []byte(text), MigrateOptions{To: versions[1]}); errors.As(err, new(diag.List)) != losesListeners {
			t.Fatalf("%v\n%s", err, text)
		}
		data, _, err := Migrate(options.Spec(), "f", []byte(text), MigrateOptions{To: versions[1], Drop: true})
		want.Listeners = nil
		if got := string(data); err != nil || !cmp.Equal(effect(t, data), want) || strings.Count(got, "\n") != strings.Count(got, newline) ||
			len(comment.FindAllString(got, -1)) != len(comment.FindAllString(text, -1)) || !strings.Contains(got, versions[1]) {
			t.Fatalf("%v\n%s\nbecame\n%s", err, text, got)
		}
	})
}

// Timed has a duration, and Rounded is an older version of it with whole seconds.
type (
	Timed struct {
		metav1.TypeMeta `json:",inline"`
		Timeout         metav1.Duration `json:"timeout"`
	}
	Rounded struct {
		metav1.TypeMeta `json:",inline"`
		Timeout         int `json:"timeout"`
	}
)

func (t *Timed) DeepCopyObject() runtime.Object   { return new(*t) }
func (r *Rounded) DeepCopyObject() runtime.Object { return new(*r) }

func TestAValueChangesItsFormButIsNeverRounded(t *testing.T) {
	spec := loader.Spec[*Timed]{Scheme: loader.SchemeFor[*Timed](nil, "example.com/v1")}
	spec.Scheme.AddKnownTypeWithName(schema.FromAPIVersionAndKind("example.com/v1beta1", "Timed"), &Rounded{})
	_ = spec.Scheme.AddConversionFunc(&Timed{}, &Rounded{}, func(a, b any, _ conversion.Scope) error {
		b.(*Rounded).Timeout = int(a.(*Timed).Timeout.Seconds())
		return nil
	})
	_ = spec.Scheme.AddConversionFunc(&Rounded{}, &Timed{}, func(a, b any, _ conversion.Scope) error {
		b.(*Timed).Timeout.Duration = time.Duration(a.(*Rounded).Timeout) * time.Second
		return nil
	})
	for timeout, want := range map[string]string{"1m": "timeout: 60\n", "1500ms": "another effect: timeout: 1.5s -> 1s"} {
		data, _, err := Migrate(spec, "f", []byte("apiVersion: example.com/v1\nkind: Timed\ntimeout: "+timeout+"\n"), MigrateOptions{To: "v1beta1"})
		if got := fmt.Sprintf("%s%v", data, err); !strings.Contains(got, want) {
			t.Errorf("%s: %s", timeout, got)
		}
	}
}

func ExampleMigrate() {
	data, notes, _ := Migrate(options.Spec(), "kubelet.yaml", []byte(`apiVersion: kubelet.config.example.com/v1beta1
kind: KubeletConfiguration
tlsCertFile: node.crt # rotated yearly
tlsPrivateKeyFile: node.key
`), MigrateOptions{To: "v1beta2"})
	fmt.Printf("%s%s\n", data, notes[0].Message)
	// Output:
	// apiVersion: kubelet.config.example.com/v1beta2
	// kind: KubeletConfiguration
	// tls:
	//   certFile: node.crt # rotated yearly
	//   privateKeyFile: node.key
	// readOnlyPort: 10255
	// readOnlyPort is now written as 10255, because its default is another in v1beta2
}
