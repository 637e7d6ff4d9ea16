// Package manual writes what package describe knows for people to read: as text for a terminal, as a
// reference in Markdown, and as a sample config.
package manual

import (
	"fmt"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/describe"
)

// width is where text is wrapped.
const width = 110

// page is the lines of an explanation. They hold users' text as it is.
type page []string

// Kind explains a whole kind in a version, or a program that has only flags.
func Kind(kind *describe.Kind, version *catalog.Version) []string {
	var p page
	heading := "FLAGS:"
	if root := kind.Root(version); root != nil {
		p = Field(root)
		heading = "FLAGS with no field:"
	} else {
		p.add("PROGRAM", kind.Name)
		p.add("ABOUT", kind.Description())
	}

	var rows []string
	for _, flag := range kind.Flags() {
		if flag.Sets == "" {
			rows = append(rows, row("--"+flag.Name, flag.Brief()))
		}
	}
	p.addList(heading, rows)
	return p
}

// Field explains a field or a whole document, and lists what is under it.
func Field(field *describe.Field) []string {
	var p page
	p.add("KIND", kindName(field.Version()))
	if field.Declared == nil {
		p.add("ABOUT", field.Description)
		p.add("POLICY", policyOf(field.Version()))
	} else {
		p.add("FIELD", field.Path.String())
		p.addEntry(field.Entry)
	}

	switch {
	case field.IsGates():
		p.addList("GATES:", briefRows(entriesOf(field.Keys())))
	case field.Nest() != nil:
		p.addList("PARTS:", briefRows(entriesOf(field.Parts())))
	case field.Plan.Item().Fields == nil:
		p.addList("KEYS:", keyRows(field))
	default:
		p.addList("FIELDS:", fieldRows(field.Innermost()))
	}
	return p
}

// Flag explains a flag, and lists some gates that it takes.
func Flag(flag describe.Entry, gates []describe.Entry) []string {
	var p page
	p.add("FLAG", "--"+flag.Name)
	p.addEntry(flag)
	p.addList("GATES:", briefRows(gates))
	return p
}

// Gate explains a feature gate.
func Gate(gate describe.Entry) []string {
	var p page
	p.add("GATE", gate.Name)
	p.addEntry(gate)
	return p
}

// Absent explains a name that only other releases or versions have.
func Absent(absent *describe.AbsentError) []string {
	p := page{absent.Error()}
	p.add("RELEASES", absent.Releases)
	return p
}

func (p *page) addEntry(entry describe.Entry) {
	p.add("ABOUT", entry.Description)
	for _, fact := range entry.Facts() {
		p.add(strings.ToUpper(fact.Label), fact.String())
	}
}

// add adds a text under a label, unless it is empty.
func (p *page) add(label, text string) {
	const margin = len("DEPRECATED: ")
	label += ":"
	for _, line := range wrap(text, width-margin) {
		*p = append(*p, strings.TrimRight(fmt.Sprintf("%-*s%s", margin, label, line), " "))
		label = ""
	}
}

func (p *page) addList(heading string, rows []string) {
	if len(rows) > 0 {
		*p = append(*p, heading)
		*p = append(*p, rows...)
	}
}

func row(name, text string) string {
	return strings.TrimRight(fmt.Sprintf("  %-42s %s", name, text), " ")
}

func briefRows(entries []describe.Entry) []string {
	var rows []string
	for _, entry := range entries {
		rows = append(rows, row(entry.Name, entry.Brief()))
	}
	return rows
}

// keyRows lists those keys of a map that have a description of their own.
func keyRows(field *describe.Field) []string {
	return briefRows(entriesOf(describedKeys(field)))
}

func describedKeys(field *describe.Field) []*describe.Field {
	return slices.DeleteFunc(field.Keys(), func(key *describe.Field) bool { return key.Description == field.Description })
}

func fieldRows(section *describe.Field) []string {
	var rows []string
	for _, field := range section.Keys() {
		text := field.Type
		if field.Default != "" {
			text += " (default " + field.Default + ")"
		}
		rows = append(rows, row(field.Name, text))
		if summary := field.Summary(); summary != "" && !field.IsHeader() {
			const margin = "      "
			for _, line := range wrap(summary, width-len(margin)) {
				rows = append(rows, margin+line)
			}
		}
	}
	return rows
}

func entriesOf(fields []*describe.Field) []describe.Entry {
	entries := make([]describe.Entry, len(fields))
	for i, field := range fields {
		entries[i] = field.Entry
	}
	return entries
}

func kindName(version *catalog.Version) string { return version.APIVersion() + "/" + version.GVK.Kind }

func policyOf(version *catalog.Version) string {
	if version.Lenient {
		return "lenient: an unknown or duplicate field is a warning"
	}
	return "strict: an unknown or duplicate field is an error"
}

// wrap breaks each line of a text between words, so that it has no more columns than some, if it can.
func wrap(text string, columns int) []string {
	var lines []string
	for line := range strings.Lines(text) {
		current := ""
		for word := range strings.SplitAfterSeq(strings.TrimRight(line, " \r\n"), " ") {
			if strings.TrimSpace(current) != "" && len(current+word) > columns {
				lines = append(lines, strings.TrimRight(current, " "))
				current = ""
			}
			current += word
		}
		lines = append(lines, current)
	}
	return lines
}
