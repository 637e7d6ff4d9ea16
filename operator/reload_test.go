package operator_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/metrics/filters"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/componentconfig/componentconfig/internal/sample/cluster"
	"github.com/componentconfig/componentconfig/loader"
	"github.com/componentconfig/componentconfig/operator"
	"github.com/componentconfig/componentconfig/operator/internal/toy"
)

// servers starts a file whose only server is the one for metrics.
func servers(metrics string) string {
	return fmt.Sprintf("metrics: {bindAddress: %q}\nhealth: {healthProbeBindAddress: '0'}\n", metrics)
}

// reloadLines returns the lines of /metrics for some values.
func reloadLines(successful, restartRequired, applied, refused int) []string {
	return []string{
		fmt.Sprintf("config_last_reload_successful{kind=\"Config\"} %d\n", successful),
		fmt.Sprintf("config_restart_required{kind=\"Config\"} %d\n", restartRequired),
		fmt.Sprintf("config_reloads_total{kind=\"Config\",result=\"applied\"} %d\n", applied),
		fmt.Sprintf("config_reloads_total{kind=\"Config\",result=\"refused\"} %d\n", refused),
		`config_last_reload_timestamp_seconds{kind="Config"} `,
	}
}

func TestAReplicaThatDoesNotLeadReloads(t *testing.T) {
	r := newRig(t)
	server := freeAddress(t)
	changes := make(chan []string, 10)
	r.write(servers(server) + "greeting: one")
	r.watch(operator.WatchOptions[*toy.Config]{
		OnChange: func(_ *loader.Result[*toy.Config], changed []string) { changes <- changed },
	})
	r.build()
	stop := r.run()
	metrics := "http://" + server + "/metrics"
	r.await(metrics, "", reloadLines(1, 0, 0, 0)...)

	good := servers(server) + "greeting: two\nlogging: {verbosity: 4}"
	r.write(good)
	r.await(metrics, "", reloadLines(1, 0, 1, 0)...)
	r.await("http://"+server+"/configz", "", `"greeting":"two"`)
	if changed := <-changes; !slices.Contains(changed, "greeting") {
		t.Errorf("OnChange got %q", changed)
	}

	r.write(servers(server) + "greeting: three\nlogging: {verbosity: loud}")
	r.await(metrics, "", reloadLines(0, 0, 1, 1)...)
	r.write(servers(server) + "greeting: three\nwebhook: {port: 1}")
	r.await(metrics, "", reloadLines(0, 1, 1, 2)...)
	if greeting := r.live.Config().Greeting; greeting != "two" {
		t.Errorf("the greeting is %q", greeting)
	}
	if !log.Log.V(4).Enabled() || !klog.V(4).Enabled() || log.Log.V(5).Enabled() || klog.V(5).Enabled() {
		t.Error("the verbosity is not 4")
	}

	r.write(good)
	r.await(metrics, "", append(reloadLines(1, 0, 1, 2), `result="unchanged"} 1`)...)

	stop()
	r.live.Wait() // the manager has ended the watch, though its context lives on
}

func TestAChangeBeforeTheManagerIsNotLost(t *testing.T) {
	r := newRig(t)
	server := freeAddress(t)
	r.write(servers(server))
	r.watch(operator.WatchOptions[*toy.Config]{})
	r.write(servers(server) + "webhook: {port: 1}")
	r.build()
	r.run()
	r.await("http://"+server+"/metrics", "", reloadLines(0, 1, 0, 1)...)
}

func TestASectionNeedsARestartEvenIfTheSpecCallsItLive(t *testing.T) {
	r := newRig(t)
	r.spec.Live = []string{"*"}
	r.write("")
	r.watch(operator.WatchOptions[*toy.Config]{})

	r.write("greeting: two\nwebhook: {port: 1}\nlogging: {verbosity: 1}")
	cluster.Eventually(t, func() error {
		if problem := fmt.Sprint(r.live.Problem()); problem != "the new config needs a restart, because it changes webhook" {
			return errors.New(problem)
		}
		return nil
	})
	if greeting := r.live.Config().Greeting; greeting == "two" {
		t.Error("a part of the config was taken")
	}
}

// recorder is a manager that only notes what is added to it.
type recorder struct {
	manager.Manager
	paths []string
}

func (*recorder) Add(manager.Runnable) error { return nil }

func (r *recorder) AddMetricsServerExtraHandler(path string, _ http.Handler) error {
	r.paths = append(r.paths, path)
	return nil
}

func TestConfigzNeedsAFilterOrLoopback(t *testing.T) {
	r := newRig(t)
	r.write("")
	r.watch(operator.WatchOptions[*toy.Config]{})
	for _, c := range []struct {
		server metricsserver.Options
		want   bool
	}{
		{server: metricsserver.Options{}},
		{server: metricsserver.Options{BindAddress: ":8080"}},
		{server: metricsserver.Options{BindAddress: ":8443", SecureServing: true}},
		{server: metricsserver.Options{BindAddress: "0", FilterProvider: filters.WithAuthenticationAndAuthorization}},
		{server: metricsserver.Options{BindAddress: ":8443", FilterProvider: filters.WithAuthenticationAndAuthorization}, want: true},
		{server: metricsserver.Options{BindAddress: "[::1]:8080"}, want: true},
	} {
		mgr := &recorder{}
		must(t, r.live.AddTo(mgr, manager.Options{Metrics: c.server}))
		if got := slices.Contains(mgr.paths, "/configz"); got != c.want {
			t.Errorf("%+v: served is %v", c.server, got)
		}
	}
}

func TestSourceQueuesAfterEachChange(t *testing.T) {
	r := newRig(t)
	r.write("")
	// This stands for what a program derives from its config, such as the values in a registry of feature gates.
	var derived atomic.Value
	derived.Store("")
	r.watch(operator.WatchOptions[*toy.Config]{OnChange: func(res *loader.Result[*toy.Config], _ []string) {
		time.Sleep(20 * time.Millisecond) // a source that didn't wait would go first
		derived.Store(res.Config.Greeting)
	}})
	queue := workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[reconcile.Request]())
	defer queue.ShutDown()
	source := r.live.Source(func(context.Context) []reconcile.Request {
		return []reconcile.Request{{NamespacedName: types.NamespacedName{Name: derived.Load().(string)}}}
	})
	must(t, source.Start(t.Context(), queue))

	for _, greeting := range []string{"one", "two"} {
		r.write("greeting: " + greeting)
		cluster.Eventually(t, func() error {
			if queue.Len() == 0 {
				return fmt.Errorf("nothing is queued for %s", greeting)
			}
			return nil
		})
		if request, _ := queue.Get(); request.Name != greeting {
			t.Errorf("got %s, want %s", request.Name, greeting)
		}
	}
}
