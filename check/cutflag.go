package check

import (
	"regexp"
	"strings"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/lazy"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// This file takes a flag, or an item of its value, out of a command line.

// cutItem takes out one of several items that have commas between them.
func (m mark) cutItem(item string) []diag.Edit {
	before := strings.TrimSuffix(m.before(), "kube:")
	end := m.offset + len(item)
	switch {
	case item == "" || isShared(m.nodes()):
		return nil
	case strings.HasPrefix(m.source.Text[end:], ","):
		return []diag.Edit{m.edit(len(before), end+1, "")}
	case strings.HasSuffix(strings.TrimRight(before, " "), ","):
		return []diag.Edit{m.edit(strings.LastIndex(before, ","), end, "")}
	}
	return nil
}

var (
	// hostsOption matches a host's option whose value is a component's flags, such as --kubelet-extra-args.
	hostsOption = lazy.Regexp(`(^|\s)--[\w-]+-args?(\s|\\)*$`)
	// appendedItem matches where a script adds an item to the list that a variable ends with.
	appendedItem = lazy.Regexp(`(\+=["']?|\$\{?\w+\}?),`)
)

// cutFlag takes out a flag with its value.
func (m mark) cutFlag(flag Flag) []diag.Edit {
	written := flag.use.Written
	entry := entryName{name: strings.TrimLeft(written, "-"), withValue: written + " " + flag.Value}
	entry.takesNextWord = flag.use.ValueWord.At != flag.use.Word.At && flag.use.Word.Text == written
	if edits := m.cut(entry); edits != nil {
		return edits
	}
	value := regexp.QuoteMeta(strings.ToValidUTF8(flag.Value, ""))
	const separator = `(?:=|(?:[ \t]|\\\r?\n)+)` // the value may be on a continued line
	pattern := `^(` + regexp.QuoteMeta(written) + `(?:` + separator + `(?:"` + value + `"|'` + value + `'|` + value + `))?)`
	word, err := regexp.Compile(pattern + `(?:[\s"']|$)`)
	if err != nil {
		return nil
	}
	match := word.FindStringSubmatch(m.rest())
	if match == nil || m.isNeeded(flag, match[1]) {
		return nil
	}
	return []diag.Edit{m.cutWord(len(match[1]))}
}

// isNeeded reports whether something else would break if the words of a flag were taken out of the text around them.
func (m mark) isNeeded(flag Flag, words string) bool {
	const nearby = 200 // enough for an option and the blanks after it
	isValueOfOption := hostsOption().MatchString(m.source.Text[max(m.offset-nearby, 0):m.offset])
	_, end := m.document()
	isExtended := flag.Name == gatesFlag && appendedItem().MatchString(m.source.Text[m.offset:end])
	nodes := m.nodes()
	if isValueOfOption || isExtended || isShared(nodes) {
		return true
	}
	if len(nodes) < 2 || nodes[len(nodes)-1].Text != words {
		return false
	}
	// A list would be left with an empty item, and a JSON patch would add one.
	parent := nodes[len(nodes)-2]
	return parent.Kind == tree.List || parent.Get("op") != nil
}

// cutWord takes a word out of a command line, along with the blanks on one side, or the line that it leaves empty.
func (m mark) cutWord(length int) diag.Edit {
	const blanks = " \t"
	text := m.source.Text
	end := m.offset + length
	before := strings.TrimRight(m.before(), blanks)
	after := strings.TrimLeft(text[end:], blanks)
	restOfLine, nextLines, _ := strings.Cut(after, "\n")
	restOfLine = strings.TrimSpace(restOfLine)
	startsLine := before == "" || strings.HasSuffix(before, "\n")
	earlierLines, isContinuation := strings.CutSuffix(strings.TrimSuffix(strings.TrimSuffix(before, "\n"), "\r"), `\`)

	switch {
	case startsLine && isContinuation && restOfLine == "":
		return m.edit(len(strings.TrimRight(earlierLines, blanks)), end, "")
	case startsLine && (restOfLine == "" || restOfLine == `\`):
		return m.edit(len(before), len(text)-len(nextLines), "")
	case startsLine || strings.HasSuffix(m.before(), `"`) || strings.HasSuffix(m.before(), "'"):
		return m.edit(m.offset, len(text)-len(after), "")
	}
	return m.edit(len(before), end, "")
}
