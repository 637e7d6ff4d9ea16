package tree

// Equal reports whether two trees hold the same values, in any order of keys.
// A nil tree equals only another.
func Equal(a, b *Node) bool {
	equal := true
	Compare(a, b, func(Path, *Node, *Node) { equal = false })
	return equal
}

// Compare calls differ for each outermost place at which two trees differ, with
// nil for a side that has nothing there. It looks into maps, and into lists of
// the same length. All steps into maps are fields, and the path is reused.
func Compare(a, b *Node, differ func(path Path, a, b *Node)) { compare(nil, a, b, differ) }

func compare(path Path, a, b *Node, differ func(Path, *Node, *Node)) {
	switch {
	case a == b:
	case a == nil || b == nil || a.Kind != b.Kind || a.Text != b.Text, a.Kind == List && len(a.Children) != len(b.Children):
		differ(path, a, b)
	case a.Kind == List:
		for i := range a.Children {
			compare(append(path, Index(i)), a.Children[i], b.Children[i], differ)
		}
	case a.Kind == Map:
		// Trees of one Go type list their keys alike, which saves an index.
		same := 0
		for ; same < min(len(a.Children), len(b.Children)) && a.Children[same].Key == b.Children[same].Key; same++ {
			compare(append(path, Field(a.Children[same].Key)), a.Children[same], b.Children[same], differ)
		}
		if same == len(a.Children) && same == len(b.Children) {
			return
		}
		rest := b.WithChildren(b.Children[same:]).Index()
		for _, child := range a.Children[same:] {
			compare(append(path, Field(child.Key)), child, rest[child.Key], differ)
			delete(rest, child.Key)
		}
		for _, child := range b.Children[same:] {
			if rest[child.Key] != nil {
				differ(append(path, Field(child.Key)), nil, child)
			}
		}
	}
}
