package operator

import (
	"context"
	"reflect"
	"strings"
	"sync/atomic"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/loader"
	"github.com/componentconfig/componentconfig/operator/internal/address"
	"github.com/componentconfig/componentconfig/operator/sections"
)

// Config is a pointer to an operator's config. Embedding [sections.Manager] gives it the method Sections.
type Config interface {
	runtime.Object
	Sections() *sections.Manager
}

// WatchOptions tunes [Watch]. The zero value is the default.
type WatchOptions[T Config] struct {
	// Zap is passed to [SetLogger].
	Zap zap.Options
	// OnChange gets each new config once it is in effect, with the paths of the values that changed.
	// It returns before a [Reloader.Source] queues anything, so those reconciles see what it has done.
	OnChange func(res *loader.Result[T], changed []string)
}

// Reloader holds an operator's config in effect. It is safe for concurrent use.
type Reloader[T Config] struct {
	*loader.Watcher[T]

	stop    context.CancelFunc
	log     logr.Logger
	metrics *reloadMetrics
	// nextChange is closed and replaced when a new config is in effect.
	nextChange atomic.Pointer[chan struct{}]
}

// Watch loads the config, calls [SetLogger] and logs the config's warnings. It needs no cluster. From then on
// it follows the files, whether or not this replica leads, until ctx is cancelled or the manager stops.
//
// Call it in place of the loader's Load. The manager is then built from
// the very config that later ones are compared with, so no change is missed.
func Watch[T Config](ctx context.Context, l *loader.Loader[T], options WatchOptions[T]) (*Reloader[T], error) {
	ctx, stop := context.WithCancel(ctx)
	r := &Reloader[T]{stop: stop, log: log.Log.WithName("config")}
	r.metrics = newReloadMetrics(r.kind(), func() error { return r.Problem() })
	r.nextChange.Store(new(make(chan struct{})))

	// The files may change before the logger is there.
	ready := make(chan struct{})
	defer close(ready)
	watcher, err := l.Watch(ctx, loader.WatchOptions[T]{
		OnChange: func(res *loader.Result[T], changed []string) {
			<-ready
			r.applied(res, changed)
			if options.OnChange != nil {
				options.OnChange(res, changed)
			}
			r.wakeSources()
		},
		OnNoChange: func(res *loader.Result[T]) {
			<-ready
			r.metrics.count(unchanged)
			r.warn(res.Warnings)
		},
		OnError: func(err error) {
			<-ready
			r.metrics.count(refused)
			r.log.Error(err, "Keeping the last good config")
		},
		NeedsRestart: func(current, next T) []string { return changedSections(current.Sections(), next.Sections()) },
	})
	if err != nil {
		stop()
		return nil, err
	}
	r.Watcher = watcher
	first := watcher.Current()
	SetLogger(first.Config.Sections().Logging, options.Zap)
	r.warn(first.Warnings)
	return r, nil
}

// changedSections names those that differ in more than the verbosity. A manager takes no other change once it is built.
func changedSections(current, next *sections.Manager) []string {
	next = next.DeepCopy()
	if current.Logging != nil && next.Logging != nil {
		next.Logging.Verbosity = current.Logging.Verbosity
	}
	var names []string
	for field, value := range reflect.ValueOf(*current).Fields() {
		nextValue := reflect.ValueOf(*next).FieldByIndex(field.Index)
		if !equality.Semantic.DeepEqual(value.Interface(), nextValue.Interface()) {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			names = append(names, name)
		}
	}
	return names
}

// Config returns the config in effect, and takes no lock. It must not be changed.
// Call it once in a reconcile, to work with one config throughout.
func (r *Reloader[T]) Config() T { return r.Current().Config }

func (r *Reloader[T]) kind() string { return reflect.TypeFor[T]().Elem().Name() }

func (r *Reloader[T]) applied(res *loader.Result[T], changed []string) {
	if logging := res.Config.Sections().Logging; logging != nil {
		setVerbosity(logging.Verbosity)
	}
	r.metrics.count(applied)
	r.log.Info("Reloaded the config", "changed", changed)
	r.warn(res.Warnings)
}

func (r *Reloader[T]) wakeSources() { close(*r.nextChange.Swap(new(make(chan struct{})))) }

func (r *Reloader[T]) warn(warnings diag.List) {
	for _, warning := range warnings {
		r.log.Info("The config has a warning", "warning", warning.String())
	}
}

// AddTo exports metrics about reloads, and ends the watch when the manager stops. The options are those that the
// manager was made with. If they give its metrics server a filter, or a loopback address, that also serves /configz.
//
// controller-runtime has one registry of metrics for the process. There a later Reloader of a kind replaces an earlier one.
func (r *Reloader[T]) AddTo(mgr manager.Manager, options manager.Options) error {
	if err := r.metrics.register(); err != nil {
		return err
	}
	server := options.Metrics
	switch {
	case address.IsOff(server.BindAddress):
	case server.FilterProvider != nil || address.IsLoopback(server.BindAddress):
		if err := mgr.AddMetricsServerExtraHandler("/configz", r.Configz(strings.ToLower(r.kind()))); err != nil {
			return err
		}
	default:
		r.log.Info("Not serving /configz, because the metrics server is neither secure nor on loopback")
	}
	return mgr.Add(onEveryReplica(func(ctx context.Context) error {
		<-ctx.Done()
		r.stop()
		r.Wait()
		return nil
	}))
}

// onEveryReplica is a manager.Runnable that doesn't wait for the lease.
type onEveryReplica func(context.Context) error

func (run onEveryReplica) Start(ctx context.Context) error { return run(ctx) }
func (onEveryReplica) NeedLeaderElection() bool            { return false }

// Source is for a controller's WatchesRawSource. After each change of the config, it queues the objects that affected returns.
func (r *Reloader[T]) Source(affected func(context.Context) []reconcile.Request) source.Source {
	return source.Func(func(ctx context.Context, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
		change := *r.nextChange.Load()
		go func() {
			for {
				select {
				case <-ctx.Done():
					return
				case <-change:
				}
				// This comes first, so that a change during the listing causes another round.
				change = *r.nextChange.Load()
				for _, request := range affected(ctx) {
					queue.Add(request)
				}
			}
		}()
		return nil
	})
}
