package manual

import (
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/describe"
	"github.com/componentconfig/componentconfig/internal/diff"
	"github.com/componentconfig/componentconfig/internal/loaded"
	"github.com/componentconfig/componentconfig/internal/pipeline"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Sample returns a config in YAML with every field and a comment on each. It loads as an empty file does.
// A field is written with its default if that changes nothing and gets no warning. Any other is commented out.
func Sample(root *describe.Field) []byte {
	s := &sample{root: root, written: map[*setting]bool{}}
	settings := s.settingsOf(root, nil, true)
	s.empty, s.emptyFaults = s.load(nil)
	if s.empty != nil {
		s.keepHarmless(s.candidates)
	}
	for _, kept := range s.kept {
		for ; kept != nil; kept = kept.parent {
			s.written[kept] = true
		}
	}

	s.comment("", root.Description)
	s.comment("", `Each value is a default. To set a field that has a "#" before it, remove that, and those of its sections.`)
	s.out.Write(tree.YAML(root.Version().Header(), nil))
	s.write(settings, "")
	return []byte(s.out.String())
}

type sample struct {
	root *describe.Field
	// candidates are the settings that have a default which could be written, and kept those of them that do no harm.
	candidates, kept []*setting
	// written holds the kept settings, and the sections around them.
	written map[*setting]bool

	// empty and emptyFaults are what a file with only a header gives.
	empty       *loaded.Result
	emptyFaults diag.List
	out         strings.Builder
}

// setting is a field in the sample.
type setting struct {
	*describe.Field
	parent *setting
	// below holds the fields of a section, or those of an item that is shown as an example.
	below []*setting
}

// isSection reports whether the setting's keys come directly below it.
func (s *setting) isSection() bool {
	return s.below != nil && (s.Plan.Kind == plan.Struct || s.Nest() != nil)
}

// path is from the outer document, even in a part.
func (s *setting) path() tree.Path {
	if s == nil {
		return nil
	}
	return s.parent.path().Child(tree.Field(s.Name))
}

// settingsOf returns those under a section. If it doesn't exist by default, none of them is a candidate.
func (s *sample) settingsOf(section *describe.Field, parent *setting, exists bool) []*setting {
	var settings []*setting
	for _, field := range section.Keys() {
		if field.IsHeader() {
			continue
		}
		one := &setting{Field: field, parent: parent}
		settings = append(settings, one)
		isPart := field.Declared == nil
		switch {
		case field.IsRecursive():
		case isPart, field.Nest() != nil && field.Nest().IsMap():
			one.below = s.settingsOf(field, one, exists)
		case field.Plan.Kind == plan.Struct:
			one.below = s.settingsOf(field, one, exists && (field.Value != nil || !field.Declared.Pointer))
		case field.Plan.Elem != nil && field.Plan.Elem.Kind == plan.Struct:
			one.below = s.settingsOf(field.Item(), one, false)
		}
		if exists && !one.isSection() && isFitToWrite(field) {
			s.candidates = append(s.candidates, one)
		}
	}
	return settings
}

// isFitToWrite leaves out the defaults whose harm would only show once the file is in a folder, has other layers or is edited.
func isFitToWrite(field *describe.Field) bool {
	if field.Value == nil || field.Deprecated != "" || field.Declared.Instance || field.Inherits != "" {
		return false
	}
	isEmpty := field.Value.Text == "" && len(field.Value.Children) == 0
	return !isEmpty && (!field.Declared.RelativePath || strings.HasPrefix(field.Value.Text, "/"))
}

// keepHarmless keeps as many of some settings as it can. Nearly all are harmless, so it tries them together, and then by halves.
func (s *sample) keepHarmless(settings []*setting) {
	together := slices.Concat(s.kept, settings)
	if s.isAsEmpty(together) {
		s.kept = together
	} else if len(settings) > 1 {
		s.keepHarmless(settings[:len(settings)/2])
		s.keepHarmless(settings[len(settings)/2:])
	}
}

// isAsEmpty reports whether a file with some settings has the effect of an empty one, and no other diagnostics.
func (s *sample) isAsEmpty(settings []*setting) bool {
	result, faults := s.load(settings)
	hasSameFaults := slices.EqualFunc(faults, s.emptyFaults, func(a, b diag.Diagnostic) bool { return a.Message == b.Message })
	if result == nil || !hasSameFaults {
		return false
	}
	changes, err := diff.Between(s.empty, result)
	return err == nil && len(changes) == 0
}

func (s *sample) load(settings []*setting) (*loaded.Result, diag.List) {
	doc := s.root.Version().Header()
	for _, one := range settings {
		doc = doc.Put(one.path(), one.Value)
	}
	return pipeline.Load(s.root.Component(), pipeline.Input{Layers: []pipeline.Layer{pipeline.Made("", doc)}})
}

func (s *sample) write(settings []*setting, margin string) {
	for i, one := range settings {
		if margin == "" || i > 0 {
			s.out.WriteString("\n")
		}
		s.comment(margin, one.explanation())
		start := margin
		if !s.written[one] {
			start += "#"
		}

		key := tree.QuoteYAML(one.Name) + ":\n"
		switch {
		case one.isSection():
			s.out.WriteString(start + key)
			s.write(one.below, margin+"  ")
		case one.below != nil && !s.written[one]:
			s.out.WriteString(start + key)
			s.writeExampleItem(one, margin)
		default:
			entry := &tree.Node{Kind: tree.Map, Children: []*tree.Node{one.shownValue().WithKey(one.Name)}}
			for line := range strings.Lines(string(tree.YAML(entry, nil))) {
				s.out.WriteString(start + line)
			}
			s.writeExampleItem(one, margin)
		}
	}
}

// writeExampleItem shows the fields of an item, if the setting is a list or a map of sections.
func (s *sample) writeExampleItem(one *setting, margin string) {
	switch {
	case one.below == nil:
	case one.Plan.Kind == plan.List:
		s.out.WriteString(margin + "#-\n")
		s.write(one.below, margin+"  ")
	default:
		s.out.WriteString(margin + "  #name:\n")
		s.write(one.below, margin+"    ")
	}
}

func (s *sample) comment(margin, text string) {
	for _, line := range wrap(text, max(width-len(margin+"# "), width/2)) {
		s.out.WriteString(strings.TrimRight(margin+"# "+diag.Printable(line), " ") + "\n")
	}
}

// explanation leaves out what the setting's own line shows.
func (s *setting) explanation() string {
	if s.Default != "" || s.below != nil {
		return s.Timeless().Text("Default", "Type")
	}
	return s.Timeless().Text()
}

// shownValue returns the default, or else an empty value of the setting's type.
func (s *setting) shownValue() *tree.Node {
	if s.Value != nil {
		return s.Value
	}
	switch s.Plan.Kind {
	case plan.String:
		return tree.NewString("", "")
	case plan.List:
		return &tree.Node{Kind: tree.List}
	case plan.Map, plan.Struct:
		return &tree.Node{Kind: tree.Map}
	default:
		return &tree.Node{Kind: tree.Null}
	}
}
