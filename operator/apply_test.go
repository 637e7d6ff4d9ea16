package operator_test

import (
	"crypto/tls"
	"fmt"
	"reflect"
	"testing"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	"github.com/componentconfig/componentconfig/operator"
	"github.com/componentconfig/componentconfig/operator/internal/toy"
	"github.com/componentconfig/componentconfig/operator/sections"
)

func TestWhenMetricsAreSecure(t *testing.T) {
	const loopback = `metrics: {bindAddress: "127.0.0.1:8080"}`
	for _, c := range []struct {
		body, flags     string
		byProgram, want bool
	}{
		{body: "", want: true},
		{body: `metrics: {bindAddress: ":8080"}`, want: true},
		{body: loopback, want: false},
		{body: loopback, byProgram: true, want: true},
		{body: loopback, flags: "--metrics-secure", want: true},
		{body: loopback, flags: "--metrics-cert-path=/certs", want: true},
		{body: loopback, flags: "--metrics-bind-address=0.0.0.0:8080", want: true},
		{body: loopback, flags: "--metrics-bind-address=", want: true},
		{body: "metrics: {secure: false}", byProgram: true, want: false},
	} {
		var options manager.Options
		options.Metrics.SecureServing = c.byProgram
		must(t, operator.Apply(toy.MustLoad(t, c.body, c.flags).Sections(), &options, nil))
		isFiltered := options.Metrics.FilterProvider != nil
		if options.Metrics.SecureServing != c.want || isFiltered != c.want {
			t.Errorf("%+v: HTTPS is %v, and the filter %v", c, options.Metrics.SecureServing, isFiltered)
		}
	}
}

func TestOneLimiterForAllButTheLease(t *testing.T) {
	for body, want := range map[string]string{
		"":                                     "none",
		"clientConnection: {qps: -1}":          "none",
		"clientConnection: {qps: 0}":           "5 a second, 10 at once",
		"clientConnection: {qps: 2, burst: 3}": "2 a second, 3 at once",
	} {
		var options manager.Options
		connection := &rest.Config{Host: "cluster", QPS: -1}
		must(t, operator.Apply(toy.MustLoad(t, body, "").Sections(), &options, connection))

		got := "none"
		if limiter := connection.RateLimiter; limiter != nil {
			burst := 0
			for limiter.TryAccept() {
				burst++
			}
			got = fmt.Sprintf("%v a second, %d at once", limiter.QPS(), burst)
			if lease := options.LeaderElectionConfig; lease.Host != "cluster" || lease.RateLimiter != nil || lease.QPS != -1 {
				t.Errorf("%s: the lease's connection is %v", body, lease)
			}
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", body, got, want)
		}
	}
}

func TestTheProgramsOwnOptionsStay(t *testing.T) {
	selector := labels.SelectorFromSet(labels.Set{"a": "b"})
	ownTLS := func(c *tls.Config) { c.MinVersion = tls.VersionTLS13 }
	options := manager.Options{
		LeaderElectionNamespace: "own",
		WebhookServer:           webhook.NewServer(webhook.Options{CertDir: "own", Port: 1, TLSOpts: []func(*tls.Config){ownTLS}}),
		Cache:                   cache.Options{DefaultNamespaces: map[string]cache.Config{"a": {LabelSelector: selector}, "b": {}}},
	}
	options.Controller.GroupKindConcurrency = map[string]int{"Pod": 1, "Node": 1}
	config := toy.MustLoad(t, "cache: {namespaces: [a]}\ncontroller: {groupKindConcurrency: {Pod: 2}}", "")
	must(t, operator.Apply(config.Sections(), &options, nil))

	got := map[string]string{}
	addOptions(got, "", reflect.ValueOf(options))
	for option, want := range map[string]string{
		"LeaderElectionNamespace":         "own",
		"WebhookServer.CertDir":           "own",
		"WebhookServer.Port":              "9443",
		"WebhookServer.TLSOpts":           "772 [] [] [http/1.1]",
		"Cache.DefaultNamespaces":         "[a]",
		"Controller.GroupKindConcurrency": "map[Node:1 Pod:2]",
	} {
		if got[option] != want {
			t.Errorf("%s is %s, want %s", option, got[option], want)
		}
	}
	if options.Cache.DefaultNamespaces["a"].LabelSelector == nil {
		t.Error("the namespace has lost its selector")
	}
}

func TestNoSectionsOrAnErrorChangeNothing(t *testing.T) {
	type wrapped struct{ webhook.Server }
	for _, c := range []struct {
		sections  sections.Manager
		server    webhook.Server
		wantError bool
	}{
		{},
		{sections: sections.Manager{Metrics: &sections.Metrics{}, TLS: &sections.TLS{MinVersion: "1.3"}}, wantError: true},
		{sections: sections.Manager{Metrics: &sections.Metrics{}, Webhook: &sections.Webhook{}}, server: wrapped{}, wantError: true},
	} {
		options := manager.Options{WebhookServer: c.server}
		err := operator.Apply(&c.sections, &options, nil)
		if (err != nil) != c.wantError || !reflect.DeepEqual(options, manager.Options{WebhookServer: c.server}) {
			t.Errorf("%+v: got %v and %+v", c.sections, err, options)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
