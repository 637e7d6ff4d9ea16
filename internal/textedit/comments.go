package textedit

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	yaml "go.yaml.in/yaml/v3"

	"github.com/componentconfig/componentconfig/internal/lazy"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Comments returns the file's comments in order, each from its "#" to the end of its line, without trailing blanks.
// What a string holds is no comment, so to list those of a file within a string, open that file.
func (f *File) Comments() []string { return textsOf(f.comments) }

type comment struct {
	// from is the offset of the "#", and to that of the line's end.
	from, to int
	line     int32
	text     string
}

func textsOf(comments []comment) []string {
	texts := make([]string, len(comments))
	for i, c := range comments {
		texts[i] = c.text
	}
	return texts
}

func sameComments(a, b []comment) bool {
	before, after := textsOf(a), textsOf(b)
	slices.Sort(before)
	slices.Sort(after)
	return slices.Equal(before, after)
}

// findComments finds, on each line, the first "#" that is part of no key or value.
func findComments(file *tree.File) ([]comment, error) {
	source := file.Source
	if source.JSON || !strings.Contains(source.Text, "#") {
		return nil, nil
	}
	var inValue map[int]bool
	if slices.ContainsFunc(file.Documents, holdsHash) {
		var err error
		inValue, err = hashesInValues(source.Text)
		if err != nil {
			return nil, fmt.Errorf("%s is left as it is, because its comments can't be told from its values", source.Name)
		}
	}
	var comments []comment
	for line := int32(1); line <= source.Lines(); line++ {
		start := source.LineStart(line)
		text := source.Line(line)
		for i := range len(text) {
			startsRun := text[i] == '#' && (i == 0 || text[i-1] != '#')
			if startsRun && !inValue[start+i] {
				words := strings.TrimRight(text[i:], " \t")
				comments = append(comments, comment{from: start + i, to: start + len(text), line: line, text: words})
				break
			}
		}
	}
	return comments, nil
}

// holdsHash reports whether any key or value has a "#", even one that lost to a repeated key.
func holdsHash(n *tree.Node) bool {
	for ; n != nil; n = n.Overrides {
		if strings.Contains(n.Key, "#") || strings.Contains(n.Text, "#") || slices.ContainsFunc(n.Children, holdsHash) {
			return true
		}
	}
	return false
}

// A label follows a run of "#", and holds the run's offset between two characters of private use.
const labelStart, labelEnd = "\uE000", "\uE001"

var (
	hashRun = lazy.Regexp(`#+`)
	label   = lazy.Regexp("#" + labelStart + `(\d+)` + labelEnd)
)

// hashesInValues returns the offsets of the runs of "#" that are part of a key or a value.
// The parser neither reports every comment nor says where a value ends. So each run
// is given a label, and the labels that come back inside a scalar are the answer.
func hashesInValues(text string) (map[int]bool, error) {
	var labelled strings.Builder
	done := 0
	for _, run := range hashRun().FindAllStringIndex(text, -1) {
		labelled.WriteString(text[done:run[1]])
		labelled.WriteString(labelStart + strconv.Itoa(run[0]) + labelEnd)
		done = run[1]
	}
	labelled.WriteString(text[done:])

	offsets := map[int]bool{}
	decoder := yaml.NewDecoder(strings.NewReader(labelled.String()))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return offsets, nil
		}
		if err != nil {
			return nil, err
		}
		collectLabels(&document, offsets)
	}
}

func collectLabels(n *yaml.Node, offsets map[int]bool) {
	for _, match := range label().FindAllStringSubmatch(n.Value, -1) {
		offset, err := strconv.Atoi(match[1])
		if err == nil {
			offsets[offset] = true
		}
	}
	for _, child := range n.Content {
		collectLabels(child, offsets)
	}
}

// commentsIn returns the comments that start between two offsets.
func (l *layout) commentsIn(from, to int) []comment {
	byStart := func(c comment, offset int) int { return c.from - offset }
	first, _ := slices.BinarySearchFunc(l.comments, from, byStart)
	end, _ := slices.BinarySearchFunc(l.comments, to, byStart)
	return l.comments[first:max(first, end)]
}

// commentOn returns the comment that ends a line, or nil.
func (l *layout) commentOn(line int32) *comment {
	found := l.commentsIn(l.lineStart(line), l.lineStart(line+1))
	if len(found) == 0 {
		return nil
	}
	return &found[0]
}

// withGap returns a comment along with the blanks before it.
func (l *layout) withGap(c comment) string {
	start := len(strings.TrimRight(l.text[:c.from], " \t"))
	if start == c.from {
		return " " + c.text
	}
	return l.text[start:c.to]
}

// commentLines writes comments as lines of their own.
func commentLines(comments []comment, margin int) string {
	var out strings.Builder
	for _, c := range comments {
		out.WriteString(spaces(margin) + c.text + "\n")
	}
	return out.String()
}
