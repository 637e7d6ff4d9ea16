package tree

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	yamlv2 "go.yaml.in/yaml/v2"

	"github.com/componentconfig/componentconfig/diag"
)

// kubernetesError returns what Kubernetes' parser says of the syntax of the first few documents.
func kubernetesError(text []byte, documents int) error {
	decoder := yamlv2.NewDecoder(bytes.NewReader(text))
	for range documents {
		if err := decoder.Decode(new(unread)); err != nil && !errors.Is(err, io.EOF) {
			return err
		}
	}
	return nil
}

// unread is a document that is parsed and not decoded.
type unread struct{}

func (*unread) UnmarshalYAML(func(any) error) error { return nil }

var parserMessage = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)$`)

// splitError returns the line and the words of a go-yaml error.
func splitError(err error) (line int32, problem string) {
	match := parserMessage.FindStringSubmatch(err.Error())
	if match == nil {
		return 1, "the text can't be parsed"
	}
	n, _ := strconv.ParseInt(match[1], 10, 32) // absent for the first line
	// go-yaml's parser counts lines from 0, where its scanner counts from 1.
	for _, fromParser := range []string{"expected key", "expected node content", "expected '-'", "expected ','", "expected <", "undefined tag", "found duplicate", "incompatible YAML"} {
		if strings.Contains(match[2], fromParser) {
			return int32(n) + 1, match[2]
		}
	}
	return max(int32(n), 1), match[2]
}

// explainYAML turns the parsers' errors into a cause. v3 names the line where
// the broken construct began, and v2 the line where the parser gave up.
func explainYAML(s *Source, v3, v2 error) *Fault {
	began, problem := splitError(v3)
	line := began
	if v2 != nil {
		line, problem = splitError(v2)
	}
	if strings.Contains(problem, "exceeded max depth") {
		return tooLarge(Point{line, 1}, parserTooDeep)
	}
	if fault := badCharacter(s); fault != nil {
		return fault
	}
	for line > 1 && strings.TrimLeft(s.Line(line), " ") == "" {
		line--
	}
	began = min(began, line)

	fault := &Fault{Code: diag.Syntax, Message: problem}
	has := func(words string) bool { return strings.Contains(problem, words) }
	noticed := line
	switch {
	case has("unknown anchor"):
		name := strings.Split(problem, "'")[1]
		fault.At = s.pointAt(max(strings.Index(s.Text, "*"+name), 0))
		fault.Message, fault.Hint = `a value that starts with "*" is an alias, and this one has no anchor`, "put it in quotes if it is text"
		return fault
	case has("could not find expected ':'"):
		line = began
		fault.Message, fault.Hint = `this line is not a "key: value" pair`, "a key needs a colon and a space after it"
	case has("expected ','"):
		line = openingLine(s, began, line)
		closer := problem[len(problem)-2:][:1]
		fault.Message = fmt.Sprintf("what opens here lacks a comma or its closing %q by line %d", closer, noticed)
	case has("end of stream"), has("document indicator"):
		line = began
		fault.Message = "a quote is never closed"
	case has("mapping values are not allowed"):
		fault.Message = "a key can't start here"
		fault.Hint = `check this line's indentation and that the line above has its ": ", or put a value that holds ": " in quotes`
	case has("expected key"), has("expected '-'"), has("expected <document start>"):
		fault.Message, fault.Hint = "this line doesn't fit the lines above it", "check its indentation, and that nothing follows a closing quote or bracket"
	case has("cannot start any token"), has("expected alphabetic or numeric"):
		fault.Message, fault.Hint = "a value here starts with a character that YAML reserves", "put the value in quotes"
	case has("escape"), has("hexdecimal"):
		fault.Message, fault.Hint = "a backslash in double quotes starts an escape, and this one is unknown", "use single quotes, or double the backslash"
	}
	if cause := likelyCause(s, line, noticed); cause != nil {
		return cause
	}
	text := s.Line(line)
	fault.At = Point{line, int32(len(text)-len(strings.TrimLeft(text, " "))) + 1}
	return fault
}

// openingLine corrects v3, which falls back on the later line when a bracket opens on the first.
func openingLine(s *Source, began, noticed int32) int32 {
	for line := began; line >= 1; line-- {
		if strings.ContainsAny(s.Line(line), "[{") {
			return line
		}
	}
	return noticed
}

func explainJSON(s *Source, offset int) *Fault {
	before := strings.TrimRight(s.Text[:offset], " \t\r\n")
	after := strings.TrimLeft(s.Text[offset:], " \t\r\n")
	fault := &Fault{Code: diag.Syntax, At: s.pointAt(len(s.Text) - len(after))}
	closes := func(text string) bool {
		text = strings.TrimLeft(text, " \t\r\n")
		return strings.HasPrefix(text, "}") || strings.HasPrefix(text, "]")
	}
	switch {
	case after == "":
		fault.At, fault.Message = s.pointAt(max(len(before)-1, 0)), "the file ends before its JSON does"
		fault.Hint = "a closing brace, bracket or quote is missing"
		return fault
	case after[0] == ',' && closes(after[1:]), strings.HasSuffix(before, ",") && closes(after):
		if after[0] != ',' {
			fault.At = s.pointAt(len(before) - 1)
		}
		fault.Message, fault.Hint = "JSON allows no comma after the last item", "remove it"
		return fault
	case after[0] == '#', strings.HasPrefix(after, "//"), strings.HasPrefix(after, "/*"):
		fault.Message, fault.Hint = "JSON has no comments", "remove it, or write the file as YAML"
		return fault
	case s.Text[offset] == '\n' || s.Text[offset] == '\r':
		fault.At, fault.Message = s.pointAt(offset), "a quote is not closed on its line"
	case after[0] == '"':
		fault.Message = "a comma or a colon is missing before this"
	default:
		fault.Message = "this is not valid JSON"
		fault.Hint = `a file that starts with "{" is read as JSON, where keys and strings need double quotes`
	}
	if cause := badCharacter(s); cause != nil && cause.At.Line <= fault.At.Line {
		return cause
	}
	if cause := likelyCause(s, fault.At.Line, fault.At.Line); cause != nil {
		return cause
	}
	return fault
}

// badCharacter finds what YAML's reader refuses, for which it gives no line.
func badCharacter(s *Source) *Fault {
	for i, r := range s.Text {
		fault := Fault{Code: diag.Syntax}
		switch {
		case r == 0:
			fault.Message, fault.Hint = "the file holds a NUL byte", "it is binary, or UTF-16 without a byte order mark; save it as UTF-8"
		case r == utf8.RuneError && !strings.HasPrefix(s.Text[i:], string(r)):
			fault.Message, fault.Hint = "the text is not valid UTF-8", "save the file as UTF-8"
		case r < ' ' && r != '\t' && r != '\n' && r != '\r', 0x7f <= r && r < 0xa0 && r != 0x85, r == 0xfffe, r == 0xffff:
			fault.Message, fault.Hint = fmt.Sprintf("the control character %U is not allowed", r), "remove it"
		default:
			continue
		}
		fault.At = s.pointAt(i)
		return &fault
	}
	return nil
}

const parserTooDeep = "values nest deeper than the parser allows"
