package lint

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/decode"
	"github.com/componentconfig/componentconfig/internal/fieldmap"
	"github.com/componentconfig/componentconfig/internal/pipeline"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/suggest"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// explainer describes the fields of one version of a kind.
type explainer struct {
	component *component.Component
	version   *catalog.Version
	// kind gives the spec for each of the releases. It has none for a part.
	kind     check.Kind
	releases []string
}

// explain describes a field, or with an empty one the kind.
func (e explainer) explain(field string) ([]string, error) {
	path, found := fieldmap.Resolve(e.version.Plan, field)
	valueType, declared := e.version.Plan.At(path)
	if part := e.partAt(path, declared); part != nil {
		steps := tree.ParsePath(field)
		inPart := explainer{component: part.Component, version: part.Pin(e.version)}
		return inPart.explain(steps[min(len(path), len(steps)):].String())
	}
	if !found {
		return e.explainAbsent(valueType.Item(), field, len(path))
	}
	if gate, isGate := e.gateAt(path); isGate {
		return e.explainGate(field, path, gate), nil
	}
	if fault := keyFault(e.component, e.version, path); fault != "" {
		return e.explainRefusedKey(field, fault)
	}

	defaults := pipeline.Defaults(e.component, e.version).Find(path)
	var lines facts
	lines.add("KIND", e.kindName())
	if declared == nil {
		lines.add("POLICY", policyOf(e.version))
	} else {
		lines.add("FIELD", path.String())
		lines.add("TYPE", typeName(valueType))
		lines.add("DEFAULT", defaultText(valueType, defaults))
		lines.add("ALLOWED", suggest.Join(declared.Allowed, "or"))
		lines.add("FLAG", e.flagsFor(path))
		lines.add("RELEASES", e.releasesOf(field))
		lines.add("NOTES", notesOn(declared))
	}
	return slices.Concat(lines, fieldList(valueType.Item(), defaults), e.gateList(path)), nil
}

// facts are the lines of an explanation that have a label.
type facts []string

// add adds a line, unless it has no text.
func (f *facts) add(label, text string) {
	if text != "" {
		*f = append(*f, fmt.Sprintf("%-10s %s", label+":", text))
	}
}

func (e explainer) kindName() string { return e.version.APIVersion() + "/" + e.version.GVK.Kind }

// partAt returns the member of a container that a path ends in, or nil.
func (e explainer) partAt(path tree.Path, declared *plan.Field) *component.Part {
	if declared == nil || !declared.Nested {
		return nil
	}
	for _, part := range e.component.Members() {
		if part.Name == path[len(path)-1].Name {
			return part
		}
	}
	return nil
}

// explainAbsent is for a field of which only the first steps exist. The parent is the section that they lead to.
func (e explainer) explainAbsent(parent *plan.Type, field string, depth int) ([]string, error) {
	steps := tree.ParsePath(field)
	name := steps[min(depth, len(steps)-1)].Name
	if advice, ok := parent.Absent[name]; ok {
		return []string{field + ": " + advice}, nil
	}
	var names []string
	for _, sibling := range parent.Fields {
		names = append(names, sibling.Name)
	}
	err := fmt.Errorf("%s has no field %q", e.version.APIVersion(), field)
	if meant, _ := suggest.Closest(name, names); meant != "" {
		return nil, fmt.Errorf("%w; %s", err, suggest.DidYouMean(meant))
	}
	return nil, err
}

// explainRefusedKey is for a map's key that the component doesn't know. That is an error unless another release knows it.
func (e explainer) explainRefusedKey(field, fault string) ([]string, error) {
	releases := e.releasesOf(field)
	if releases == "" {
		return nil, fmt.Errorf("%s has no %s: %s", e.version.APIVersion(), field, fault)
	}
	lines := facts{field + ": " + fault}
	lines.add("RELEASES", releases)
	return lines, nil
}

// keyFault says why a component refuses the map's key that a path ends in. Unless that is a feature gate, only
// its validation knows, so that is tried on the key. It returns "" if the key passes, or if the path ends in none.
func keyFault(c *component.Component, version *catalog.Version, path tree.Path) string {
	if name, isGate := c.Gates.NameAt(version, path); isGate {
		return gateFault(c.Gates, name)
	}
	if len(path) == 0 || path[len(path)-1].Kind != tree.KeyStep {
		return ""
	}
	value := tree.NewString("", "1")
	if valueType, _ := version.Plan.At(path); valueType.Kind == plan.Bool {
		value = &tree.Node{Kind: tree.Bool, Text: "true"}
	}

	layer := pipeline.Made("", version.Header().Put(path, value))
	key := layer.File.Documents[0].Find(path)
	_, faults := pipeline.Load(c, pipeline.Input{Layers: []pipeline.Layer{layer}, Fragment: true})
	for _, d := range faults {
		if key != nil && d.Severity == diag.Error && d.Code != diag.WrongType && d.Position == key.Position() {
			return withSuggestion(d)
		}
	}
	return ""
}

// withSuggestion returns a diagnostic's message, followed by what was probably meant.
func withSuggestion(d diag.Diagnostic) string {
	if d.Suggestion == "" {
		return d.Message
	}
	return d.Message + "; " + suggest.DidYouMean(d.Suggestion)
}

func policyOf(version *catalog.Version) string {
	if version.Lenient {
		return "lenient: an unknown or duplicate field is a warning"
	}
	return "strict: an unknown or duplicate field is an error"
}

// defaultText is empty for a section, whose fields each have their own.
func defaultText(t *plan.Type, value *tree.Node) string {
	switch {
	case t.Item().Kind == plan.Struct:
		return ""
	case value == nil:
		return "none"
	}
	return tree.Inline(redact.Tree(value))
}

func fieldList(section *plan.Type, defaults *tree.Node) []string {
	if len(section.Fields) == 0 {
		return nil
	}
	lines := []string{"FIELDS:"}
	for _, field := range section.Fields {
		line := fmt.Sprintf("  %-42s %s", field.Name, typeName(field.Type))
		if value := defaults.Get(field.Name); value != nil && field.Type.Item().Kind != plan.Struct {
			line += " (default " + defaultText(field.Type, value) + ")"
		}
		lines = append(lines, line)
	}
	return lines
}

func typeName(t *plan.Type) string {
	switch t.Kind {
	case plan.List:
		return "a list, each item " + typeName(t.Elem)
	case plan.Map:
		return "a map, each value " + typeName(t.Elem)
	case plan.Struct:
		return "a section"
	case plan.Duration:
		return "a duration"
	default:
		return cmp.Or(decode.Wanted(t), "a value of its own form")
	}
}

func (e explainer) flagsFor(path tree.Path) string {
	binding := e.component.Untyped()
	if binding == nil {
		return ""
	}
	own, _ := e.version.PathIn(e.component.Config, path)
	var names []string
	for _, name := range slices.Sorted(maps.Keys(binding.Fields)) {
		if slices.Equal(binding.Fields[name], own) {
			names = append(names, "--"+name)
		}
	}
	return strings.Join(names, ", ")
}

// releasesOf returns the first and the last release that have a field of one of Kubernetes' own kinds.
func (e explainer) releasesOf(field string) string {
	if e.kind.Spec == nil || !strings.HasSuffix(e.kind.GroupKind.Group, ".k8s.io") {
		return ""
	}
	var having []string
	for _, release := range e.releases {
		c, err := component.Compile(e.kind.Spec(release))
		if err != nil {
			continue
		}
		if version, path, found := c.Resolve(field); found && keyFault(c, version, path) == "" {
			having = append(having, release)
		}
	}
	if len(having) == 0 {
		return ""
	}
	first := having[0]
	if first == e.releases[0] {
		first += " or earlier"
	}
	return first + " to " + having[len(having)-1]
}

func notesOn(field *plan.Field) string {
	var notes []string
	note := func(applies bool, text string) {
		if applies {
			notes = append(notes, text)
		}
	}
	note(field.Secret, "a secret")
	note(field.RelativePath, "a relative path starts from the file's folder")
	note(field.Instance, "belongs to one instance")
	note(field.Gate != "", "needs the feature gate "+field.Gate)
	note(field.Keys != nil, "layers merge its items by "+suggest.Join(field.Keys, "and"))
	note(field.Deprecated != "", "deprecated: "+field.Deprecated)
	return strings.Join(notes, "; ")
}
