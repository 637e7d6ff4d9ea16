package loader_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/componentconfig/componentconfig/examples/kubelet/apis/config"
	"github.com/componentconfig/componentconfig/examples/kubelet/options"
	"github.com/componentconfig/componentconfig/internal/sample"
	"github.com/componentconfig/componentconfig/loader"
)

type watchOptions = loader.WatchOptions[*config.KubeletConfiguration]

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !done(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never saw " + what)
		}
	}
}

func pods(n int) string { return fmt.Sprintf("%smaxPods: %d\n", sample.V1beta2, n) }

func write(name, text string) error { return os.WriteFile(name, []byte(text), 0o644) }

func replace(name, text string) error {
	return errors.Join(write(name+"~", text), os.Rename(name+"~", name))
}

// watched is a running watch, with the values of maxPods that it has put into effect.
type watched struct {
	*loader.Watcher[*config.KubeletConfiguration]
	t     *testing.T
	mutex sync.Mutex
	taken []int
}

// watch follows main.yaml and the folder d, in the working directory and by events alone.
func watch(t *testing.T, spec loader.Spec[*config.KubeletConfiguration], quiet time.Duration) *watched {
	t.Helper()
	return watchLoader(t, newLoader(t, spec, "--config=main.yaml", "--config-dir=d"), watchOptions{Quiet: quiet, Poll: time.Hour})
}

func watchLoader(t *testing.T, l *loader.Loader[*config.KubeletConfiguration], opts watchOptions) *watched {
	t.Helper()
	w := &watched{t: t}
	opts.OnChange = func(res *result, _ []string) {
		w.mutex.Lock()
		defer w.mutex.Unlock()
		w.taken = append(w.taken, int(res.Config.MaxPods))
	}
	var err error
	w.Watcher, err = l.Watch(t.Context(), opts)
	must(t, err)
	t.Cleanup(w.Wait)
	return w
}

// wantTaken waits for the last of the values, and checks that no others have ever been in effect.
func (w *watched) wantTaken(want ...int) {
	w.t.Helper()
	var got []int
	eventually(w.t, fmt.Sprint("maxPods become ", want), func() bool {
		w.mutex.Lock()
		defer w.mutex.Unlock()
		got = slices.Clone(w.taken)
		return len(got) >= len(want)
	})
	if !slices.Equal(got, want) {
		w.t.Fatalf("maxPods became %v, want %v", got, want)
	}
	w.wantProblem("<nil>")
}

func (w *watched) wantProblem(text string) {
	w.t.Helper()
	eventually(w.t, "the problem "+text, func() bool { return strings.Contains(fmt.Sprint(w.Problem()), text) })
}

// inStack moves to a new folder, in which main.yaml sets maxPods to 1 and d/a.conf holds a text.
func inStack(t *testing.T, dropIn string) {
	t.Helper()
	t.Chdir(sample.Write(t, t.TempDir(), map[string]string{"main.yaml": pods(1), "d/a.conf": dropIn}))
}

func TestAMisspeltKeyIsToldThoughItChangesNothing(t *testing.T) {
	inStack(t, sample.V1beta1)
	results := make(chan *result, 10)
	opts := watchOptions{Quiet: time.Millisecond, OnNoChange: func(res *result) { results <- res }}
	w := watchLoader(t, newLoader(t, options.Spec(), "--config=main.yaml", "--config-dir=d"), opts)

	must(t, replace("d/a.conf", sample.V1beta1+"maxPod: 2\n"))
	var warnings string
	eventually(t, "a warning", func() bool {
		if len(results) > 0 {
			warnings = fmt.Sprint((<-results).Warnings)
		}
		return strings.Contains(warnings, `unknown field "maxPod"`)
	})
	w.wantTaken()
}

func TestWatchSeesEachSortOfChange(t *testing.T) {
	t.Chdir(sample.Write(t, t.TempDir(), map[string]string{
		"main.yaml":    pods(1),
		"d/..1/cm.yml": sample.V1beta2,
		"d/..2/cm.yml": pods(5),
	}))
	must(t, os.Symlink("..1", "d/..data"), os.Symlink("..data/cm.yml", "d/cm.yml"))
	goroutines := runtime.NumGoroutine()
	ctx, cancel := context.WithCancel(t.Context())
	events := make(chan string, 100)
	w, err := newLoader(t, options.Spec(), "--config=main.yaml", "--config-dir=d", "--sync-frequency=9s").Watch(ctx, watchOptions{
		Quiet: 200 * time.Millisecond, Poll: time.Hour,
		OnChange: func(res *result, changed []string) { events <- fmt.Sprint(res.Config.MaxPods, changed) },
		OnError:  func(err error) { events <- "kept: " + err.Error() },
	})
	must(t, err)
	for _, step := range []struct {
		what, want string
		do         func() error
	}{
		{"a write in place", "2 [maxPods]", func() error { return write("main.yaml", pods(2)) }},
		{"a burst, then a rename", "3 [maxPods]", func() error {
			return errors.Join(write("main.yaml", pods(70)), write("main.yaml", ""), replace("main.yaml", pods(3)))
		}},
		{"a change with no effect", "", func() error { return write("main.yaml", pods(3)+"# a note\nsyncFrequency: 1s\n") }},
		{"a drop-in added", "4 [maxPods]", func() error { return write("d/a.conf", pods(4)) }},
		{"a drop-in removed", "3 [maxPods]", func() error { return os.Remove("d/a.conf") }},
		{"a ConfigMap's swap", "5 [maxPods]", func() error {
			return errors.Join(os.Symlink("..2", "d/..new"), os.Rename("d/..new", "d/..data"))
		}},
		{"a bad file", "invalid-value", func() error { return write("d/z.conf", pods(-1)) }},
		{"an emptied file", "the file is empty", func() error { return write("d/z.conf", "") }},
		{"a field that isn't live", "needs a restart, because it changes port", func() error {
			return write("d/z.conf", pods(6)+"port: 1\n")
		}},
		{"a missing file", "no such file", func() error { return os.Remove("main.yaml") }},
		{"all mended", "6 [maxPods]", func() error {
			return errors.Join(write("d/z.conf", pods(6)), write("main.yaml", pods(1)))
		}},
	} {
		must(t, step.do())
		if step.want == "" {
			eventually(t, "the new file's warning", func() bool { return len(w.Current().Warnings) > 0 })
			continue
		}
		select {
		case got := <-events:
			kept := strings.HasPrefix(got, "kept")
			if !strings.Contains(got, step.want) || kept != (w.Problem() != nil) || kept && w.Current().Config.MaxPods != 5 {
				t.Fatalf("after %s: got %q, want %q", step.what, got, step.want)
			}
		case <-time.After(20 * time.Second):
			t.Fatal("nothing came of " + step.what)
		}
	}
	cancel()
	w.Wait()
	eventually(t, "the goroutines end", func() bool { return runtime.NumGoroutine() <= goroutines })
}

func TestReadersNeverSeeAMixedConfig(t *testing.T) {
	name := filepath.Join(t.TempDir(), "main.yaml")
	version := func(n int) string { return pods(n) + fmt.Sprintf("syncFrequency: %ds\n", n) }
	must(t, replace(name, version(1)))
	ctx, cancel := context.WithCancel(t.Context())
	reloads := 0
	w, err := newLoader(t, options.Spec(), "--config", name).Watch(ctx, watchOptions{
		Quiet:    100 * time.Microsecond,
		OnChange: func(*result, []string) { reloads++ },
	})
	must(t, err)
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			for ; ctx.Err() == nil; time.Sleep(50 * time.Microsecond) {
				if c := w.Current().Config; c.MaxPods < 1 || c.SyncFrequency.Seconds() != float64(c.MaxPods) {
					t.Errorf("saw maxPods %d with %s", c.MaxPods, c.SyncFrequency)
					return
				}
			}
		})
	}
	random, good := rand.New(rand.NewPCG(1, 1)), 1
	for i := 2; i <= 1001; i++ {
		bad := []string{version(-i), version(i) + "x: [", ""}
		text := version(i)
		if choice := random.IntN(7); choice < len(bad) {
			text = bad[choice]
		}
		if text == version(i) {
			good = i
		}
		must(t, replace(name, text))
		// A good config that a bad one replaces at once may never be read.
		if good == i && (i%10 == 0 || i > 990) {
			eventually(t, "a good config", func() bool { return int(w.Current().Config.MaxPods) == good })
		}
		time.Sleep(time.Duration(random.IntN(1000)) * time.Microsecond)
	}
	must(t, replace(name, version(-7777)))
	eventually(t, "the last bad config", func() bool { return strings.Contains(fmt.Sprint(w.Problem()), "7777") })
	cancel()
	w.Wait()
	readers.Wait()
	if got := int(w.Current().Config.MaxPods); got != good || reloads < 50 {
		t.Errorf("after %d reloads maxPods is %d, want %d", reloads, got, good)
	}
}
