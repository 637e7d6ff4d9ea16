package textedit_test

import (
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/internal/textedit"
	"github.com/componentconfig/componentconfig/internal/tree"
)

func openText(t *testing.T, text string) *textedit.File {
	t.Helper()
	file, err := textedit.Open("f", []byte(text), tree.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestAPieceIsEditedAsItWouldBeInItsFile(t *testing.T) {
	for _, text := range []string{
		"a: 1\n---\n# above\na: 2 # beside\n# below\n---\na: 3",
		"\uFEFF# top\n---\na: 1\r\n--- # marker\r\na: 2\n...\n---\n\n\na: 3\n",
		"a: 1\r\n--- {a: 2}\r\n---\r\nb: |+\r\n  ---\r\n\r\n",
	} {
		whole := openText(t, text)
		pasted := openText(t, text)
		pieces := map[int]*textedit.File{}
		for doc := range whole.Parsed().Documents {
			piece, ok := pasted.Cut(doc)
			if !ok {
				t.Fatalf("%q: document %d can't be cut", text, doc)
			}
			pieces[doc] = piece
			path := tree.ParsePath("a")
			wholeErr := whole.Set(doc, path, tree.NewString("", "new"))
			pieceErr := piece.Set(0, path, tree.NewString("", "new"))
			if (wholeErr == nil) != (pieceErr == nil) || wholeErr != nil && wholeErr.Error() != pieceErr.Error() {
				t.Errorf("%q: the piece gives %v, and the file %v", text, pieceErr, wholeErr)
			}
		}
		if err := pasted.Paste(pieces); err != nil || string(pasted.Bytes()) != string(whole.Bytes()) {
			t.Errorf("%q: got %q and %v, want %q", text, pasted.Bytes(), err, whole.Bytes())
		}
	}
}

func TestADocumentThatNeedsAnotherIsNotCut(t *testing.T) {
	if _, ok := openText(t, "a: &x 1\n---\nb: *x\n").Cut(1); ok {
		t.Error("an alias was cut from its anchor")
	}
}

func TestSetBlocks(t *testing.T) {
	const text = "a: | # one\n  old\nb: old\n---\nc: |-\n    old\nd: &x old\ne: *x\n"
	blocks := []textedit.Block{
		{Path: tree.ParsePath("a"), Text: "new\nlines\n"},
		{Path: tree.ParsePath("b"), Text: "new"},
		{Doc: 1, Path: tree.ParsePath("c"), Text: "new"},
	}
	file := openText(t, text)
	err := file.SetBlocks(append(blocks, textedit.Block{Doc: 1, Path: tree.ParsePath("d"), Text: "new"})...)
	if err == nil || !strings.Contains(err.Error(), "d can't be edited") || string(file.Bytes()) != text {
		t.Errorf("an anchor: got %q and %v", file.Bytes(), err)
	}
	const want = "a: | # one\n  new\n  lines\nb: new\n---\nc: |-\n    new\nd: &x old\ne: *x\n"
	if err := file.SetBlocks(blocks...); err != nil || string(file.Bytes()) != want {
		t.Errorf("got %q and %v", file.Bytes(), err)
	}
}
