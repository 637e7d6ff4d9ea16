package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/internal/describe"
	"github.com/componentconfig/componentconfig/internal/sample"
	"github.com/componentconfig/componentconfig/internal/sample/anydoc"
)

// rootsIn returns every version of every kind in a release, by "GROUP/VERSION/Kind".
func rootsIn(t *testing.T, release string) map[string]*describe.Field {
	t.Helper()
	l := linter()
	w, err := check.NewWorkspace(check.Suite{Kinds: l.Kinds, Releases: l.Releases}, check.Options{Release: release})
	if err != nil {
		t.Fatal(err)
	}
	targets, err := w.Targets()
	if err != nil {
		t.Fatal(err)
	}
	roots := map[string]*describe.Field{}
	for _, target := range targets {
		kind := describe.Of(target)
		for _, version := range kind.Component.Kind().Versions {
			roots[version.GVK.Group+"/"+version.GVK.Version+"/"+version.GVK.Kind] = kind.Root(version)
		}
	}
	return roots
}

func TestEverySampleLoadsToTheDefaults(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	compared := 0
	for _, release := range linter().Releases {
		inRelease := "--kubernetes-version=" + release
		for name, root := range rootsIn(t, release) {
			text, stderr, exit := run("", "explain", name, "-o", "yaml", inRelease)
			if exit != 0 {
				t.Fatalf("%s in %s: %s", name, release, stderr)
			}
			empty := write("empty.yaml", "apiVersion: "+root.Version().APIVersion()+"\nkind: "+root.Name+"\n")
			if _, _, exit := run("", "--strict", empty, inRelease); exit != 0 {
				continue // the kind has a field that must be set
			}

			compared++
			file := write("sample.yaml", text)
			for _, command := range [][]string{{"--strict", file}, {"diff", empty, file}} {
				if stdout, stderr, exit := run("", append(command, inRelease)...); exit != 0 {
					t.Errorf("%s in %s: %s%s", name, release, stdout, stderr)
				}
			}
		}
	}
	if compared < 100 {
		t.Errorf("only %d kinds had valid defaults", compared)
	}
}

func TestWhatLoadsPassesItsSchema(t *testing.T) {
	releases := linter().Releases
	for _, release := range []string{releases[0], releases[len(releases)-1]} {
		loaded := 0
		for name, root := range rootsIn(t, release) {
			t.Run(release+" "+name, func(t *testing.T) {
				sample.Seed(t, 10*len(root.Keys()))
				loaded += anydoc.CheckSchema(t, root)
			})
		}
		if loaded < 500 {
			t.Errorf("in %s only %d documents loaded", release, loaded)
		}
	}
}

// Each heading of a reference is something that explain takes.
func TestAReferenceNamesWhatExplainKnows(t *testing.T) {
	for _, kind := range []string{"scheduler", "kube-proxy", "controllermanager"} {
		page, _, _ := run("", "explain", kind, "-o", "markdown")
		fields, _, _ := strings.Cut(page, "\n## Flags\n")
		headings := strings.Split(fields, "\n### `")[1:]
		if len(headings) < 20 {
			t.Fatalf("%s has the reference\n%s", kind, page)
		}
		for _, heading := range headings {
			path, _, _ := strings.Cut(heading, "`")
			path = strings.NewReplacer("[]", "", "(", ".", ")", "").Replace(path)
			if _, stderr, exit := run("", "explain", kind+"."+path); exit != 0 {
				t.Errorf("%s.%s: %s", kind, path, stderr)
			}
		}
	}
}

// BenchmarkDescribe is what a hover costs: the first in a workspace, which builds the specs, and each later one.
func BenchmarkDescribe(b *testing.B) {
	l := linter()
	kubelet := func() *describe.Kind {
		w, err := check.NewWorkspace(check.Suite{Kinds: l.Kinds, Releases: l.Releases}, check.Options{})
		if err != nil {
			b.Fatal(err)
		}
		target, err := w.Target("kubelet")
		if err != nil {
			b.Fatal(err)
		}
		return describe.Of(target)
	}
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			kubelet().Root(nil).Child("maxPods").Markdown()
		}
	})
	b.Run("later", func(b *testing.B) {
		kind := kubelet()
		for b.Loop() {
			kind.Root(nil).Child("maxPods").Markdown()
		}
	})
}
