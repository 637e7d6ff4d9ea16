// Package systemd finds components' flags in units, their drop-ins, and env files.
package systemd

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/program"
	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
)

// Finder returns the finder of a unit, a drop-in or an env file.
func Finder() check.Finder {
	return check.Finder{
		Name:     "systemd",
		FindText: func(doc *check.Document) bool { return findUnit(doc) || findEnvFile(doc) },
		MayFind:  mayFind,
		Signs:    []string{"ExecStart=", "KUBELET_", "KUBE_APISERVER_", "KUBE_CONTROLLER_", "KUBE_SCHEDULER_", "KUBE_PROXY_"},
		Opens:    opens,
	}
}

func opens(file string) bool {
	if extension := path.Ext(file); extension == ".service" || extension == ".env" {
		return true
	}
	// This is where packages keep a component's env file.
	return slices.Contains(program.Kinds, path.Base(file)) &&
		slices.Contains([]string{"default", "sysconfig"}, path.Base(path.Dir(file)))
}

// The first line that is more than a comment or a template's action tells a text's format.
var (
	startsAsUnit    = lazy.Regexp(`^(?:[ \t_]*(?:[#;].*)?\r?\n)*[ \t]*\[(Unit|Service|Install)\]`)
	startsAsEnvFile = lazy.Regexp(`^(?:[ \t_]*(?:[#;].*)?\r?\n)*[ \t]*(export[ \t]+)?\w+[ \t]*=`)
)

func mayFind(g check.Glance) bool {
	const enough = 4 << 10 // a short text is matched much faster
	start := g.Text()[:min(len(g.Text()), enough)]
	return g.Has("[Service]") || mayBeEnvFile(g.Name(), g.Text()) && !startsAsYAML().MatchString(start)
}

// startsAsYAML matches a text whose first line, after any comments, is that of YAML or JSON.
var startsAsYAML = lazy.Regexp(`^(\s*#.*\n)*\s*(---|[\w.-]+:|\{\s*")`)

func mayBeEnvFile(name, text string) bool {
	isOurs := strings.Contains(text, "KUBE") || strings.Contains(filepath.Base(name), "kube")
	return isOurs && strings.Contains(text, "=") && !strings.HasPrefix(text, "#!")
}

func findUnit(doc *check.Document) bool {
	if !strings.Contains(doc.Root.Text(), "[Service]") || !startsAsUnit().MatchString(doc.Root.Blanked()) {
		return false
	}
	if !program.IsMentioned(doc.Root.Text()) {
		doc.Skip()
		return true
	}
	service := LoadPart([]check.Value{doc.Root}, func(string) check.Value { return check.Value{} })
	for _, setup := range service.Setups() {
		doc.Add(setup)
	}
	service.AddRest(doc)
	return true
}

func findEnvFile(doc *check.Document) bool {
	name := filepath.ToSlash(doc.Name())
	if !mayBeEnvFile(name, doc.Root.Text()) || !startsAsEnvFile().MatchString(doc.Root.Blanked()) {
		return false
	}
	return AddEnvFile(doc, doc.Root, name)
}
