package textedit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/internal/tree"
)

// splice replaces the text from one offset to another. Its own lines may end in "\n" whatever the file's do.
type splice struct {
	from, to int
	text     string
}

func insertAt(offset int, text string) splice { return splice{from: offset, to: offset, text: text} }

// Why a change is refused. Each is a clause of the sentence that refusal writes.
var (
	errLayout  = errors.New("which can happen with anchors, repeated keys and block scalars")
	errComment = errors.New("because a comment would be lost")
)

// spliced returns the text between two offsets with splices made. It fails if they overlap or lie elsewhere.
func (f *File) spliced(from, to int, splices []splice) (string, error) {
	slices.SortStableFunc(splices, func(a, b splice) int { return cmp.Or(a.from-b.from, a.to-b.to) })
	var out strings.Builder
	done := from
	for _, s := range splices {
		if s.from < done || s.to < s.from || s.to > to {
			return "", errLayout
		}
		out.WriteString(f.text[done:s.from])
		out.WriteString(strings.ReplaceAll(f.withPlainBreaks(s.text), "\n", f.newline))
		done = s.to
	}
	if done > to {
		return "", errLayout
	}
	out.WriteString(f.text[done:to])
	return out.String(), nil
}

// withPlainBreaks turns the file's kind of line break into "\n".
func (f *File) withPlainBreaks(text string) string { return strings.ReplaceAll(text, f.newline, "\n") }

// commit makes splices, on the terms of commitText.
func (f *File) commit(splices []splice, expected []*tree.Node) error {
	text, err := f.spliced(0, len(f.text), splices)
	if err != nil {
		return err
	}
	return f.commitText(text, expected)
}

// commitText is the only way in which a file changes. It takes a text that
// parses, has the expected documents, and has the same comments as before.
func (f *File) commitText(text string, expected []*tree.Node) error {
	lacksFinalBreak := len(f.source.Text) < len(f.text)
	if lacksFinalBreak {
		text = strings.TrimSuffix(text, f.newline)
	}
	parsed := tree.Parse(f.name, []byte(f.bom+text), f.limits)
	keepsFormat := parsed.Fault == nil && parsed.Source.JSON == f.source.JSON
	if !keepsFormat || !slices.EqualFunc(parsed.Documents, expected, tree.Equal) {
		return errLayout
	}
	next, err := newLayout(parsed, f.newline)
	if err != nil {
		return errLayout
	}
	if !sameComments(f.comments, next.comments) {
		return errComment
	}
	f.layout = next
	return nil
}

// commitDocument commits splices that turn one document into want and change no other.
func (f *File) commitDocument(doc int, want *tree.Node, splices []splice) error {
	expected := slices.Clone(f.parsed.Documents)
	expected[doc] = want
	if err := f.commit(splices, expected); err != nil {
		return f.refusal(f.parsed.Documents[doc], want, err)
	}
	return nil
}

// refusal names the innermost value that holds all that was to change.
func (f *File) refusal(root, want *tree.Node, why error) error {
	var common tree.Path
	first := true
	tree.Compare(root, want, func(path tree.Path, _, _ *tree.Node) {
		if first {
			common = slices.Clone(path)
			first = false
		}
		for !path.HasPrefix(common) {
			common = common[:len(common)-1]
		}
	})
	nearest, _ := root.Nearest(common)
	name := cmp.Or(common.String(), "the document")
	return fmt.Errorf("%s: %s can't be edited as it is written, %w; change it by hand", f.position(nearest), name, why)
}
