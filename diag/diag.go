// Package diag describes what is wrong with a configuration, and where.
//
// A syntax error, a bad flag and a failed validation are all a [Diagnostic].
// Functions return every fault they find as a [List], which is also an error:
//
//	var faults diag.List
//	if errors.As(err, &faults) {
//		diag.Printer{}.Print(os.Stderr, faults)
//	}
//
// Diagnostics made by this module hold no secret values, so they can be logged.
package diag

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Severity says what the component does about a fault.
type Severity string

const (
	// Error means that the component won't start.
	Error Severity = "error"
	// Warning means that the component starts, and doesn't do what the file says.
	Warning Severity = "warning"
)

// Position is a place in a file. Lines and columns start at 1, and columns
// count characters. For a flag, File is the flag's name with its dashes and
// Line is 0.
type Position struct {
	File   string `json:"file"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

// String returns "file:line:column", or the file alone where there is no line.
func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Diagnostic is one fault.
type Diagnostic struct {
	Position Position
	Severity Severity
	Code     Code
	// Path names the field as field.Path writes it, in the file's own version.
	Path string
	// Message says what is wrong, and Hint what to do about it.
	Message, Hint string
	// Suggestion is the replacement alone, if there is one.
	Suggestion string
	// Fixable says that Suggestion is the one right replacement for the key or
	// value at Position, and not a guess.
	Fixable bool
	// Related lists other places that take part in the fault.
	Related []Related
	// Excerpt is the line at Position, if it is safe to show.
	Excerpt Excerpt
}

// Related is a second place that takes part in a fault.
type Related struct {
	Position Position
	Message  string
}

// Excerpt is a line of a file with its secrets masked. Start and Width mark
// the faulty part of Text, in characters from 0.
type Excerpt struct {
	Text         string
	Start, Width int
}

// Text returns the message followed by the hint.
func (d Diagnostic) Text() string {
	if d.Hint == "" {
		return d.Message
	}
	return d.Message + "; " + d.Hint
}

// String returns the diagnostic as one line for a log.
func (d Diagnostic) String() string {
	return Printable(fmt.Sprintf("%s: %s: %s [%s]", d.Position, d.Severity, d.Text(), d.Code))
}

// MarshalJSON writes the form that "config-lint -o json" documents.
func (d Diagnostic) MarshalJSON() ([]byte, error) {
	type related struct {
		Position
		Message string `json:"message"`
	}
	out := struct {
		Position
		Severity   Severity  `json:"severity"`
		Code       Code      `json:"code"`
		Path       string    `json:"path"`
		Message    string    `json:"message"`
		Suggestion string    `json:"suggestion,omitempty"`
		Related    []related `json:"related,omitempty"`
	}{d.Position, d.Severity, d.Code, d.Path, d.Text(), d.Suggestion, nil}
	for _, r := range d.Related {
		out.Related = append(out.Related, related{r.Position, r.Message})
	}
	return json.Marshal(out)
}

// List holds diagnostics in file order. As an error it holds at least one of
// severity [Error], along with the warnings found in the same run.
type List []Diagnostic

// HasErrors reports whether any diagnostic has severity [Error].
func (l List) HasErrors() bool {
	return slices.ContainsFunc(l, func(d Diagnostic) bool { return d.Severity == Error })
}

// Err returns l if it has errors, and otherwise nil.
func (l List) Err() error {
	if l.HasErrors() {
		return l
	}
	return nil
}

// Error returns a line for each diagnostic, up to [MaxShown] of them.
func (l List) Error() string {
	var lines []string
	shown, hidden := l.shown()
	for _, d := range shown {
		lines = append(lines, d.String())
	}
	if hidden > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", hidden))
	}
	return strings.Join(lines, "\n")
}

// MaxShown is how many of one file's diagnostics text output shows. The rest
// are counted.
const MaxShown = 50

// shown picks up to MaxShown diagnostics. Errors get the room first, so that
// a flood of warnings can't hide why a component won't start.
func (l List) shown() (shown List, hidden int) {
	if len(l) <= MaxShown {
		return l, 0
	}
	room := map[Severity]int{}
	for _, d := range l {
		if d.Severity == Error && room[Error] < MaxShown {
			room[Error]++
		}
	}
	room[Warning] = MaxShown - room[Error]
	for _, d := range l {
		if room[d.Severity] > 0 {
			room[d.Severity]--
			shown = append(shown, d)
		}
	}
	return shown, len(l) - len(shown)
}
