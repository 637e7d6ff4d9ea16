package loader

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/componentconfig/componentconfig/internal/engine"
	"github.com/componentconfig/componentconfig/internal/notify"
	"github.com/componentconfig/componentconfig/internal/suggest"
)

// WatchOptions tunes [Loader.Watch]. The zero value is the default.
type WatchOptions[T runtime.Object] struct {
	// OnChange gets each new config, with the paths of the values that changed.
	OnChange func(res *Result[T], changed []string)
	// OnError gets the reason, each time that changed files are not taken: a
	// diag.List, a [*RestartError], or the error of reading them.
	OnError func(error)

	// Quiet is how long the files must stay the same before they are loaded. The
	// default is 250ms. A writer that pauses for longer in the middle of a file,
	// at a point where the file is valid, has that half loaded: write a new file
	// and rename it to be safe.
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
func (l *Loader[T]) Watch(ctx context.Context, opts WatchOptions[T]) (*Watcher[T], error) {
	events := notify.New(opts.Quiet, opts.Poll)
	snapshot, err := l.read(ctx)
	var first *Result[T]
	if err == nil {
		first, err = l.load(snapshot)
	}
	if err != nil {
		events.Close()
		return nil, err
	}
	w := new(Watcher[T])
	w.state.Store(&watchState[T]{result: first})
	w.done.Go(func() {
		defer events.Close()
		// The first look is at once, to catch what changed before the watch began.
		for seen := (reading{Snapshot: snapshot}); ctx.Err() == nil; events.Wait(ctx) {
			if now, ok := l.settle(ctx, events, seen); ok {
				seen = now
				w.offer(l, now, opts)
			}
		}
	})
	return w, nil
}

// reading is what the files held, or why they could not be read.
type reading struct {
	engine.Snapshot
	err error
}

func (r reading) equal(other reading) bool {
	if r.err != nil || other.err != nil {
		return r.err != nil && other.err != nil && r.err.Error() == other.err.Error()
	}
	return r.Equal(other.Snapshot)
}

// settle reads the files until they stay the same for the quiet time. It is false if they are as last seen.
func (l *Loader[T]) settle(ctx context.Context, events *notify.Events, seen reading) (reading, bool) {
	for last := seen; ; {
		if l.Sources.FS == nil {
			events.Follow(l.Sources.Config, l.Sources.ConfigDir, l.Sources.InstanceConfig)
			for _, text := range last.Texts {
				events.Follow(text.Name)
			}
		}
		var now reading
		if now.Snapshot, now.err = l.read(ctx); ctx.Err() != nil || now.equal(seen) {
			return seen, false
		}
		if now.equal(last) {
			return now, true
		}
		last = now
		events.Rest(ctx)
	}
}

func (w *Watcher[T]) offer(l *Loader[T], files reading, opts WatchOptions[T]) {
	current := w.Current()
	next, changed, err := l.reload(current, files)
	if err != nil {
		w.state.Store(&watchState[T]{current, err})
		if opts.OnError != nil {
			opts.OnError(err)
		}
		return
	}
	// Even with no change in effect, origins and warnings may be new.
	w.state.Store(&watchState[T]{result: next})
	if len(changed) > 0 && opts.OnChange != nil {
		opts.OnChange(next, changed)
	}
}

func (l *Loader[T]) reload(current *Result[T], files reading) (next *Result[T], changed []string, err error) {
	if files.err != nil {
		return nil, nil, files.err
	}
	if next, err = l.load(files.Snapshot); err != nil {
		return nil, nil, err
	}
	changes, err := engine.Diff(current.loaded, next.loaded)
	if err != nil {
		return nil, nil, fmt.Errorf("comparing the new config with the old: %w", err)
	}
	var frozen []string
	for _, change := range changes {
		if changed = append(changed, change.Path.String()); !change.Live {
			frozen = append(frozen, change.Path.String())
		}
	}
	if frozen != nil {
		return nil, nil, &RestartError{frozen}
	}
	return next, changed, nil
}
