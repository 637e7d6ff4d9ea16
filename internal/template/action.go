// Package template reads a file that a program will fill in later, without rendering it. It knows only how
// the actions of the common languages start and end: Go's, Jinja's, Terraform's, ytt's, ERB's and a shell's.
package template

import (
	"strings"

	"github.com/componentconfig/componentconfig/internal/lazy"
)

// effect is what an action does to the text around it.
type effect uint8

const (
	// writes puts text in the action's place.
	writes = effect(iota)
	// opens starts a part that may be left out or repeated, branches starts its alternative, and closes ends it.
	opens
	branches
	closes
	// isSilent does none of these, as a comment or an assignment.
	isSilent
)

// action is one stretch of a template's own language.
type action struct {
	start, end int
	effect     effect
}

// delimiters mark an action. Longer openers come before those that they start with.
var delimiters = []struct {
	open, close string
	// isStatement says that the action writes nothing unless its first word says so.
	isStatement bool
	spansLines  bool
}{
	{open: "${{", close: "}}"},
	{open: "{{{", close: "}}}"},
	{open: "{{", close: "}}", spansLines: true},
	{open: "{%", close: "%}", isStatement: true, spansLines: true},
	{open: "{#", close: "#}", isStatement: true, spansLines: true},
	{open: "${", close: "}"},
	{open: "$(", close: ")"},
	{open: "%{", close: "}", isStatement: true},
	{open: "#{", close: "}#"},
	{open: "#%", close: "%#", isStatement: true},
	{open: "#@", close: "\n"},
	{open: "<%=", close: "%>"},
	{open: "<%", close: "%>", isStatement: true, spansLines: true},
}

// reservedMarker matches the placeholders that start with a character which YAML reserves: printf's verbs, %NAME% and @NAME@.
var reservedMarker = lazy.Regexp(`^(%(\[\d+\])?[sdvqt]\b|%[A-Z][A-Z0-9_]+%|@@?[A-Za-z_]\w*@@?)`)

// longestAction bounds the search for an action's end, so that a text full of openers stays cheap.
const longestAction = 2000

// find returns a text's actions in order.
func find(text string) []action {
	var actions []action
	for at := 0; at < len(text); {
		next := strings.IndexAny(text[at:], "{$%#<@")
		if next < 0 {
			break
		}
		found, ok := actionAt(text, at+next)
		if !ok {
			at += next + 1
			continue
		}
		actions = append(actions, found)
		at = found.end
	}
	return actions
}

func actionAt(text string, start int) (action, bool) {
	rest := text[start:min(start+longestAction, len(text))]
	startsWord := start == 0 || text[start-1] == ' ' || text[start-1] == '\n'
	if startsWord && (rest[0] == '%' || rest[0] == '@') {
		if word := reservedMarker().FindString(rest); word != "" {
			return action{start: start, end: start + len(word), effect: writes}, true
		}
	}
	for _, d := range delimiters {
		body, ok := strings.CutPrefix(rest, d.open)
		if !ok {
			continue
		}
		if !d.spansLines {
			body, _, _ = strings.Cut(body, "\n")
			body = strings.TrimSuffix(body, "\r")
		}
		if d.close == "\n" {
			// ytt's annotations, such as #@overlay/match, have no space and write nothing.
			isAnnotation := !strings.HasPrefix(body, " ")
			return action{start: start, end: start + len(d.open) + len(body), effect: effectOf(body, isAnnotation)}, true
		}
		if length := bodyLength(body, d.close); length >= 0 {
			isComment := d.open == "{#"
			end := start + len(d.open) + length + len(d.close)
			if isComment {
				return action{start: start, end: end, effect: isSilent}, true
			}
			if d.open == "${" || d.open == "$(" {
				// These have no statements, so ${#list[@]} and $(/bin/date) are values too.
				return action{start: start, end: end, effect: writes}, true
			}
			return action{start: start, end: end, effect: effectOf(body[:length], d.isStatement)}, true
		}
	}
	return action{}, false
}

// bodyLength returns where an action's closer is, or -1. A single bracket may have pairs of its own kind inside.
func bodyLength(body, closer string) int {
	opener, isBracket := map[string]byte{"}": '{', ")": '('}[closer]
	if !isBracket {
		return strings.Index(body, closer)
	}
	depth := 0
	for i := range len(body) {
		switch {
		case body[i] == opener:
			depth++
		case body[i] == closer[0] && depth == 0:
			return i
		case body[i] == closer[0]:
			depth--
		}
	}
	return -1
}

func effectOf(body string, isStatement bool) effect {
	body = strings.Trim(body, "-~+ \t\r\n")
	word := body
	if end := strings.IndexAny(body, " \t\r\n(:"); end >= 0 {
		word = body[:end]
	}
	switch word {
	case "if", "range", "with", "for", "define", "block", "unless", "macro", "raw", "def":
		return opens
	case "else", "elif", "elsif":
		return branches
	case "end", "endif", "endfor", "endwith", "endblock", "endmacro", "endraw":
		return closes
	case "include":
		return writes
	}
	switch {
	case strings.HasPrefix(word, "/*") || strings.HasPrefix(word, "$") && strings.Contains(body, "= ") || isStatement:
		return isSilent
	case strings.HasPrefix(word, "#"): // Handlebars
		return opens
	case strings.HasPrefix(word, "/"):
		return closes
	}
	return writes
}

// marker matches what stands for a value in tools that only replace words, and what SOPS leaves of one.
var marker = lazy.Regexp(`\$[A-Z_][A-Z0-9_]+|@@\w+@@|__[A-Z][A-Z0-9_]*__|%[A-Z][A-Z0-9_]{2,}%|` +
	`\(\( ?[\w.-]+ ?\)\)|\[\[ ?\.[\w.]+ ?\]\]|<[A-Za-z][\w .:/-]*>|^ENC\[AES256_GCM,`)

// reference matches what a tool such as "op inject" or vals replaces with a secret from a store.
var reference = lazy.Regexp(`^(op|ak|ref\+\w+)://`)

// IsIn reports whether a key or a value has a part that is filled in later, or is encrypted.
func IsIn(text string) bool {
	if strings.Contains(text, "://") && reference().MatchString(text) {
		return true
	}
	if !strings.ContainsAny(text, "{$%#<@_([") {
		return false
	}
	// What this program prints in place of a secret must never pass for a value.
	return len(find(text)) > 0 || marker().MatchString(strings.ReplaceAll(text, "<redacted>", ""))
}

// HasActions reports whether a text has any action of a template's language.
func HasActions(text string) bool { return len(find(text)) > 0 }

// shellVariable matches what a shell, systemd or a Pod would expand.
var shellVariable = lazy.Regexp(`^\$[{(]\w+[})]$`)

// Blank returns a text of the same length in which no action has quotes or spaces, so that it can be split into
// words. An action that writes becomes underscores, and any other spaces. ${NAME} and $(NAME) stay.
func Blank(text string) string {
	actions := find(text)
	if len(actions) == 0 {
		return text
	}
	out := []byte(text)
	for _, a := range actions {
		if shellVariable().MatchString(text[a.start:a.end]) {
			continue
		}
		for i := a.start; i < a.end; i++ {
			switch {
			case a.effect == writes:
				out[i] = '_'
			case out[i] != '\n':
				out[i] = ' '
			}
		}
	}
	return string(out)
}

// NamedSo reports whether a file's name says that it is a template. The name has forward slashes.
func NamedSo(name string) bool {
	return templateName().MatchString(name)
}

var templateName = lazy.Regexp(
	`(?i)\.(j2|jinja2?|tpl|tmpl|tftpl|template|gotmpl|erb)(\.(ya?ml|json|conf))?$|(^|/)templates/`)
