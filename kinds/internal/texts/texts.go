// Package texts reads our own words on Kubernetes' fields, flags and feature gates, for "explain", schemas and editors.
// They are YAML files of "path: text". Call this package only from a Docs function, so that no check pays for parsing them.
package texts

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	yaml "go.yaml.in/yaml/v3"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/componentconfig/componentconfig/gates"
	"github.com/componentconfig/componentconfig/loader"
)

//go:embed *.yaml
var shared embed.FS

// byPath holds texts by a field's path, or by the name of a flag or a gate.
type byPath = map[string]string

var (
	sections  = sync.OnceValue(func() map[string]byPath { return parse[map[string]byPath](shared, "sections.yaml") })
	flagTexts = sync.OnceValue(func() map[string]byPath { return parse[map[string]byPath](shared, "flags.yaml") })
	gateTexts = sync.OnceValue(func() byPath { return parse[byPath](shared, "gates.yaml") })
)

// Docs returns the descriptions in the embedded file docs/NAME.yaml.
// A path that ends in "*" has no text, but names the section of sections.yaml whose fields belong there.
func Docs(files fs.FS, name string) loader.Docs {
	descriptions := byPath{}
	addTexts(descriptions, "", parse[byPath](files, "docs/"+name+".yaml"))
	// Some of Kubernetes' types carry its own comments, which are written for objects in a cluster.
	return loader.Docs{Descriptions: descriptions, NoComments: true}
}

// addTexts adds some texts, and those of the sections that they name, under a prefix that is empty or ends in a dot.
func addTexts(all byPath, prefix string, texts byPath) {
	for path, text := range texts {
		parent, namesSection := strings.CutSuffix(path, "*")
		if !namesSection {
			// No dot comes before a map's key.
			all[strings.Replace(prefix+path, ".[", "[", 1)] = text
			continue
		}
		section, exists := sections()[text]
		if !exists {
			utilruntime.Must(fmt.Errorf("%s names the section %q, which sections.yaml lacks", path, text))
		}
		addTexts(all, prefix+parent, section)
	}
}

// Flag describes a component's flag that sets no field. The name "" describes a component that has only flags.
func Flag(component, name string) string {
	if text, isOwn := flagTexts()[component][name]; isOwn {
		return text
	}
	return flagTexts()["shared"][name]
}

// Gates returns a copy of a table in which the gates have their descriptions.
func Gates(table gates.Table) gates.Table {
	described := make(gates.Table, len(table))
	for name, gate := range table {
		gate.Description = gateTexts()[name]
		described[name] = gate
	}
	return described
}

// AddGates describes the gates of a table as the keys of a config's featureGates.
func AddGates(docs loader.Docs, table gates.Table) {
	for name := range table {
		if text, hasText := gateTexts()[name]; hasText {
			docs.Descriptions["featureGates["+name+"]"] = text
		}
	}
}

// parse panics on a fault, since the files are embedded and tests read them all.
func parse[T any](files fs.FS, name string) T {
	data, err := fs.ReadFile(files, name)
	utilruntime.Must(err)
	var texts T
	utilruntime.Must(yaml.Unmarshal(data, &texts))
	return texts
}
