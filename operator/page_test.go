package operator_test

import (
	"errors"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	configv1alpha1 "k8s.io/component-base/config/v1alpha1"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/sample"
	"github.com/componentconfig/componentconfig/loader"
	"github.com/componentconfig/componentconfig/operator"
	"github.com/componentconfig/componentconfig/operator/internal/scaffold/config"
	"github.com/componentconfig/componentconfig/operator/sections"
)

const page = "../docs/operators.md"

func TestThePageShowsOnlyCodeThatIsTested(t *testing.T) {
	sample.WantCodeIn(t, page, "page_test.go", "internal/scaffold/config/config.go")
}

func exitOn(err error) {
	if err != nil {
		diag.Printer{}.PrintError(os.Stderr, err)
		os.Exit(1)
	}
}

// scaffold is the main function of the page.
func scaffold() {
	scheme := runtime.NewScheme()

	ctx := ctrl.SetupSignalHandler() // pass it to mgr.Start too
	l, err := loader.New(config.Spec())
	exitOn(err)
	l.AddFlags(pflag.CommandLine)
	var watch operator.WatchOptions[*config.Configuration]
	watch.Zap.BindFlags(flag.CommandLine)
	pflag.CommandLine.AddGoFlagSet(flag.CommandLine) // --kubeconfig, and the rest of zap's flags
	pflag.Parse()

	live, err := operator.Watch(ctx, l, watch) // loads the config, and sets up logging
	exitOn(err)
	connection := ctrl.GetConfigOrDie()
	options := ctrl.Options{Scheme: scheme}
	exitOn(operator.Apply(live.Config().Sections(), &options, connection))
	mgr, err := ctrl.NewManager(connection, options)
	exitOn(err)
	exitOn(live.AddTo(mgr, options))

	exitOn(mgr.Start(ctx))
}

func TestThePagesOperatorFollowsThePagesFile(t *testing.T) {
	const kubeconfig = `current-context: test
contexts: [{name: test, context: {cluster: test}}]
clusters: [{name: test, cluster: {server: %q}}]
`
	apiServer := httptest.NewServer(http.NotFoundHandler())
	defer apiServer.Close()
	file := sample.Blocks(t, page, "yaml")[0]
	r := newRig(t)
	sample.Write(t, r.dir, map[string]string{"config.yaml": file, "kubeconfig": fmt.Sprintf(kubeconfig, apiServer.URL)})

	metrics := freeAddress(t)
	program := exec.CommandContext(t.Context(), "scaffold", "--config=config.yaml", "--kubeconfig=kubeconfig", "--zap-devel",
		"--leader-elect=false", "--metrics-bind-address="+metrics, "--health-probe-bind-address=0")
	program.Dir = r.dir
	program.Stderr = t.Output()
	must(t, program.Start())
	t.Cleanup(func() { _ = program.Wait() }) // the end of the test has killed it

	configz := "http://" + metrics + "/configz"
	r.await(configz, "", `"greeting":"hello"`, `"Job.batch":5`)
	sample.Write(t, r.dir, map[string]string{"config.yaml": strings.Replace(file, "hello", "goodbye", 1)})
	r.await(configz, "", `"greeting":"goodbye"`)
}

// Configuration has only some sections, and adds a field to one.
type Configuration struct {
	metav1.TypeMeta `json:",inline"`
	Metrics         Metrics                                     `json:"metrics"`
	Health          sections.Health                             `json:"health"`
	LeaderElection  *configv1alpha1.LeaderElectionConfiguration `json:"leaderElection,omitempty"`
}

type Metrics struct {
	sections.Metrics `json:",inline"`
	PerQueue         bool `json:"perQueue,omitempty"`
}

func (c *Configuration) Sections() *sections.Manager {
	return &sections.Manager{Metrics: &c.Metrics.Metrics, Health: &c.Health, LeaderElection: c.LeaderElection}
}

func (c *Configuration) DeepCopyObject() runtime.Object {
	out := *c
	c.Metrics.DeepCopyInto(&out.Metrics.Metrics)
	out.LeaderElection = c.LeaderElection.DeepCopy()
	return &out
}

func TestAConfigWithSomeSections(t *testing.T) {
	defaults := func(c *Configuration) {
		if c.LeaderElection == nil {
			c.LeaderElection = &configv1alpha1.LeaderElectionConfiguration{}
		}
		c.Sections().SetDefaults("some")
	}
	l, err := loader.New(loader.Spec[*Configuration]{
		Scheme: loader.SchemeFor(defaults, "example.com/v1"),
		Flags:  func(fs *pflag.FlagSet, c *Configuration) { c.Sections().AddFlags(fs) },
		Check:  func(c *Configuration, checker *loader.Checker) { c.Sections().Check(checker) },
	})
	must(t, err)
	fs := pflag.NewFlagSet("", pflag.ContinueOnError)
	l.AddFlags(fs)
	if fs.Lookup("webhook-port") != nil {
		t.Error("a section that is left out has a flag")
	}
	const file = "apiVersion: example.com/v1\nkind: Configuration\nmetrics: {perQueue: true, bindAddress: ':8081'}"
	l.Sources.Documents = []loader.Document{{Name: "config.yaml", Data: []byte(file)}}
	if _, err := l.Load(t.Context()); !errors.As(err, new(diag.List)) || !strings.Contains(err.Error(), "has port 8081") {
		t.Errorf("with two servers on one port, got %v", err)
	}

	must(t, fs.Set("metrics-bind-address", ":8082"))
	res, err := l.Load(t.Context())
	must(t, err)
	var options ctrl.Options
	must(t, operator.Apply(res.Config.Sections(), &options, nil))
	if options.Metrics.BindAddress != ":8082" || options.LeaderElectionID != "some" || options.WebhookServer != nil {
		t.Errorf("the options are %+v", options)
	}
}
