package describe

import (
	"strings"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/lazy"
	"github.com/componentconfig/componentconfig/internal/suggest"
)

// Markdown returns the description and a list of the facts. Nothing in an author's text becomes markup, but `code`.
func (e Entry) Markdown() string {
	var blocks []string
	for line := range strings.Lines(e.Description) {
		if line := strings.TrimSpace(line); line != "" {
			blocks = append(blocks, MarkdownLine(line))
		}
	}
	var items []string
	for _, fact := range e.Facts() {
		values := suggest.Join(each(fact.Values, MarkdownCode), fact.Conjunction)
		items = append(items, "- "+fact.Label+": "+markdownText(fact.Text)+values)
	}
	if items != nil {
		blocks = append(blocks, strings.Join(items, "\n"))
	}
	return strings.Join(blocks, "\n\n")
}

var (
	backticks = lazy.Regexp("`+")
	// markup matches what has a meaning anywhere in a line, and blockStart what has one at its start.
	markup     = lazy.Regexp(`[\\*_\[\]<&|~$]`)
	blockStart = lazy.Regexp(`^(\d*)([-+=#>.)])`)
)

// MarkdownLine returns a text as a paragraph.
func MarkdownLine(text string) string {
	return blockStart().ReplaceAllString(markdownText(text), `$1\$2`)
}

// markdownText escapes a text for a place within a line. Its code spans stay, unless it has other backticks too.
func markdownText(text string) string {
	text = diag.Printable(text)
	pieces := strings.Split(text, "`")
	hasPlainSpans := len(pieces)%2 == 1 && !strings.Contains(text, "``")
	for i, piece := range pieces {
		isCode := hasPlainSpans && i%2 == 1
		if !isCode {
			pieces[i] = markup().ReplaceAllString(piece, `\$0`)
		}
	}
	if hasPlainSpans {
		return strings.Join(pieces, "`")
	}
	return strings.Join(pieces, "\\`")
}

// MarkdownCode returns any text as a code span on one line.
func MarkdownCode(text string) string {
	text = diag.Printable(text)
	fence := "`"
	for _, run := range backticks().FindAllString(text, -1) {
		if len(run) >= len(fence) {
			fence = run + "`"
		}
	}
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}
