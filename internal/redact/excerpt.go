package redact

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// longestLine is the longest line that is excerpted. No person wrote a longer one.
const longestLine = 4096

var commentedSetting = regexp.MustCompile(`\s#.*[:=]`)

// Excerpt returns the line of a node's key or value. All documents must be open by now.
func (r *Redactor) Excerpt(n *tree.Node, onKey bool) diag.Excerpt {
	at, word := n.At, cmp.Or(n.Raw, n.Text)
	if onKey {
		at, word = n.KeyAt, n.Key
	} else if !n.IsScalar() {
		word = ""
	}
	if n.Source == nil || len(n.Source.Text) == 0 || len(n.Source.Line(at.Line)) > longestLine {
		return diag.Excerpt{}
	}
	line := []rune(n.Source.Line(at.Line))
	start, width := min(int(at.Column)-1, len(line)), utf8.RuneCountInString(word)
	if start < len(line) && (line[start] == '"' || line[start] == '\'') && !strings.HasPrefix(word, string(line[start])) {
		width += 2
	}
	if r.index(); len(r.hidden) == 0 {
		return window(line, start, width)
	}

	// Beside secrets, a comment that looks like a setting may be an old one.
	if at := commentedSetting.FindStringIndex(string(line)); at != nil && utf8.RuneCountInString(string(line)[:at[0]]) >= start+width && len(r.secrets) > 0 {
		line = []rune(string(line)[:at[0]] + " # " + Mask)
	}
	// A hidden value runs up to where the next key or value starts.
	starts := r.startsIn(n.Source)
	i, _ := slices.BinarySearchFunc(starts, tree.Point{Line: at.Line}, comparePoints)
	hidden := i > 0 && r.hidden[place{n.Source, starts[i-1]}]
	var out []rune
	for from := 0; from < len(line); i++ {
		to := len(line)
		if i < len(starts) && starts[i].Line == at.Line {
			to = min(int(starts[i].Column)-1, to)
		}
		text := line[from:to]
		if hidden && strings.Trim(string(text), " -") != "" {
			text = []rune(Mask + strings.Repeat(" ", min(len(line)-to, 1)))
		}
		if from == int(at.Column)-1 {
			if start = len(out); hidden {
				width = len(Mask)
			}
		}
		out, from = append(out, text...), to
		hidden = i < len(starts) && r.hidden[place{n.Source, starts[i]}]
	}
	return window(out, min(start, len(out)), width)
}

func (r *Redactor) index() {
	if r.scan(); r.starts != nil {
		return
	}
	r.starts, r.plans = map[*tree.Source][]tree.Point{}, map[place]*plan.Type{}
	for _, doc := range r.documents {
		if doc.plan != nil {
			r.plans[place{doc.root.Source, doc.root.At}] = doc.plan
		}
	}
	for _, doc := range r.documents {
		r.hideUnread(doc.root, doc.plan, doc.plan == nil)
	}
}

func (r *Redactor) startsIn(source *tree.Source) []tree.Point {
	if r.starts[source] == nil {
		var starts []tree.Point
		for _, doc := range r.documents {
			if doc.root.Source == source {
				starts = appendStarts(starts, doc.root)
			}
		}
		slices.SortFunc(starts, comparePoints)
		r.starts[source] = slices.Compact(starts)
	}
	return r.starts[source]
}

func appendStarts(starts []tree.Point, n *tree.Node) []tree.Point {
	if starts = append(starts, n.KeyAt); n.Kind != tree.Null {
		starts = append(starts, n.At)
	}
	for _, child := range n.Children {
		for ; child != nil; child = overridden(child) {
			starts = appendStarts(starts, child)
		}
	}
	return starts
}

func comparePoints(a, b tree.Point) int { return int(cmp.Or(a.Line-b.Line, a.Column-b.Column)) }

// window keeps the part of a long line that is around the marker.
func window(line []rune, start, width int) diag.Excerpt {
	const before, length = 60, 140
	if len(line) > length && start > before {
		line, start = append([]rune("…"), line[start-before:]...), before+1
	}
	if len(line) > length {
		line = append(line[:length:length], '…')
	}
	return diag.Excerpt{Text: string(line), Start: start, Width: max(min(width, len(line)-start), 1)}
}

var (
	lineStart = regexp.MustCompile(`^[\s\p{Zs}-]*(?:"?([A-Za-z][\w.-]{0,39})"?:(?:\s+|$))?`)
	otherKey  = regexp.MustCompile(`:\s|":`)
)

// UnparsedExcerpt returns a line of a file that didn't parse, where nothing
// says which field a value is in. If the file's kinds can hold a secret, or are
// unknown, the value shows only after a key that is no secret in any of them.
func UnparsedExcerpt(source *tree.Source, at tree.Point, plans []*plan.Type) diag.Excerpt {
	line := source.Line(at.Line)
	if len(line) > longestLine {
		return diag.Excerpt{}
	}
	match := lineStart.FindStringSubmatch(line)
	value, known, secret, risky := line[len(match[0]):], false, false, len(plans) == 0
	for _, t := range plans {
		t.Walk(func(_ tree.Path, f *plan.Field) {
			risky = risky || f.Secret || f.Nested
			if f.Name == match[1] {
				known, secret = true, secret || f.Secret || f.Nested || f.Type.HoldsSecret()
			}
		})
	}
	start := int(at.Column) - 1
	if risky && value != "" && (!known || secret || otherKey.MatchString(value)) {
		if match[0] == "" {
			return diag.Excerpt{}
		}
		line, start = match[0]+Mask, min(start, utf8.RuneCountInString(match[0]))
	}
	runes := []rune(line)
	return window(runes, min(start, len(runes)), 1)
}
