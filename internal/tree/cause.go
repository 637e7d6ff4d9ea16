package tree

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/componentconfig/componentconfig/diag"
)

var (
	template = regexp.MustCompile(`\{\{|\{%|%\{|\$\{|<%`)
	// A template inside quotes or a comment is harmless to the parser.
	bareTemplate = regexp.MustCompile(`^[^"'#]*?(?:"[^"]*"[^"'#]*?)*?(\{\{|\{%|%\{|\$\{|<%)`)
	directive    = regexp.MustCompile(`^\s*(\{\{|\{%|%\{|\$\{|<%)`)
	leadingTab   = regexp.MustCompile(`^[ -]*(\t)`)
	oddSpace     = regexp.MustCompile(`^[^#]*?([\x{a0}\x{2000}-\x{200b}\x{202f}\x{3000}\x{feff}])`)
	curlyQuote   = regexp.MustCompile(`^[^#]*?([“”‘’„])`)
	openQuote    = regexp.MustCompile(`^[^"'#]*(?::|-|^)\s*("(?:[^"\\]|\\.)*|'(?:[^']|'')*)$`)
	conflict     = regexp.MustCompile(`^(<{7}|={7}|>{7})`)
	codeFence    = regexp.MustCompile("^(```)")
	slashComment = regexp.MustCompile(`^\s*(//|/\*)`)
)

// Oddity names what is probably unintended in a key or a value, or returns "".
func Oddity(text string) string {
	switch {
	case !strings.ContainsFunc(text, func(r rune) bool { return r == '{' || r == '<' || r >= utf8.RuneSelf }):
	case template.MatchString(text):
		return "it holds a template or a variable that was never filled in"
	case curlyQuote.MatchString(text):
		return "it holds curly quotes, which are ordinary characters; use straight ones or none"
	case oddSpace.MatchString(text):
		return "it holds a non-breaking or invisible space; retype it with ordinary spaces"
	}
	return ""
}

// Plainly returns text without the curly quotes and odd spaces that Oddity finds.
func Plainly(text string) string {
	return strings.TrimSpace(strings.Trim(strings.TrimSpace(text), "“”‘’„\u200b\ufeff"))
}

func faultOn(s *Source, line int32, pattern *regexp.Regexp, message, hint string) *Fault {
	const longest = 64 << 10 // no person made a slip on a longer line
	if len(s.Line(line)) > longest {
		return nil
	}
	match := pattern.FindStringSubmatchIndex(s.Line(line))
	if match == nil {
		return nil
	}
	return &Fault{Code: diag.Syntax, At: s.pointAt(s.LineStart(line) + match[2]), Message: message, Hint: hint}
}

const (
	slashMessage    = "neither YAML nor JSON has comments of this form"
	slashHint       = `remove it; in YAML a comment starts with "#"`
	templateMessage = "the file is a template that was not rendered"
	templateHint    = "check the rendered file; if the braces are meant as text, put the value in quotes"
)

func templateOn(s *Source, line int32) *Fault {
	return faultOn(s, line, bareTemplate, templateMessage, templateHint)
}

// likelyCause looks around the lines that a parser named for what people
// commonly get wrong. A parser often notices a fault a line or more late.
func likelyCause(s *Source, began, noticed int32) *Fault {
	previous := began - 1
	for previous > 1 && strings.TrimSpace(s.Line(previous)) == "" {
		previous--
	}
	// A comment at the top makes JSON pass for YAML, which then fails further down.
	if fault := faultOn(s, 1, slashComment, slashMessage, slashHint); fault != nil {
		return fault
	}
	for _, line := range []int32{began, noticed, previous} {
		if s.JSON && line == previous {
			break
		}
		for _, fault := range []*Fault{
			faultOn(s, line, conflict, "the file holds the markers of a merge conflict", "resolve the conflict"),
			faultOn(s, line, codeFence, "the file holds a Markdown code fence", "remove the lines of backticks"),
			faultOn(s, line, slashComment, slashMessage, slashHint),
			templateOn(s, line),
			faultOn(s, line, leadingTab, "a tab is used for indentation", "YAML is indented with spaces"),
			faultOn(s, line, oddSpace, "a non-breaking or invisible space stands where YAML and JSON take only an ordinary one", "retype it"),
			faultOn(s, line, curlyQuote, "curly quotes don't quote", "use straight quotes"),
		} {
			if fault != nil && (!s.JSON || s.Text[s.Offset(fault.At)] != '\t') {
				return fault
			}
		}
	}
	for line := noticed; line >= 1 && !s.JSON; line-- {
		if fault := faultOn(s, line, directive, templateMessage, templateHint); fault != nil {
			return fault
		}
		// A quote left open runs to the next one, where the parser then gives up.
		if line == noticed && began < noticed || !strings.ContainsAny(s.Line(noticed), `"'`) && line < began {
			continue
		}
		if fault := faultOn(s, line, openQuote, "a quote is not closed on its line", ""); fault != nil {
			return fault
		}
	}
	return nil
}
