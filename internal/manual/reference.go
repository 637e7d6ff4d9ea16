package manual

import (
	"strings"

	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/describe"
	"github.com/componentconfig/componentconfig/internal/plan"
)

// reference is the blocks of a page in Markdown.
type reference []string

// Reference returns a page in Markdown on all the fields of a version, the parts, the flags and the feature gates.
// The release is the one that the kind is described in. It is named if the kind differs between releases.
func Reference(kind *describe.Kind, version *catalog.Version, release string) []byte {
	var r reference
	root := kind.Root(version)
	if root == nil {
		r.add("# " + describe.MarkdownLine(kind.Name))
		r.add(describe.Entry{Description: kind.Description()}.Markdown())
	} else {
		r.add("# " + describe.MarkdownLine(root.Name))
		r.addHeader(root)
	}
	if kind.Releases != nil {
		r.add("This page is for release " + describe.MarkdownLine(release) + ".")
	}

	if root != nil {
		r.add("## Fields")
		r.addFields(root, "")
	}
	var flags []describe.Entry
	for _, flag := range kind.Flags() {
		flags = append(flags, kind.FlagIn(version, flag))
	}
	r.addEntries("## Flags", "--", flags)
	r.addEntries("## Feature gates", "", kind.Gates())
	return []byte(strings.Join(r, "\n\n") + "\n")
}

func (r *reference) add(block string) {
	if block != "" {
		*r = append(*r, block)
	}
}

// addHeader introduces a document or a part.
func (r *reference) addHeader(root *describe.Field) {
	version := root.Version()
	r.add(describe.Entry{Description: root.Description}.Markdown())
	r.add("It has " + describe.MarkdownCode("apiVersion: "+version.APIVersion()) + " and " +
		describe.MarkdownCode("kind: "+version.GVK.Kind) + ". This version is " + policyOf(version) + ".")
}

// addFields adds all that is under a section. The prefix is the section's path, with a dot after it.
func (r *reference) addFields(section *describe.Field, prefix string) {
	for _, field := range section.Keys() {
		if field.IsHeader() {
			continue
		}
		path := prefix + field.Name
		r.addEntry(path, field.Entry)
		switch {
		case field.Nest() != nil:
			r.addParts(field, path)
		case field.IsGates() || field.IsRecursive():
		case field.Plan.Item().Kind == plan.Struct:
			r.addFields(field.Innermost(), path+subscripts(field.Plan)+".")
		default:
			for _, key := range describedKeys(field) {
				r.addEntry(path+"["+key.Name+"]", describe.Entry{Description: key.Description, Default: key.Default})
			}
		}
	}
}

func (r *reference) addParts(nest *describe.Field, path string) {
	for _, part := range nest.Parts() {
		partPath := path + "." + part.Name
		if !nest.Nest().IsMap() {
			partPath = path + "(" + part.Name + ")"
		}
		r.add("### " + describe.MarkdownCode(partPath))
		r.addHeader(part)
		r.addFields(part, partPath+".")
	}
}

// subscripts marks the lists and maps on the way from a field to its sections.
func subscripts(t *plan.Type) string {
	switch t.Kind {
	case plan.List:
		return "[]" + subscripts(t.Elem)
	case plan.Map:
		return "[NAME]" + subscripts(t.Elem)
	default:
		return ""
	}
}

func (r *reference) addEntries(heading, prefix string, entries []describe.Entry) {
	if len(entries) > 0 {
		r.add(heading)
	}
	for _, entry := range entries {
		r.addEntry(prefix+entry.Name, entry)
	}
}

func (r *reference) addEntry(name string, entry describe.Entry) {
	r.add("### " + describe.MarkdownCode(name))
	r.add(entry.Markdown())
}
