package diag

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printer writes diagnostics for people to read. The zero value writes plain text.
type Printer struct {
	// Color adds ANSI colours.
	Color bool
}

// Print writes each diagnostic with its excerpt and hint, up to [MaxShown] for a file.
func (p Printer) Print(w io.Writer, list List) error {
	out := bufio.NewWriter(w)
	for len(list) > 0 {
		file := list[0].Position.Source()
		inFile := 1
		for inFile < len(list) && list[inFile].Position.Source() == file {
			inFile++
		}
		shown, hidden := list[:inFile].shown()
		for _, d := range shown {
			p.print(out, d)
		}
		if hidden > 0 {
			fmt.Fprintf(out, "%s: %d more not shown\n", Printable(file), hidden)
		}
		list = list[inFile:]
	}
	return out.Flush()
}

// PrintError writes the diagnostics that an error holds, or else its text.
func (p Printer) PrintError(w io.Writer, err error) {
	var list List
	if errors.As(err, &list) {
		_ = p.Print(w, list) // there is nowhere left to report that
		return
	}
	for line := range strings.SplitSeq(err.Error(), "\n") {
		fmt.Fprintln(w, p.paint(red, "error:"), Printable(line))
	}
}

const (
	bold   = "1"
	faint  = "2"
	red    = "1;31"
	yellow = "1;33"
)

func (p Printer) print(w *bufio.Writer, d Diagnostic) {
	color := yellow
	if d.Severity == Error {
		color = red
	}
	fmt.Fprintf(w, "%s %s %s %s\n",
		p.paint(bold, Printable(d.Position.String())+":"), p.paint(color, string(d.Severity)+":"),
		Printable(d.Message), p.paint(faint, "["+string(d.Code)+"]"))

	if d.Excerpt.Text != "" {
		p.printExcerpt(w, d.Position.Line, d.Excerpt, color)
	}
	for _, r := range d.Related {
		fmt.Fprintf(w, "  %s\n", Printable(r.Position.String()+": "+r.Message))
	}
	if d.Hint != "" {
		fmt.Fprintf(w, "  %s\n", Printable(d.Hint))
	}
}

// printExcerpt writes a line of a file, and under it a marker for the faulty part.
func (p Printer) printExcerpt(w *bufio.Writer, line int, excerpt Excerpt, color string) {
	text := []rune(excerpt.Text)
	start := min(max(excerpt.Start, 0), len(text))
	end := min(start+max(excerpt.Width, 0), len(text))

	// Escapes widen the text, so the marker is measured after escaping.
	indent := utf8.RuneCountInString(Printable(string(text[:start])))
	width := max(utf8.RuneCountInString(Printable(string(text[start:end]))), 1)
	marker := strings.Repeat(" ", indent) + p.paint(color, strings.Repeat("^", width))

	number := strconv.Itoa(line)
	fmt.Fprintf(w, "  %s %s\n", p.paint(faint, number+" |"), Printable(excerpt.Text))
	fmt.Fprintf(w, "  %s %s\n", p.paint(faint, strings.Repeat(" ", len(number))+" |"), marker)
}

func (p Printer) paint(style, text string) string {
	if !p.Color {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

// Printable makes text safe to show on one line of a terminal or a CI log.
// Control codes, invisible characters and the markers of GitHub workflow
// commands become Go escapes.
func Printable(text string) string {
	var b strings.Builder
	b.Grow(len(text))
	for i, r := range text {
		switch {
		case r == ':' && strings.HasPrefix(text[i:], "::") && strings.TrimLeft(text[:i], " ") == "",
			r == '[' && strings.HasSuffix(text[:i], "##"),
			r == utf8.RuneError && !strings.HasPrefix(text[i:], string(utf8.RuneError)):
			fmt.Fprintf(&b, `\x%02x`, text[i])
		case unicode.IsPrint(r):
			b.WriteRune(r)
		default:
			quoted := strconv.QuoteRune(r)
			b.WriteString(quoted[1 : len(quoted)-1])
		}
	}
	return b.String()
}
