package tree

import (
	"fmt"
	"math"
	"strings"

	"github.com/componentconfig/componentconfig/internal/lazy"
)

// refuseCrowded refuses YAML that may hold far more values than the limit. go-yaml builds a whole document before
// its values can be counted, so this judges by the marks that can start one. Marks in a block scalar are left out.
// Those in other strings and in comments can't be told from real ones without parsing, so they count.
func refuseCrowded(source *Source, budget *Budget) *Fault {
	// The guess is only there to save memory. A limit below the default is enforced later, when values are counted.
	values := min(max(budget.limits.Values, DefaultValues), math.MaxInt/2)
	mostMarks := values + values/4
	if len(source.Text) <= mostMarks || countMarks(source.Text) <= mostMarks {
		return nil
	}
	outline := withoutBlockText(source)
	if countMarks(outline) <= mostMarks && kubernetesError(outline, math.MaxInt) == nil {
		return nil
	}
	const message = "the file seems to hold more than the limit of %d values, by its commas, colons, dashes and brackets"
	return budget.refuse(fileStart, fmt.Sprintf(message, budget.limits.Values))
}

// countMarks counts the characters that can start a value, a document, an anchor or a comment.
// go-yaml keeps at most two nodes for each.
func countMarks(text string) int {
	count := 0
	for i := range len(text) {
		if isMark(text, i) {
			count++
		}
	}
	return count
}

func isMark(text string, i int) bool {
	next := byte('\n')
	if i+1 < len(text) {
		next = text[i+1]
	}
	switch text[i] {
	case ',', '?', '#', '&', '*':
		return true
	case '[', '{':
		return next != ']' && next != '}'
	case '-':
		return mayBeBlank(next)
	case ':':
		// Between brackets a colon needs no space after it, unless it is part of a word, as in a URL or a time.
		inWord := i > 0 && isAlphanumeric(text[i-1])
		return mayBeBlank(next) || !inWord
	}
	return false
}

// mayBeBlank reports whether a byte can start a space, a tab or one of YAML's line breaks, three of which aren't ASCII.
func mayBeBlank(c byte) bool { return c <= ' ' || c == "\u0085"[0] || c == "\u2028"[0] }

// blockHeader matches a line that seems to open a block scalar.
var blockHeader = lazy.Regexp(`^[^#]*[:-] +([&!]\S* +)*[|>][-+1-9]{0,2}\s*(#.*)?$`)

// onlyInBlock is a line that is a syntax error anywhere but in a block scalar. In double quotes it has
// an unknown escape. In single quotes, and outside of quotes, it starts a token with a reserved character.
const onlyInBlock = `\q' @: @`

// withoutBlockText returns the text with onlyInBlock in place of each run of lines that seems to be the
// content of a block scalar. If the result parses, they all were.
func withoutBlockText(source *Source) string {
	var out strings.Builder
	copied := 0
	for line := int32(1); line < source.Lines(); line++ {
		header := source.Line(line)
		if !strings.ContainsAny(header, "|>") || !blockHeader().MatchString(header) {
			continue
		}
		indent, end := linesUnder(source, line)
		if indent == 0 {
			continue
		}
		out.WriteString(source.Text[copied:source.LineStart(line+1)])
		out.WriteString(strings.Repeat(" ", indent) + onlyInBlock + "\n")
		copied = source.LineStart(end)
		line = end - 1
	}
	out.WriteString(source.Text[copied:])
	return out.String()
}

// linesUnder finds the lines that are indented under a header. It returns the indentation of the first of them, or 0
// if there are none, and the number of the next line that is indented less than that.
func linesUnder(source *Source, header int32) (indent int, end int32) {
	outer := indentOf(source.Line(header))
	for end = header + 1; end <= source.Lines(); end++ {
		text := source.Line(end)
		spaces := indentOf(text)
		switch {
		case spaces == len(text):
			continue
		case spaces <= outer || spaces < indent:
			return indent, end
		case indent == 0:
			indent = spaces
		}
	}
	return indent, end
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
