package lint

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/files"
	"github.com/componentconfig/componentconfig/internal/textedit"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// recheck runs a job again on other texts.
type recheck func(overlay map[string][]byte) outcome

// line names a line of a file. A fix keeps every line where it is.
type line struct {
	file   string
	number int
}

func lineOf(d diag.Diagnostic) line { return line{d.Position.File, d.Position.Line} }

func errorCount(o outcome) (n int) {
	for _, d := range o.faults {
		if d.Severity == diag.Error {
			n++
		}
	}
	return n
}

// mend fixes a job's files, or with --diff says how it would.
func (c *checker) mend(original outcome, again recheck) outcome {
	// A key that is no longer ignored may have a value that is refused. A
	// component that started must still start, so such a key is left for a person.
	safe := c.converge(original, again, func(d diag.Diagnostic) bool { return d.Severity == diag.Error })
	best := c.converge(safe, again, func(diag.Diagnostic) bool { return true })
	if errorCount(best) > errorCount(safe) {
		best = safe
		for _, candidate := range safe.faults {
			if tried := c.converge(best, again, func(d diag.Diagnostic) bool { return lineOf(d) == lineOf(candidate) }); errorCount(tried) <= errorCount(best) {
				best = tried
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(best.texts)) {
		before, after := original.texts[name], best.texts[name]
		switch {
		case bytes.Equal(before, after):
		case c.diff:
			text, hidden := patch(name, before, after, original.faults)
			if original.patch += text; hidden > 0 {
				best.unfixed = fmt.Errorf("%s: --fix would also change %s that may hold a secret, or can't be shown whole", name, count(hidden, "line"))
			}
		case best.err == nil:
			best.err = files.Write(name, after, false)
		}
	}
	if c.diff {
		original.unfixed = best.unfixed
		return original
	}
	return best
}

// converge fixes in rounds, since a mended key can show that its value needs mending too.
func (c *checker) converge(o outcome, again recheck, wanted func(diag.Diagnostic) bool) outcome {
	const rounds = 20
	for range rounds {
		texts, fixed := maps.Clone(o.texts), 0
		for name, tokens := range tokensFor(o, wanted) {
			f, err := textedit.Open(name, texts[name], c.limits)
			n := 0
			if err == nil {
				n, err = f.Retype(tokens)
			}
			if err != nil {
				o.unfixed = err
				continue
			}
			texts[name], fixed = f.Bytes(), fixed+n
		}
		if fixed == 0 {
			break
		}
		fixed += o.fixed
		o = again(texts)
		o.fixed = fixed
	}
	return o
}

// tokensFor returns the edits that the fixable diagnostics call for, by file.
func tokensFor(o outcome, wanted func(diag.Diagnostic) bool) map[string][]textedit.Token {
	fixes := map[diag.Position]diag.Diagnostic{}
	for _, d := range o.faults {
		if d.Fixable {
			fixes[d.Position] = d
		}
	}
	tokens := map[string][]textedit.Token{}
	for _, file := range o.files {
		// A quoted string that holds a file has no text of its own to edit.
		if len(fixes) == 0 || file.Source.Text == "" {
			continue
		}
		for _, root := range file.Documents {
			for parent := range root.All() {
				if found := tokensIn(parent, fixes, wanted); found != nil {
					tokens[file.Source.Name] = append(tokens[file.Source.Name], found...)
				}
			}
		}
	}
	return tokens
}

func tokensIn(parent *tree.Node, fixes map[diag.Position]diag.Diagnostic, wanted func(diag.Diagnostic) bool) (tokens []textedit.Token) {
	renames := map[string]int{}
	for _, n := range parent.Children {
		if d, ok := fixes[n.Source.Position(n.KeyAt)]; ok {
			// Where a key is there already, or is wanted twice, which value should win is a guess.
			if renames[d.Suggestion]++; wanted(d) && n.Overrides == nil && parent.Get(d.Suggestion) == nil {
				tokens = append(tokens, textedit.Token{Node: n, Key: true, Value: tree.NewString("", d.Suggestion)})
			}
		}
		if d, ok := fixes[n.Source.Position(n.At)]; ok && wanted(d) && n.IsScalar() && !strings.Contains(n.Text, "\n") {
			tokens = append(tokens, textedit.Token{Node: n, Value: replacement(d)})
		}
	}
	return slices.DeleteFunc(tokens, func(t textedit.Token) bool { return t.Key && renames[t.Value.Text] > 1 })
}

// replacement reads a suggestion, which for a wrong type is YAML and otherwise text.
func replacement(d diag.Diagnostic) *tree.Node {
	if d.Code == diag.WrongType {
		if docs := tree.Parse("", []byte(d.Suggestion), tree.Limits{}).Documents; len(docs) == 1 {
			return docs[0]
		}
	}
	return tree.NewString("", d.Suggestion)
}

// patch returns a diff with no context, since any line may hold a secret. A
// changed line is left out too, unless a diagnostic's excerpt has shown it whole.
func patch(name string, before, after []byte, faults diag.List) (text string, hidden int) {
	safe := map[string]bool{}
	for _, d := range faults {
		safe[strings.TrimSpace(d.Excerpt.Text)] = true
	}
	old, fixed := tree.Parse(name, before, tree.Limits{}).Source, tree.Parse(name, after, tree.Limits{}).Source
	label := diag.Printable(name)
	out := fmt.Appendf(nil, "--- %s\n+++ %s\n", label, label)
	for n := int32(1); n <= old.Lines(); n++ {
		was, now := old.Line(n), fixed.Line(n)
		if was == now {
			continue
		}
		blanks := strings.ReplaceAll(was, "\t", " ")
		if !safe[strings.TrimSpace(was)] || diag.Printable(blanks) != blanks || len(before) != len(old.Text) && n == 1 {
			hidden++
			continue
		}
		ending := old.Text[old.LineStart(n)+len(was) : old.LineStart(n+1)]
		if !strings.HasSuffix(ending, "\n") {
			ending = "\n\\ No newline at end of file\n"
		}
		out = fmt.Appendf(out, "@@ -%d +%d @@\n-%s+%s", n, n, was+ending, now+ending)
	}
	return string(out), hidden
}
