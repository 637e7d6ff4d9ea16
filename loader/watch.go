package loader

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/componentconfig/componentconfig/internal/suggest"
)

// WatchOptions tunes [Loader.Watch]. The zero value is the default.
type WatchOptions[T runtime.Object] struct {
	// OnChange gets each new config, with the paths of the values that changed. A secret in a map's key is masked.
	OnChange func(res *Result[T], changed []string)
	// OnNoChange gets the new result when the files have changed and the config in effect has not: a comment
	// was edited, a refused file was put back, or a misspelt key was added, of which the result then warns.
	OnNoChange func(res *Result[T])
	// OnError gets the reason, each time that changed files are not taken: a
	// diag.List, a [*RestartError], the error of reading them, or an error that
	// names a file whose writer is taking long.
	OnError func(error)
	// NeedsRestart names the fields that differ between two configs and can't change, although [Spec.Live] covers them.
	// If there are any, the new config is held back with a [*RestartError]. It may be nil.
	NeedsRestart func(current, next T) []string

	// Quiet is how long the files must hold the same config before it is loaded,
	// so that files which are changed together are loaded together. The default is 250ms.
	Quiet time.Duration
	// Poll is how often the files are read even with no event, for file systems
	// that send none. The default is 10s.
	Poll time.Duration
}

// RestartError says that a valid config was held back whole, because it changes fields that aren't in [Spec.Live].
type RestartError struct {
	Fields []string
}

func (e *RestartError) Error() string {
	return "the new config needs a restart, because it changes " + suggest.Join(e.Fields, "and")
}

// Watcher holds the config in effect.
type Watcher[T runtime.Object] struct {
	state atomic.Pointer[watchState[T]]
	done  sync.WaitGroup
}

type watchState[T runtime.Object] struct {
	result  *Result[T]
	problem error
}

// Current returns the last good config, and takes no lock. It must not be changed.
func (w *Watcher[T]) Current() *Result[T] { return w.state.Load().result }

// Problem returns why the files as they are now aren't in effect, or nil.
func (w *Watcher[T]) Problem() error { return w.state.Load().problem }

// Wait returns once the watch has stopped, and no callback is running.
func (w *Watcher[T]) Wait() { w.done.Wait() }

// Watch loads the config, and then follows its files until ctx is cancelled. A
// config that is bad or can't be read never replaces the last good one. The
// callbacks run one at a time, on the watch's own goroutine.
//
// A file that is still being written is waited for. If it holds up the first
// load for ten seconds, Watch returns an error.
func (l *Loader[T]) Watch(ctx context.Context, opts WatchOptions[T]) (*Watcher[T], error) {
	opts.Quiet = cmp.Or(opts.Quiet, 250*time.Millisecond)
	opts.Poll = cmp.Or(opts.Poll, 10*time.Second)

	f := newFollower(l, opts)
	if err := f.loadFirst(ctx); err != nil {
		f.close()
		return nil, err
	}
	f.watcher.done.Go(func() {
		defer f.close()
		f.run(ctx)
	})
	return f.watcher, nil
}
