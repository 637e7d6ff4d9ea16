package redact

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// longestLine is the longest line that is excerpted. No person wrote a longer one.
const longestLine = 4096

// Excerpt returns the line of a node's key or value. All documents must be open by now.
func (r *Redactor) Excerpt(n *tree.Node, onKey bool) diag.Excerpt {
	at := n.At
	written := ""
	if onKey {
		at = n.KeyAt
		written = n.Key
	} else if n.IsScalar() {
		written = cmp.Or(n.Raw, n.Text)
	}
	if n.Source == nil || n.Source.Text == "" {
		return diag.Excerpt{}
	}
	line := n.Source.Line(at.Line)
	if len(line) > longestLine {
		return diag.Excerpt{}
	}
	marker := tokenSpan(line, at.Column, written)
	r.settle()
	spans := append(r.hiddenOn(n.Source, at.Line), r.hiddenInComment(line, marker.end)...)
	if !r.sources[n.Source] {
		// The file holds no document. It has a command line, as a unit file does.
		spans = append(spans, secretsIn(line, commandLine)...)
	}
	return excerpt(line, joined(spans), marker)
}

// tokenSpan returns the bytes of a line that a key or a value takes up, with the quotes around it.
func tokenSpan(line string, column int32, written string) span {
	start := offsetOf(line, column)
	width := utf8.RuneCountInString(written)
	isQuoted := start < len(line) && isQuote(line[start])
	if isQuoted && !strings.HasPrefix(written, line[start:start+1]) {
		width += len(`""`)
	}
	return span{start: start, end: start + offsetOf(line[start:], int32(width)+1)}
}

// settle does what has to wait until all documents are open.
func (r *Redactor) settle() {
	r.scan()
	if !r.settled {
		r.hideUnread()
		r.settled = true
	}
}

// hiddenOn returns what must be masked in the keys and values of a line.
// Each is taken to run up to where the next one starts, and the first may have started on an earlier line.
func (r *Redactor) hiddenOn(source *tree.Source, number int32) []span {
	if len(r.hidden)+len(r.partly) == 0 {
		return nil
	}
	line := source.Line(number)
	starts := r.startsIn(source)
	first, _ := slices.BinarySearchFunc(starts, tree.Point{Line: number}, comparePoints)
	var spans []span
	for i := max(first-1, 0); i < len(starts) && starts[i].Line <= number; i++ {
		from, to := 0, len(line)
		if starts[i].Line == number {
			from = offsetOf(line, starts[i].Column)
		}
		if i+1 < len(starts) && starts[i+1].Line == number {
			to = offsetOf(line, starts[i+1].Column)
		}
		for _, s := range r.hiddenIn(line[from:to], place{source: source, at: starts[i]}) {
			spans = append(spans, s.shifted(from))
		}
	}
	return spans
}

// hiddenIn returns what must be masked in the stretch of a line that belongs to one key or value.
func (r *Redactor) hiddenIn(stretch string, p place) []span {
	text, whole := r.hidden[p]
	if !whole {
		text = r.partly[p]
	}
	hasSecret := whole || text != ""
	if !hasSecret || strings.Trim(stretch, " -") == "" {
		return nil
	}
	all := span{start: skipBlanks(stretch, 0), end: len(strings.TrimRight(stretch, " "))}
	at := strings.Index(stretch, text)
	if at < 0 {
		// It is written with escapes, or over several lines.
		return []span{all}
	}
	if whole {
		punctuation := strings.TrimLeft(stretch[at+len(text):], `"'`)
		if strings.Trim(punctuation, " ,:[]{}") == "" {
			all.end = len(stretch) - len(punctuation)
		}
		return []span{all}
	}
	spans := secretsIn(text, oneValue)
	for i, s := range spans {
		spans[i] = s.shifted(at)
	}
	return spans
}

// hiddenInComment returns what must be masked in a comment that starts after an offset.
func (r *Redactor) hiddenInComment(line string, after int) []span {
	hash := strings.Index(strings.ReplaceAll(line[after:], "\t", " "), " #")
	if hash < 0 {
		return nil
	}
	start := skipBlanks(line, after+hash+len(" #"))
	comment := line[start:]
	var spans []span
	for _, s := range secretsIn(comment, oneValue) {
		spans = append(spans, s.shifted(start))
	}
	// Beside secrets, a comment that looks like a setting may be an old one.
	if len(r.secretNodes) > 0 && strings.ContainsAny(comment, ":=") {
		readable := r.fields.readableLength(comment, unknownKey, true)
		spans = append(spans, span{start: start + readable, end: len(line)})
	}
	return spans
}

// startsIn returns where each key and value of a source starts, in order.
func (r *Redactor) startsIn(source *tree.Source) []tree.Point {
	if r.starts == nil {
		r.starts = map[*tree.Source][]tree.Point{}
		for _, doc := range r.documents {
			r.addStarts(doc.root)
		}
		for each, starts := range r.starts {
			slices.SortFunc(starts, comparePoints)
			r.starts[each] = slices.Compact(starts)
		}
	}
	return r.starts[source]
}

// addStarts adds those of a document. Nearly all its nodes are of the root's source, and for them the map is left alone.
func (r *Redactor) addStarts(root *tree.Node) {
	own := slices.Grow(r.starts[root.Source], 4*len(root.Children))
	eachNode(root, func(n *tree.Node) {
		if n.Source == root.Source {
			own = appendStarts(own, n)
		} else {
			r.starts[n.Source] = appendStarts(r.starts[n.Source], n)
		}
	})
	r.starts[root.Source] = own
}

func appendStarts(starts []tree.Point, n *tree.Node) []tree.Point {
	if n.KeyAt.Line > 0 {
		starts = append(starts, n.KeyAt)
	}
	if n.Kind != tree.Null {
		starts = append(starts, n.At)
	}
	return starts
}

func comparePoints(a, b tree.Point) int {
	if a.Line != b.Line {
		return int(a.Line - b.Line)
	}
	return int(a.Column - b.Column)
}

// offsetOf returns the offset of a column in a line, or the line's length.
func offsetOf(line string, column int32) int {
	for offset := range line {
		column--
		if column <= 0 {
			return offset
		}
	}
	return len(line)
}

// excerpt masks spans of a line, and moves the marker to match. A marker that touches a mask covers all of it.
func excerpt(line string, spans []span, marker span) diag.Excerpt {
	moved := marker
	for _, s := range spans {
		growth := len(Mask) - (s.end - s.start)
		if s.end <= marker.start {
			moved.start += growth
		} else if s.start < marker.start {
			moved.start -= marker.start - s.start
		}
		if s.end <= marker.end {
			moved.end += growth
		} else if s.start < marker.end {
			moved.end += len(Mask) - (marker.end - s.start)
		}
	}
	masked := cover(line, spans)
	start := utf8.RuneCountInString(masked[:moved.start])
	width := utf8.RuneCountInString(masked[moved.start:moved.end])
	return window(masked, start, width)
}

// window keeps the part of a long line that is around the marker.
func window(text string, start, width int) diag.Excerpt {
	const before, length = 60, 140
	if len(text) <= length && utf8.ValidString(text) {
		// The copy keeps a diagnostic from holding on to the whole file.
		return diag.Excerpt{Text: strings.Clone(text), Start: start, Width: max(width, 1)}
	}
	line := []rune(text)
	if len(line) > length && start > before {
		line = append([]rune("…"), line[start-before:]...)
		start = before + 1
	}
	if len(line) > length {
		line = append(line[:length:length], '…')
	}
	return diag.Excerpt{Text: string(line), Start: start, Width: max(min(width, len(line)-start), 1)}
}
