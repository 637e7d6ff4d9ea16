package tree

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/lazy"
)

// slip is a common mistake that shows on one line.
type slip struct {
	// pattern's first group is where the mistake is.
	pattern       func() *regexp.Regexp
	message, hint string
	onlyYAML      bool
	inCharacter   bool
}

const quoteNotClosed = "a quote is not closed on its line"

var (
	slashComment = slip{
		pattern: lazy.Regexp(`^\s*(//|/\*)`),
		message: "neither YAML nor JSON has comments of this form",
		hint:    `remove it; in YAML a comment starts with "#"`,
	}
	// A template inside quotes or a comment is harmless to the parser, so the pattern skips those.
	unrenderedTemplate = slip{
		pattern: lazy.Regexp(`^[^"'#]*?(?:"[^"]*"[^"'#]*?)*?(` + templateOpeners + `)`),
		message: "the file is a template that was not rendered",
		hint:    "check the rendered file; if the braces are meant as text, put the value in quotes",
	}
	templateDirective = slip{
		pattern: lazy.Regexp(`^\s*(` + templateOpeners + `)`),
		message: unrenderedTemplate.message,
		hint:    unrenderedTemplate.hint,
	}
	openQuote = slip{
		pattern: lazy.Regexp(`^[^"'#]*(?::|-|^)\s*("(?:[^"\\]|\\.)*|'(?:[^']|'')*)$`),
		message: quoteNotClosed,
	}
)

// nearbySlips are looked for, in this order, close to where a parser failed.
var nearbySlips = []slip{
	{
		pattern: lazy.Regexp(`^(<{7}|={7}|>{7})`),
		message: "the file holds the markers of a merge conflict",
		hint:    "resolve the conflict",
	},
	{
		pattern: lazy.Regexp("^(```)"),
		message: "the file holds a Markdown code fence",
		hint:    "remove the lines of backticks",
	},
	slashComment,
	unrenderedTemplate,
	{
		pattern:     lazy.Regexp(`^[ -]*(\t)`),
		message:     "a tab is used for indentation",
		hint:        "YAML is indented with spaces",
		onlyYAML:    true,
		inCharacter: true,
	},
	{
		pattern:     oddSpace,
		message:     "a non-breaking or invisible space stands where YAML and JSON take only an ordinary one",
		hint:        "retype it",
		inCharacter: true,
	},
	{
		pattern:     curlyQuote,
		message:     "curly quotes don't quote",
		hint:        "use straight quotes",
		inCharacter: true,
	},
}

// on returns the slip as a fault if a line has it, and otherwise nil.
func (p slip) on(s *Source, line int32) *Fault {
	const longest = 64 << 10 // no person made a slip on a longer line
	text := s.Line(line)
	suitsFormat := !p.onlyYAML || !s.JSON
	if text == "" || len(text) > longest || !suitsFormat {
		return nil
	}
	match := p.pattern().FindStringSubmatchIndex(text)
	if match == nil {
		return nil
	}
	fault := syntaxFault(s.PointAt(s.LineStart(line)+match[2]), p.message, p.hint)
	fault.InCharacter = p.inCharacter
	return fault
}

// likelyCause looks around the lines that a parser named for what people commonly get wrong, or returns nil.
func likelyCause(s *Source, began, noticed int32) *Fault {
	// A comment at the top makes JSON pass for YAML, which then fails further down.
	if fault := slashComment.on(s, 1); fault != nil {
		return fault
	}
	lines := []int32{began, noticed}
	if !s.JSON {
		// YAML's parser often notices a fault a line or more late.
		lines = append(lines, filledLineBefore(s, began))
	}
	for _, line := range lines {
		for _, candidate := range nearbySlips {
			if fault := candidate.on(s, line); fault != nil {
				return fault
			}
		}
	}
	if s.JSON {
		return nil
	}
	return distantCause(s, began, noticed)
}

func filledLineBefore(s *Source, line int32) int32 {
	line--
	for line > 1 && strings.TrimSpace(s.Line(line)) == "" {
		line--
	}
	return line
}

// distantCause searches upwards for the slips that YAML's parser may notice any number of lines later.
func distantCause(s *Source, began, noticed int32) *Fault {
	// A quote left open runs on to the next quote, where the parser then gives up.
	gaveUpAtQuote := strings.ContainsAny(s.Line(noticed), `"'`)
	for line := noticed; line >= 1; line-- {
		if fault := templateDirective.on(s, line); fault != nil {
			return fault
		}
		closesEarlierQuote := line == noticed && began < noticed
		mayHaveOpenQuote := line >= began || gaveUpAtQuote
		if closesEarlierQuote || !mayHaveOpenQuote {
			continue
		}
		if fault := openQuote.on(s, line); fault != nil {
			return fault
		}
	}
	return nil
}

// badCharacter finds the first character that YAML's reader refuses, for which it gives no line.
func badCharacter(s *Source) *Fault {
	faultAt := func(offset int, message, hint string) *Fault {
		return &Fault{Code: diag.Syntax, At: s.PointAt(offset), Message: message, Hint: hint, InCharacter: true}
	}
	for offset, r := range s.Text {
		switch {
		case r == 0:
			const hint = "it is binary, or UTF-16 without a byte order mark; save it as UTF-8"
			return faultAt(offset, "the file holds a NUL byte", hint)
		case r == utf8.RuneError && !strings.HasPrefix(s.Text[offset:], string(r)):
			return faultAt(offset, "the text is not valid UTF-8", "save the file as UTF-8")
		case isForbiddenInYAML(r):
			return faultAt(offset, fmt.Sprintf("the control character %U is not allowed", r), "remove it")
		}
	}
	return nil
}

func isForbiddenInYAML(r rune) bool {
	switch r {
	case '\t', '\n', '\r', '\u0085':
		return false
	case 0xfffe, 0xffff:
		return true
	}
	return unicode.IsControl(r)
}
