package lint

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/template"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// This file keeps migrate to what it can edit in a host's file: whole documents, as their author wrote them.
// A setup may also have values that the host adds, a config that is one field of the host's document, and placeholders.

// editableOf returns the results that can be edited. Any other is an error, unless it has nothing to move.
func (m *move) editableOf(results []*check.Result) ([]*check.Result, error) {
	var editable []*check.Result
	var unversioned error
	for _, result := range results {
		layers := writtenLayers(result)
		versions := writtenVersions(layers)
		at, obstacle := m.obstacleIn(result, layers)
		c := component.Of(result.Target.Compiled)
		to, _ := c.Kind().Named(m.to) // findConfigs has seen that it exists
		isBehind := slices.ContainsFunc(versions, func(version string) bool { return version != to.APIVersion() })
		// Otherwise the config is loaded to be sure, which shows its faults, and moves a container's parts.
		versionSuffices := obstacle != "" || slices.ContainsFunc(layers, isInTemplate) || !m.isNamed && len(c.Members()) == 0

		switch {
		case len(layers) == 0:
			// The file has only flags, and the host writes the whole config.
		case obstacle != "" && len(versions) == 0:
			const format = "%s: this %s has no apiVersion of its own, so there is nothing to migrate; its host chooses one"
			unversioned = fmt.Errorf(format, placeOf(at), result.Target.Kind.GroupKind.Kind)
		case versionSuffices && len(versions) > 0 && !isBehind:
			// Reading the files is enough to have them listed as needing no change.
			for _, layer := range layers {
				if _, err := m.file(layer.Value.Position().File); err != nil {
					return nil, err
				}
			}
		case obstacle != "":
			return nil, refusal(at, "this "+result.Target.Kind.GroupKind.Kind+" can't be edited, because "+obstacle)
		default:
			editable = append(editable, result)
		}
	}
	if m.isNamed && len(editable) == 0 && len(m.files) == 0 {
		return nil, cmp.Or(unversioned, fmt.Errorf("%s has only flags, and no config to migrate", m.path))
	}
	return editable, nil
}

// writtenLayers returns the layers of which a file writes at least a part.
func writtenLayers(result *check.Result) []check.Layer {
	return slices.DeleteFunc(slices.Clone(result.Setup.Layers), func(layer check.Layer) bool {
		return !slices.ContainsFunc(slices.Collect(layer.Value.All()), isWritten)
	})
}

func isWritten(v check.Value) bool { return !v.IsGiven() }

// writtenVersions returns the apiVersion of each layer that a file gives one.
func writtenVersions(layers []check.Layer) []string {
	var versions []string
	for _, layer := range layers {
		version := layer.Value.Get("apiVersion")
		if !version.Exists() && isInTemplate(layer) && isAtRoot(layer) {
			version = layer.Value.Document().Root.Get("apiVersion") // a check leaves out one that the template chooses
		}
		if version.Exists() && isWritten(version) {
			versions = append(versions, version.Text())
		}
	}
	return versions
}

func isInTemplate(layer check.Layer) bool { return layer.Value.Document().Source().IsUnknown() }

// isAtRoot reports whether a layer starts where its document does, as it does if it is that, or was made from all of that.
func isAtRoot(layer check.Layer) bool {
	v := layer.Value
	return isWritten(v) && v.Key() == "" && v.Position() == v.Document().Root.Position()
}

// obstacleIn says why a config isn't one of whole documents as they are written, and where. It returns "" if it is.
func (m *move) obstacleIn(result *check.Result, layers []check.Layer) (diag.Position, string) {
	isMerged := hasHostsValues(result)
	for _, layer := range layers {
		doc := layer.Value.Document()
		at := layer.Value.Position()
		// With --kind or a main file, the loader may have a version to assume.
		mayLackHeader := layer.Value == doc.Root && (m.options.Kind != "" || len(layers) > 1)
		switch {
		case !isAtRoot(layer) || doc.IsItem():
			return at, "it is a part of another document"
		case !doc.Root.Get("apiVersion").Exists() && !mayLackHeader:
			return at, "a part of it has no apiVersion"
		case layer.Value != doc.Root && !isInTemplate(layer), isMerged:
			return at, "its host merges it with other values"
		}
	}
	return diag.Position{}, ""
}

func hasHostsValues(result *check.Result) bool {
	return slices.ContainsFunc(result.Setup.Layers, func(layer check.Layer) bool {
		return slices.ContainsFunc(slices.Collect(layer.Value.All()), check.Value.IsGiven)
	})
}

const templateWouldChange = "this config is a template, and migrating it would move or lose what is filled in later"

// explainTemplate adds to the faults of a template that they may come from its not being filled in.
func explainTemplate(g group, err error) error {
	var faults diag.List
	i := slices.IndexFunc(g.members, func(member *member) bool { return member.isTemplate })
	if i < 0 || !errors.As(err, &faults) {
		return err
	}
	return append(faults, refusal(g.members[i].start, "this config is a template, and can't be migrated as it is written")...)
}

// checkPlaceholders refuses the new text of a template, unless filling it in gives what it gave.
// A placeholder may move with its key. An action may govern the lines around it, so then only the version may change.
func (m *move) checkPlaceholders(member *member, before, after []byte) error {
	if !member.isTemplate {
		return nil
	}
	keepsLines := !hasActions(before) || slices.Equal(linesButVersion(before), linesButVersion(after))
	if keepsLines && keepsActions(before, after) && maps.Equal(m.placeholdersIn(before), m.placeholdersIn(after)) {
		return nil
	}
	return refusal(member.start, templateWouldChange)
}

// hasActions reports whether a text has more of a template than variables such as ${NAME}.
func hasActions(text []byte) bool { return template.Blank(string(text)) != string(text) }

func linesButVersion(text []byte) []string {
	lines := strings.Split(string(text), "\n")
	return slices.DeleteFunc(lines, func(line string) bool { return strings.Contains(line, "apiVersion") })
}

// keepsActions reports whether each line with an action of a template is still there, as it was.
func keepsActions(before, after []byte) bool {
	for line := range bytes.Lines(before) {
		if hasActions(line) && !bytes.Contains(after, line) {
			return false
		}
	}
	return true
}

// placeholdersIn counts the keys and the values that hold one, as they are written.
func (m *move) placeholdersIn(text []byte) map[string]int {
	counts := map[string]int{}
	for _, root := range tree.Parse("", text, m.limits()).Documents {
		for n := range root.All() {
			if template.IsIn(n.Key) {
				counts[n.Key+":"]++
			}
			if template.IsIn(n.Text) {
				counts[fmt.Sprint(n.Style, n.Text)]++ // without quotes, what is filled in may be a number or a list
			}
		}
	}
	return counts
}
