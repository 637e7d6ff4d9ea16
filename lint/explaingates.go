package lint

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/suggest"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// explainGate describes a key of the map of feature gates, which is at a path.
func (e explainer) explainGate(field string, path tree.Path, gate component.Gate) []string {
	var lines facts
	lines.add("KIND", e.kindName())
	lines.add("FIELD", path.String())
	lines.add("ABOUT", gate.Description)
	lines.add("STAGE", gate.Stage)
	lines.add("DEFAULT", fmt.Sprint(gate.Default))
	if gate.Locked {
		lines.add("LOCKED", "no config can change it")
	}
	lines.add("NEEDS", suggest.Join(gate.Needs, "and"))
	lines.add("FLAG", e.flagsFor(path[:len(path)-1]))
	lines.add("RELEASES", cmp.Or(gate.Releases, e.releasesOf(field)))
	if gate.Deprecated != "" {
		lines.add("NOTES", "deprecated: "+gate.Deprecated)
	}
	return lines
}

// gateAt returns the feature gate that a path ends in, if it does.
func (e explainer) gateAt(path tree.Path) (component.Gate, bool) {
	name, isKey := e.component.Gates.NameAt(e.version, path)
	if !isKey {
		return component.Gate{}, false
	}
	return e.component.Gates.Lookup(name)
}

// gateList lists the feature gates, if a path is that of their map.
func (e explainer) gateList(path tree.Path) []string {
	mapPath, placed := e.component.Gates.PathIn(e.version)
	if !placed || !slices.Equal(path, mapPath) {
		return nil
	}
	lines := []string{"GATES:"}
	for _, gate := range e.component.Gates.List() {
		lines = append(lines, fmt.Sprintf("  %-42s %s", gate.Name, gate.About()))
	}
	return lines
}

// gateFault says why a name is no feature gate, or returns "".
func gateFault(gates *component.Gates, name string) string {
	if _, isKnown := gates.Lookup(name); isKnown {
		return ""
	}
	refusal, _ := gates.Refusal(name, true)
	return withSuggestion(refusal)
}
