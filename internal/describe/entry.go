package describe

import (
	"cmp"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/lazy"
	"github.com/componentconfig/componentconfig/internal/suggest"
)

// sentenceEnd matches a full stop that a new sentence follows.
var sentenceEnd = lazy.Regexp(`\. +[A-Z]`)

// Entry is all that is known of a field, a flag or a feature gate. Any of its texts may be
// empty, and any may come from an author, so print them through diag.Printable or [Entry.Markdown].
type Entry struct {
	// Name is a field's key, a gate's name, or a flag's without its dashes.
	Name string
	// Description may have several lines. Each is a whole paragraph or an item of a list.
	Description string
	// Type is in plain words. Default is as a file or a command line writes it, with secrets masked.
	Type, Default string
	// Allowed and Range are for the value, or for each value in it if it is a list or a map.
	Allowed []string
	Range   component.Range
	// Deprecated is advice for those who still use it.
	Deprecated string

	// Flags names those that set a field, without their dashes. Sets is the field that a flag sets.
	Flags []string
	Sets  string
	// Needs names the feature gates that have to be on for it.
	Needs []string
	// Stage and Locked are those of a gate.
	Stage  string
	Locked bool
	Notes  []string

	// releases may be nil.
	releases func() string
}

// Releases says which releases have it, as in "1.32 to 1.37", or returns "". The first call for a kind builds the
// specs of its oldest and its newest release, and of those between only as far as they lack it. So don't ask for a whole list.
func (e Entry) Releases() string {
	if e.releases == nil {
		return ""
	}
	return e.releases()
}

// Summary returns the first sentence of the description.
func (e Entry) Summary() string {
	line, _, _ := strings.Cut(e.Description, "\n")
	if end := sentenceEnd().FindStringIndex(line); end != nil {
		return line[:end[0]+1]
	}
	return line
}

// Brief describes a gate or a flag in one line of a list, as in "beta, on by default: keeps objects in memory".
func (e Entry) Brief() string {
	if e.Stage == "" {
		return cmp.Or(e.Summary(), e.Type)
	}
	gate := component.Gate{Stage: e.Stage, Default: e.Default == "true", Locked: e.Locked, Description: e.Summary()}
	return gate.About()
}

// Text returns the description with the facts below it, one a line, but for those with some labels.
func (e Entry) Text(without ...string) string {
	lines := []string{e.Description}
	for _, fact := range e.Facts() {
		if !slices.Contains(without, fact.Label) {
			lines = append(lines, fact.Label+": "+fact.String())
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// Fact is one line of an explanation.
type Fact struct {
	// Label is one word, such as "Default".
	Label string
	// Values are names or values, to be set as code and joined by the Conjunction. They follow the Text.
	Values      []string
	Conjunction string
	Text        string
}

// String returns what follows the label, as plain text.
func (f Fact) String() string { return f.Text + suggest.Join(f.Values, f.Conjunction) }

// Facts lists what is known apart from the description, in the order in which to show it. It asks for the releases.
func (e Entry) Facts() []Fact {
	var facts []Fact
	say := func(label, text string) {
		if text != "" {
			facts = append(facts, Fact{Label: label, Text: text})
		}
	}
	list := func(label, conjunction string, values ...string) {
		if len(values) > 0 && values[0] != "" {
			facts = append(facts, Fact{Label: label, Values: values, Conjunction: conjunction})
		}
	}
	say("Type", e.Type)
	say("Stage", e.Stage)
	list("Default", "", e.Default)
	if e.Locked {
		say("Locked", "no config can change it")
	}
	list("Allowed", "or", each(e.Allowed, quoteIfEmpty)...)
	say("Range", e.Range.String())
	if e.Stage == "" && len(e.Needs) > 0 {
		facts = append(facts, Fact{Label: "Needs", Text: "the feature gate ", Values: e.Needs, Conjunction: "and"})
	} else {
		list("Needs", "and", e.Needs...)
	}
	list("Flag", "or", each(e.Flags, dashed)...)
	list("Sets", "", e.Sets)
	say("Releases", e.Releases())
	say("Deprecated", e.Deprecated)
	say("Notes", strings.Join(e.Notes, "; "))
	return facts
}

// Timeless returns the entry without its releases, for a list or for text that must be quick.
func (e Entry) Timeless() Entry {
	e.releases = nil
	return e
}

func (e *Entry) note(applies bool, text string) {
	if applies {
		e.Notes = append(e.Notes, text)
	}
}

func each(texts []string, change func(string) string) []string {
	changed := make([]string, len(texts))
	for i, text := range texts {
		changed[i] = change(text)
	}
	return changed
}

func quoteIfEmpty(value string) string {
	if value == "" {
		return `""`
	}
	return value
}
