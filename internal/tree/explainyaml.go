package tree

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/componentconfig/componentconfig/internal/lazy"
)

const quoteIfText = "put it in quotes if it is text"

// problem is go-yaml's own words for a syntax error.
type problem string

func (p problem) mentions(phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(string(p), phrase) })
}

var yamlError = lazy.Regexp(`(?s)^yaml: (?:line (\d+): )?(.*)$`)

// countedFromZero are the phrases of go-yaml's parser, which counts lines from 0. Its scanner counts from 1.
var countedFromZero = []string{
	"expected key", "expected node content", "expected '-'", "expected ','", "expected <",
	"undefined tag", "found duplicate", "incompatible YAML",
}

// splitError returns the line and the words of a go-yaml error.
func splitError(err error) (int32, problem) {
	match := yamlError().FindStringSubmatch(err.Error())
	if match == nil {
		return 1, "the text can't be parsed"
	}
	line, _ := strconv.ParseInt(match[1], 10, 32) // absent for the first line
	words := problem(match[2])
	if words.mentions(countedFromZero...) {
		line++
	}
	return max(int32(line), 1), words
}

// explainYAML turns the parsers' errors into a cause. v3 names the line where the broken
// construct began, and v2, whose error may be nil, the line where the parser noticed it.
func explainYAML(s *Source, budget *Budget, v3, v2 error) *Fault {
	began, words := splitError(v3)
	noticed := began
	if v2 != nil {
		noticed, words = splitError(v2)
	}
	// The parsers have a bound on nesting too, far past any limit of ours.
	if words.mentions("exceeded max depth") {
		return budget.tooDeep(Point{Line: noticed, Column: 1})
	}
	if fault := badCharacter(s); fault != nil {
		return fault
	}
	if words.mentions("unknown anchor") {
		anchor := strings.Split(string(words), "'")[1]
		at := s.PointAt(strings.Index(s.Text, "*"+anchor))
		return syntaxFault(at, `a value that starts with "*" is an alias, and this one has no anchor`, quoteIfText)
	}

	for noticed > 1 && strings.TrimLeft(s.Line(noticed), " ") == "" {
		noticed--
	}
	fault := reword(s, words, min(began, noticed), noticed)
	if cause := likelyCause(s, fault.At.Line, noticed); cause != nil {
		return cause
	}
	return fault
}

// reword says what go-yaml's words mean, at the start of the line that is to blame.
func reword(s *Source, words problem, began, noticed int32) *Fault {
	line := noticed
	message := string(words)
	hint := ""
	switch {
	case words.mentions("could not find expected ':'"):
		line = began
		message = `this line is not a "key: value" pair`
		hint = "a key needs a colon and a space after it"
	case words.mentions("expected ','"):
		line = openingLine(s, began, noticed)
		closer := "]"
		if words.mentions("'}'") {
			closer = "}"
		}
		message = fmt.Sprintf("what opens here lacks a comma or its closing %q by line %d", closer, noticed)
	case words.mentions("end of stream", "document indicator"):
		line = began
		message = "a quote is never closed"
	case words.mentions("mapping values are not allowed"):
		message = "a key can't start here"
		hint = `check this line's indentation and that the line above has its ": ", or put a value that holds ": " in quotes`
	case words.mentions("expected key", "expected '-'", "expected <document start>"):
		message = "this line doesn't fit the lines above it"
		hint = "check its indentation, and that nothing follows a closing quote or bracket"
	case words.mentions("cannot start any token", "expected alphabetic or numeric"):
		message = "a value here starts with a character that YAML reserves"
		hint = "put the value in quotes"
	case words.mentions("incompatible YAML"):
		message = "the %YAML line names a version other than 1.1, the only one that Kubernetes reads"
		hint = "remove the line"
	case words.mentions("escape", "hexdecimal"):
		message = "a backslash in double quotes starts an escape, and this one is unknown"
		hint = "use single quotes, or double the backslash"
	}
	column := int32(indentOf(s.Line(line))) + 1
	return syntaxFault(Point{Line: line, Column: column}, message, hint)
}

// openingLine returns the line of the bracket that isn't closed. v3 names
// that line, unless it is the first of the file: then v3 names a later one.
func openingLine(s *Source, began, noticed int32) int32 {
	for line := began; line >= 1; line-- {
		if strings.ContainsAny(s.Line(line), "[{") {
			return line
		}
	}
	return noticed
}
