package template

import (
	"strings"

	"github.com/componentconfig/componentconfig/internal/tree"
)

// An action's quotes, braces and colons would mislead the parser. So each of its ASCII characters is
// swapped for one from a private plane of Unicode, and back again afterwards. Lines and columns stay as they were.
const privatePlane = 0xF0000

func hide(r rune) rune {
	if r < 0x80 {
		return privatePlane + r
	}
	return r
}

func reveal(r rune) rune {
	if privatePlane <= r && r < privatePlane+0x80 {
		return r - privatePlane
	}
	return r
}

func revealed(text string) string {
	const firstByte = 0xF3 // of each hidden character, in UTF-8
	if strings.IndexByte(text, firstByte) < 0 {
		return text
	}
	return strings.Map(reveal, text)
}

// Parse parses a file that the budget has opened as a template, and returns what the lines that had only actions do.
func Parse(budget *tree.Budget, file *tree.File) Outline {
	text := file.Source.Text
	actions := find(text)
	if file.Fault != nil || len(actions) == 0 {
		budget.Finish(file)
		return Outline{}
	}

	// With all branches kept there is most to check, but they may not make one document together.
	// And what looks like an action may be ordinary text.
	masked, outline := mask(text, actions, false)
	parsed := budget.ParseAgain(masked)
	if isSyntaxFault(parsed) && outline.hasAlternatives {
		firstBranches, _ := mask(text, actions, true)
		parsed = better(parsed, budget.ParseAgain(firstBranches))
	}
	if isSyntaxFault(parsed) {
		parsed = better(parsed, budget.ParseAgain(text))
	}

	file.Source.JSON = parsed.Source.JSON
	file.Documents = parsed.Documents
	file.Fault = parsed.Fault
	for _, root := range file.Documents {
		restore(root, file.Source)
	}
	return outline
}

func isSyntaxFault(file *tree.File) bool { return file.Fault != nil && file.Fault.IsSyntax() }

func better(first, second *tree.File) *tree.File {
	if second.Fault == nil {
		return second
	}
	return first
}

// restore gives a node, all under it and the duplicates that it overrides their real text and source.
func restore(n *tree.Node, source *tree.Source) {
	for ; n != nil && n.Source != source; n = n.Overrides {
		n.Source = source
		n.Key = revealed(n.Key)
		n.Text = revealed(n.Text)
		n.Raw = revealed(n.Raw)
		for _, child := range n.Children {
			restore(child, source)
		}
	}
}

// mask hides each action, and empties the lines that have nothing else.
func mask(text string, actions []action, onlyFirstBranches bool) (string, Outline) {
	var out strings.Builder
	out.Grow(len(text))
	builder := outlineBuilder{Outline: Outline{isTemplate: true}}
	lineStart := 0
	for line := range strings.Lines(text) {
		content := strings.TrimRight(line, "\r\n")
		lineEnd := lineStart + len(content)
		for len(actions) > 0 && actions[0].end <= lineStart {
			actions = actions[1:]
		}
		onLine := actions
		for i, a := range actions {
			if a.start >= lineEnd {
				onLine = actions[:i]
				break
			}
		}

		builder.line++
		masked, hasOwnText := maskLine(text, lineStart, lineEnd, onLine)
		if hasOwnText {
			trailing := trailingControl(text, lineEnd, onLine)
			if len(trailing) > 0 {
				masked, _ = maskLine(text, lineStart, max(trailing[0].start, lineStart), onLine[:len(onLine)-len(trailing)])
			}
			builder.addText()
			if !onlyFirstBranches || !builder.isInLaterBranch() {
				out.WriteString(masked)
			}
			builder.addActions(text, lineStart, trailing)
		} else {
			if len(onLine) == 0 {
				out.WriteString(masked)
			}
			builder.addActions(text, lineStart, onLine)
		}
		out.WriteString(line[len(content):])
		lineStart += len(line)
	}
	return out.String(), builder.Outline
}

// trailingControl returns the actions at the end of a line that open or close a part
// of other lines, as in "taints:{{ range .Taints }}". They are no part of the line's value.
func trailingControl(text string, lineEnd int, actions []action) []action {
	balance := 0
	for _, a := range actions {
		switch a.effect {
		case opens:
			balance++
		case closes:
			balance--
		default:
		}
	}
	first := len(actions)
	for end := lineEnd; first > 0 && balance != 0; first-- {
		a := actions[first-1]
		if a.effect == writes || a.end > end || strings.TrimSpace(text[a.end:end]) != "" {
			break
		}
		end = a.start
	}
	return actions[first:]
}

// maskLine returns a line with its actions hidden, and whether it has more than actions, spaces and a comment after them.
func maskLine(text string, start, end int, actions []action) (masked string, hasOwnText bool) {
	if len(actions) == 0 {
		return text[start:end], strings.TrimSpace(text[start:end]) != ""
	}
	var out strings.Builder
	at := start
	for _, a := range actions {
		from, to := max(a.start, start), min(a.end, end)
		hasOwnText = hasOwnText || strings.TrimSpace(text[at:from]) != ""
		out.WriteString(text[at:from])
		out.WriteString(strings.Map(hide, text[from:to]))
		at = to
	}
	rest := strings.TrimSpace(text[at:end])
	hasOwnText = hasOwnText || rest != "" && !strings.HasPrefix(rest, "# ")
	out.WriteString(text[at:end])
	return out.String(), hasOwnText
}
