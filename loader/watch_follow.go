package loader

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/componentconfig/componentconfig/internal/diff"
	"github.com/componentconfig/componentconfig/internal/notify"
	"github.com/componentconfig/componentconfig/internal/source"
)

// follower keeps a Watcher up to date. After the first load, only the watch's goroutine uses it.
type follower[T runtime.Object] struct {
	loader  *Loader[T]
	opts    WatchOptions[T]
	watcher *Watcher[T]
	monitor *notify.Monitor
	folders *folderGuard

	// judged is the last reading that was taken or refused, and refusal is why it was refused.
	judged  reading
	refusal error
	// latest is the files of the last look, which may be others than those of judged.
	latest []source.Text
}

func newFollower[T runtime.Object](l *Loader[T], opts WatchOptions[T]) *follower[T] {
	monitor := notify.New(l.Sources.FS)
	return &follower[T]{
		loader:  l,
		opts:    opts,
		watcher: new(Watcher[T]),
		monitor: monitor,
		folders: newFolderGuard(monitor, l.Sources.ConfigDir),
	}
}

func (f *follower[T]) close() {
	f.folders.close()
	f.monitor.Close()
}

func (f *follower[T]) loadFirst(ctx context.Context) error {
	files := f.firstReading(ctx)
	if files.err != nil {
		return files.err
	}
	f.folders.guard(files.Snapshot)
	result, err := f.loader.load(files.Snapshot)
	if err != nil {
		return err
	}
	f.judged = files
	f.watcher.state.Store(&watchState[T]{result: result})
	return nil
}

func (f *follower[T]) run(ctx context.Context) {
	// The first load found files that were not yet followed, such as the targets of symlinks.
	f.catchUp(ctx)
	for {
		select {
		case <-ctx.Done():
			return
		case <-f.monitor.Changed():
		case <-time.After(f.opts.Poll):
		}
		if !f.catchUp(ctx) {
			// A busy neighbour, such as a log, must not keep the files being read.
			sleep(ctx, f.opts.Quiet)
		}
	}
}

// catchUp judges the files if they have changed, and reports whether they had.
func (f *follower[T]) catchUp(ctx context.Context) bool {
	files := f.settle(ctx)
	if ctx.Err() != nil {
		return false
	}
	f.folders.refresh(files.Snapshot)
	if files.equal(f.judged) {
		// A slow writer may have been reported meanwhile.
		f.setProblem(f.refusal)
		return false
	}
	f.judge(files)
	return true
}

// judge puts a reading into effect, or reports why not.
func (f *follower[T]) judge(files reading) {
	next, changed, err := f.reload(files)
	f.judged = files
	f.refusal = err
	if err != nil {
		f.report(err)
		return
	}

	f.folders.guard(files.Snapshot)
	// Even with no change in effect, origins and warnings may be new.
	f.watcher.state.Store(&watchState[T]{result: next})
	switch {
	case len(changed) > 0 && f.opts.OnChange != nil:
		f.opts.OnChange(next, changed)
	case len(changed) == 0 && f.opts.OnNoChange != nil:
		f.opts.OnNoChange(next)
	}
}

// reload loads a reading, and lists the paths at which it differs from the config in effect.
func (f *follower[T]) reload(files reading) (next *Result[T], changed []string, err error) {
	next, err = f.load(files)
	if err != nil {
		return nil, nil, err
	}
	if err := refuseEmptied(f.watcher.Current(), next); err != nil {
		return nil, nil, err
	}
	changes, err := diff.Between(f.watcher.Current().loaded, next.loaded)
	if err != nil {
		return nil, nil, fmt.Errorf("comparing the new config with the old: %w", err)
	}

	var frozen []string
	for _, change := range changes {
		if change.Idle {
			continue
		}
		// The paths end up in logs and in /healthz.
		path := change.ShownPath()
		changed = append(changed, path)
		if !change.Live {
			frozen = append(frozen, path)
		}
	}
	if frozen == nil && changed != nil && f.opts.NeedsRestart != nil {
		frozen = f.opts.NeedsRestart(f.watcher.Current().Config, next.Config)
	}
	if len(frozen) > 0 {
		return nil, nil, &RestartError{Fields: frozen}
	}
	return next, changed, nil
}

func (f *follower[T]) load(files reading) (*Result[T], error) {
	if files.err != nil {
		return nil, files.err
	}
	return f.loader.load(files.Snapshot)
}

// sameEffect reports whether two readings give the same config, or are both refused.
func (f *follower[T]) sameEffect(a, b reading) bool {
	resultA, errA := f.load(a)
	resultB, errB := f.load(b)
	if errA != nil || errB != nil {
		return errA != nil && errB != nil
	}
	changes, err := diff.Between(resultA.loaded, resultB.loaded)
	return err == nil && len(changes) == 0
}

func (f *follower[T]) report(problem error) {
	f.setProblem(problem)
	if f.opts.OnError != nil {
		f.opts.OnError(problem)
	}
}

func (f *follower[T]) setProblem(problem error) {
	f.watcher.state.Store(&watchState[T]{result: f.watcher.Current(), problem: problem})
}
