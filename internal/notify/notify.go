// Package notify says when files may have changed. It never says what changed:
// the caller reads them and compares, so a missed or a spare event costs only time.
package notify

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"
)

// Events is for use by one goroutine.
type Events struct {
	quiet, poll time.Duration
	// watcher is nil if the system has none to give, and then there is only polling.
	watcher *fsnotify.Watcher
	events  <-chan fsnotify.Event
	errors  <-chan error
	// files are those that were followed. Events for their neighbours don't break the quiet.
	files map[string]bool
}

// New starts a watch on nothing. A zero duration means its default.
func New(quiet, poll time.Duration) *Events {
	e := &Events{quiet: cmp.Or(quiet, 250*time.Millisecond), poll: cmp.Or(poll, 10*time.Second), files: map[string]bool{}}
	if watcher, err := fsnotify.NewWatcher(); err == nil {
		e.watcher, e.events, e.errors = watcher, watcher.Events, watcher.Errors
	}
	return e
}

// Close ends the watch and its goroutine.
func (e *Events) Close() {
	if e.watcher != nil {
		_ = e.watcher.Close() // nothing was written
	}
}

// Follow watches files or folders by way of the folders that hold them and
// their targets, which is what sees a rename over a file or a swapped link.
// Call it again after a change, since the folders may be new.
func (e *Events) Follow(paths ...string) {
	for _, path := range paths {
		if path == "" || e.watcher == nil {
			continue
		}
		target, _ := filepath.EvalSymlinks(path) // a missing file is waited for in its folder
		for _, path := range []string{path, cmp.Or(target, path)} {
			path, _ = filepath.Abs(path)
			e.files[path] = true
			if info, err := os.Stat(path); err != nil || !info.IsDir() {
				path = filepath.Dir(path)
			} else {
				_ = e.watcher.Add(filepath.Dir(path)) // what can't be watched is polled
			}
			_ = e.watcher.Add(path)
		}
	}
}

// Wait returns at the next event, or when it is time to poll.
func (e *Events) Wait(ctx context.Context) {
	select {
	case <-ctx.Done():
	case <-time.After(e.poll):
	case <-e.errors: //nolint:errcheck // events may have been lost, which a look makes up for
	case event := <-e.events:
		// A busy neighbour, such as a log, must not keep the caller reading.
		if !e.concerns(event) {
			e.Rest(ctx)
		}
	}
	clear(e.files)
}

// Rest returns once the followed files have had no event for the quiet time.
func (e *Events) Rest(ctx context.Context) {
	for timer := time.NewTimer(e.quiet); ; {
		select {
		case <-ctx.Done():
			return
		case <-timer.C:
			return
		case <-e.errors: //nolint:errcheck // the caller looks again anyway
		case event := <-e.events:
			if e.concerns(event) {
				timer.Reset(e.quiet)
			}
		}
	}
}

func (e *Events) concerns(event fsnotify.Event) bool {
	return event.Op != fsnotify.Chmod && e.files[event.Name]
}
