package cmdline

import (
	"slices"
	"strconv"
	"strings"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/lazy"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/report"
	"github.com/componentconfig/componentconfig/internal/suggest"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Reporter collects diagnostics about a line's flags, and puts each on the text that is at fault.
type Reporter struct {
	line   *Line
	report report.Report
}

// NewReporter returns an empty one.
func (l *Line) NewReporter() *Reporter { return &Reporter{line: l} }

// Len returns the number of diagnostics so far.
func (r *Reporter) Len() int { return r.report.Len() }

// Report adds a diagnostic about a part of a flag's value, or about its name if the part is "".
// If the diagnostic is Fixable, its Suggestion takes the place of that.
func (r *Reporter) Report(use Flag, part string, d diag.Diagnostic) {
	word := use.Word
	if part != "" {
		word = use.ValueWord
	}
	var found spot
	if r.Len() < report.Detailed {
		found = find(use, part)
	}

	node := word.At
	position := word.position()
	d.Fixable = d.Fixable && found.canBeEdited() && !r.line.has(use.Name, part, d.Suggestion)
	if found.node != nil {
		node = found.asNode()
		position = node.Position()
		d.End = found.position(found.end)
	}
	if d.Fixable {
		d.Edits = []diag.Edit{found.editTo(d.Suggestion, use, part)}
	}
	position.Flag = redact.Shorten(use.Written)
	if use.holdsSecret() && use.Value != "" {
		d.Message = strings.ReplaceAll(d.Message, strconv.Quote(use.Value), redact.Mask)
	}
	r.report.AtFlag(position, node, d)
}

// Position returns where the flag's name is written.
func (f Flag) Position() diag.Position {
	position := f.Word.position()
	position.Flag = redact.Shorten(f.Written)
	return position
}

// IsGiven reports whether a host has added the flag by itself.
func (f Flag) IsGiven() bool { return f.Word.At != nil && f.Word.At.Source.IsHosts() }

func (w Word) position() diag.Position {
	if w.At == nil {
		return diag.Position{}
	}
	return w.At.Position()
}

// has reports whether the line has already what a fix would write. Which of the two should win would be a guess.
func (l *Line) has(name, part, suggestion string) bool {
	return slices.ContainsFunc(l.Uses, func(use Flag) bool {
		if part == "" {
			return "--"+use.Name == suggestion
		}
		return use.Name == name && indexOfToken(use.Value, suggestion) >= 0
	})
}

// Move takes a diagnostic that the pipeline has put on the last use of a flag, and reports it on the use that is at fault.
// It is false if the diagnostic is about no flag of the line, or about one that a host adds.
func (r *Reporter) Move(d diag.Diagnostic) bool {
	var uses []Flag
	for _, use := range slices.Backward(r.line.Uses) {
		if "--"+use.Name == d.Position.Flag && !use.Unknown && !use.Refused {
			uses = append(uses, use)
		}
	}
	if len(uses) == 0 || uses[0].IsGiven() {
		return false
	}
	d.End = diag.Position{}
	d.Excerpt = diag.Excerpt{}
	for _, part := range partsNamedBy(d) {
		for _, use := range uses {
			if indexOfToken(use.Value, part) >= 0 {
				d.Fixable = d.Suggestion != "" && suggest.Squash(d.Suggestion) == suggest.Squash(part)
				r.Report(use, part, d)
				return true
			}
		}
	}
	r.Report(uses[0], "", d)
	return true
}

// partsNamedBy returns what a diagnostic may be about: the map's key in its path, and the first text that it quotes.
func partsNamedBy(d diag.Diagnostic) []string {
	var parts []string
	path := tree.ParsePath(d.Path)
	if len(path) > 0 && path[len(path)-1].Kind == tree.KeyStep {
		parts = append(parts, path[len(path)-1].Name)
	}
	if _, rest, ok := strings.Cut(d.Message, `"`); ok {
		quoted, _, _ := strings.Cut(rest, `"`)
		parts = append(parts, quoted)
	}
	return parts
}

// List returns the diagnostics in file order.
func (r *Reporter) List() diag.List {
	list := r.report.List()
	for i, d := range list {
		if d.Excerpt.Text != "" && r.mayShowSecret(d) {
			list[i].Excerpt = diag.Excerpt{}
		}
	}
	return list
}

func (l *Line) noteSecret(use Flag) {
	if use.Value != "" && !use.IsGiven() && use.holdsSecret() {
		l.secrets = append(l.secrets, use)
	}
}

// secondCommand matches where one command of a shell ends, and another follows on the line.
var secondCommand = lazy.Regexp(`([;|]|&[&\s])\s*[^\s;|&\\]`)

// mayShowSecret reports whether an excerpt can't be trusted. It has been masked as one command line. That misses a value which
// a host writes apart from its name, the host's other values in flow style, and other programs' words, as in "echo PASSWORD |".
func (r *Reporter) mayShowSecret(d diag.Diagnostic) bool {
	text := d.Excerpt.Text
	hasFlowMap := strings.Contains(strings.ReplaceAll(text, "${", ""), "{")
	if hasFlowMap || secondCommand().MatchString(text) {
		return true
	}
	return slices.ContainsFunc(r.line.secrets, func(secret Flag) bool {
		isOnLine := secret.ValueWord.position().Line == d.Position.Line
		isStray := secret.Written == ""
		if isStray {
			return isOnLine
		}
		return strings.Contains(text, secret.Value) || isOnLine && !strings.Contains(text, redact.Mask)
	})
}
