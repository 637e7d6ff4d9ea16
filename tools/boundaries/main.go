// Command boundaries shows that the tests of package kinds hold each release boundary from both sides:
//
//	go -C tools run ./boundaries [FOLDER...]
//
// It moves each release number in the code by one, down and up, and expects a test to fail. Folders such as
// kinds/proxy narrow that down. No file is changed, and each package is compiled once: an overlay wraps the
// numbers in a function that asks the environment how far to move them.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
)

func main() {
	log.SetFlags(0)
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(folders []string) error {
	if err := os.Chdir(".."); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "boundaries")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // it is only scratch

	packages, err := listPackages()
	if err != nil {
		return err
	}
	boundaries, overlay, err := writeOverlay(packages, scratch)
	if err != nil {
		return err
	}
	isWanted := func(b boundary) bool { return len(folders) == 0 || slices.Contains(folders, path.Dir(b.file)) }
	boundaries = slices.DeleteFunc(boundaries, func(b boundary) bool { return !isWanted(b) })
	if len(boundaries) == 0 {
		return errors.New("found no boundary")
	}
	known, err := knownReleases()
	if err != nil {
		return err
	}

	var shifts []shift
	for _, b := range boundaries {
		for _, by := range []int{-1, +1} {
			if known.canTell(b, by) {
				shifts = append(shifts, shift{boundary: b, by: by})
			}
		}
	}
	survivors, err := newTester(packages, overlay, scratch).survivors(shifts)
	if err != nil {
		return err
	}
	fmt.Printf("%d boundaries: %d shifts fail a test, %d survive, and %d lie outside 1.%d to 1.%d\n", len(boundaries),
		len(shifts)-survivors, survivors, 2*len(boundaries)-len(shifts), known.oldest, known.newest)
	if survivors > 0 {
		return errors.New("each shift that survives needs a test")
	}
	return nil
}

// shift is a boundary moved by one.
type shift struct {
	boundary
	by int
}

// tester runs test binaries that were built with the overlay.
type tester struct {
	packages []goPackage
	// binaries holds, by a package's folder, the function that builds its tests once and sees that they pass.
	binaries map[string]func() (string, error)
}

func newTester(packages []goPackage, overlay, scratch string) tester {
	t := tester{packages: packages, binaries: map[string]func() (string, error){}}
	for i, p := range packages {
		t.binaries[p.Dir] = sync.OnceValues(func() (string, error) {
			binary := filepath.Join(scratch, fmt.Sprint(i, ".test"))
			_, err := output(".", nil, "go", "test", "-c", "-vet=off", "-ldflags=-s", "-overlay", overlay, "-o", binary, p.ImportPath)
			if err != nil {
				return "", err
			}
			_, err = output(p.Dir, nil, binary)
			return binary, err
		})
	}
	return t
}

// survivors prints the shifts that no test notices, and counts them.
func (t tester) survivors(shifts []shift) (int, error) {
	survives := make([]bool, len(shifts))
	errs := make([]error, len(shifts))
	turns := make(chan struct{}, runtime.NumCPU())
	var running sync.WaitGroup
	for i, s := range shifts {
		turns <- struct{}{}
		running.Go(func() {
			survives[i], errs[i] = t.survives(s)
			<-turns
		})
	}
	running.Wait()

	count := 0
	for i, s := range shifts {
		if errs[i] != nil {
			return 0, errs[i]
		}
		if survives[i] {
			fmt.Printf("%s: no test fails with 1.%d in place of 1.%d\n", s.place(), s.minor+s.by, s.minor)
			count++
		}
	}
	return count, nil
}

func (t tester) survives(s shift) (bool, error) {
	for _, p := range t.witnessesOf(s.owner) {
		binary, err := t.binaries[p.Dir]()
		if err != nil {
			return false, err
		}
		_, err = output(p.Dir, []string{fmt.Sprintf("%s=%d", s.place(), s.by)}, binary, "-test.failfast")
		if _, hasFailed := errors.AsType[*exec.ExitError](err); hasFailed {
			return false, nil
		}
		if err != nil {
			return false, err
		}
	}
	return true, nil
}

// witnessesOf returns the packages whose tests may notice a change in one: itself first, then those that import it.
func (t tester) witnessesOf(changed goPackage) []goPackage {
	witnesses := []goPackage{changed}
	for _, p := range t.packages {
		if slices.Contains(p.Imports, changed.ImportPath) {
			witnesses = append(witnesses, p)
		}
	}
	return slices.DeleteFunc(witnesses, func(p goPackage) bool { return len(p.TestGoFiles)+len(p.XTestGoFiles) == 0 })
}

// output runs a program in a folder, with some more variables in its environment.
func output(dir string, variables []string, program string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(context.Background(), program, args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), variables...)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s in %s: %w\n%s%s", cmd, dir, err, out, &stderr)
	}
	return out, nil
}
