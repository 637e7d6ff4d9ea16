// Package doccomment reads the doc comment of a field or a type in the manner of Kubernetes' APIs: prose
// for users, with markers such as +optional and notes for the maintainers among it.
package doccomment

import (
	"errors"
	"strings"

	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/lazy"
)

// Comment is what a doc comment tells a user.
type Comment struct {
	// Text has each paragraph and each item of a list on one line, and an empty line between paragraphs.
	Text string
	// Deprecated is the paragraph that starts with "Deprecated:", without that word.
	Deprecated string
	// Enum and Range come from markers.
	Enum  []string
	Range component.Range
	// ListsConstants says that the constants of the type are its values, which is what +enum means.
	ListsConstants bool
}

var (
	markerLine = lazy.Regexp(`^\+[a-zA-Z]`)
	listItem   = lazy.Regexp(`^([-*+•]|\d+[.)]) `)
)

// Parse reads a comment that has no slashes in front of its lines.
// The error is about markers that can't be read. The rest of the comment is returned even so.
func Parse(text string) (Comment, error) {
	var c Comment
	var errs []error
	prose, markers := split(text)
	for _, marker := range markers {
		errs = append(errs, c.addMarker(marker))
	}

	var paragraphs []string
	for paragraph := range strings.SplitSeq(strings.Join(prose, "\n"), "\n\n") {
		paragraph = unwrap(paragraph)
		if advice, isDeprecation := strings.CutPrefix(paragraph, "Deprecated:"); isDeprecation {
			c.Deprecated = strings.TrimSpace(advice)
		} else if paragraph != "" {
			paragraphs = append(paragraphs, paragraph)
		}
	}
	c.Text = strings.Join(paragraphs, "\n\n")
	return c, errors.Join(errs...)
}

// Trim returns a comment without the lines that [Parse] passes over.
func Trim(text string) string {
	prose, _ := split(text)
	return strings.TrimSpace(strings.TrimSpace(strings.Join(prose, "\n")) + "\n" + Markers(text))
}

// Markers returns the lines of a comment that are markers which [Parse] reads. Each has its line break.
func Markers(text string) string {
	var lines strings.Builder
	_, markers := split(text)
	for _, marker := range markers {
		if name, _ := cutMarker(marker); name != "" {
			lines.WriteString(marker + "\n")
		}
	}
	return lines.String()
}

// split returns the lines that are for users, and the markers. A TODO line is for
// the maintainers, and so is all prose from a line that starts with "---" on.
func split(text string) (prose, markers []string) {
	isForUsers := true
	for line := range strings.Lines(text) {
		content := strings.TrimSpace(line)
		switch {
		case markerLine().MatchString(content):
			markers = append(markers, content)
		case strings.HasPrefix(content, "---"):
			isForUsers = false
		case isForUsers && !strings.HasPrefix(content, "TODO"):
			prose = append(prose, strings.TrimRight(line, " \t\r\n"))
		}
	}
	return prose, markers
}

// unwrap joins the lines of a paragraph, but for a list's items and indented examples.
func unwrap(paragraph string) string {
	var lines []string
	isInList := false
	for line := range strings.SplitSeq(strings.Trim(paragraph, "\n"), "\n") {
		content := strings.TrimSpace(line)
		switch {
		case listItem().MatchString(content):
			isInList = true
			lines = append(lines, content)
		case len(lines) == 0, content != line && !isInList:
			lines = append(lines, strings.ReplaceAll(line, "\t", "  "))
		default:
			lines[len(lines)-1] += " " + content
		}
	}
	return strings.Join(lines, "\n")
}
