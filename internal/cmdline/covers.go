package cmdline

import "github.com/componentconfig/componentconfig/internal/tree"

// Covers reports whether the word, or its value, is written over a point of its file.
func (w Word) Covers(p tree.Point) bool { return textOf(w.At).covers(p) || textOf(w.ValueAt).covers(p) }

func (s spot) covers(p tree.Point) bool {
	if s.node == nil {
		return false
	}
	offset := s.node.Source.Offset(p)
	return s.start <= offset && offset < s.end
}
