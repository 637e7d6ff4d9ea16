package operator_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/componentconfig/componentconfig/operator"
	"github.com/componentconfig/componentconfig/operator/sections"
)

// A process has one logger, so each case has a process.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"log-levels": logLevels, "log-request": logRequest, "scaffold": scaffold})
}

func setLogger(format, verbosity string) {
	number, _ := strconv.Atoi(verbosity)
	operator.SetLogger(&sections.Logging{Format: format, Verbosity: int32(number)}, zap.Options{})
}

// logLevels takes a format and verbosities. It sets each in turn, and then logs in every way.
func logLevels() {
	for _, verbosity := range os.Args[2:] {
		setLogger(os.Args[1], verbosity)
	}
	log.Log.Error(nil, "<error>")
	for _, level := range []int{0, 3} {
		log.Log.V(level).Info(fmt.Sprintf("<own%d>", level))
		klog.V(klog.Level(level)).Infof("<klog%d>", level)
		klog.Background().V(level).Info(fmt.Sprintf("<contextual%d>", level))
	}
}

func TestLogging(t *testing.T) {
	const quiet = "<error> <own0> <klog0> <contextual0>"
	const all = quiet + " <own3> <klog3> <contextual3>"
	for args, want := range map[string]string{
		"text -1":  "<error>",
		"text 2":   quiet,
		"json 3":   all,
		"json 200": all,
		"json 0 3": all,
		"text 3 0": quiet,
	} {
		out, err := exec.CommandContext(t.Context(), "log-levels", strings.Fields(args)...).CombinedOutput()
		must(t, err)
		if got := strings.Join(regexp.MustCompile(`<\w+>`).FindAllString(string(out), -1), " "); got != want {
			t.Errorf("%s: got %s, want %s", args, got, want)
		}
		if isJSON := strings.HasPrefix(string(out), "{"); isJSON != strings.HasPrefix(args, "json") {
			t.Errorf("%s: the log is\n%s", args, out)
		}
	}
}

// logRequest makes a client at one verbosity, and sends a request at another.
func logRequest() {
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	setLogger(sections.JSONFormat, os.Args[1])
	connection := &rest.Config{Host: server.URL}
	utilruntime.Must(operator.Apply(&sections.Manager{Logging: &sections.Logging{}}, &manager.Options{}, connection))
	client, err := rest.HTTPClientFor(connection)
	utilruntime.Must(err)

	setLogger(sections.JSONFormat, os.Args[2])
	response, err := client.Get(server.URL) //nolint:noctx // the test's context ends the process
	utilruntime.Must(err)
	utilruntime.Must(response.Body.Close())
}

func TestRequestsAreLoggedAtTheVerbosityInEffect(t *testing.T) {
	for args, want := range map[string]int{"0 0": 0, "0 6": 1, "6 6": 1, "6 0": 0} {
		out, err := exec.CommandContext(t.Context(), "log-request", strings.Fields(args)...).CombinedOutput()
		must(t, err)
		if got := strings.Count(string(out), `"msg":"Response"`); got != want {
			t.Errorf("%s: got %d lines, want %d:\n%s", args, got, want, out)
		}
	}
}
