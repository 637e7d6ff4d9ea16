package textedit

import (
	"fmt"
	"strings"

	"github.com/componentconfig/componentconfig/internal/tree"
)

// Set writes a value at a path, making the maps on the way.
func (f *File) Set(doc int, path tree.Path, value *tree.Node) error {
	root := f.parsed.Documents[doc]
	want := root.Put(path, value)
	if want.Find(path) == nil {
		return fmt.Errorf("%s is in an item that %s doesn't have", path, f.name)
	}
	at, depth := root.Nearest(path)
	if depth < len(path) && at.Kind == tree.Map && len(at.Children) > 0 {
		last := f.entryAt(doc, path[:depth].Child(at.StepTo(len(at.Children)-1)))
		return f.commit(doc, path, want, f.insert(last, want.Find(path[:depth+1])))
	}
	if depth == 0 {
		return f.commit(doc, path, want)
	}
	return f.commit(doc, path, want, f.replace(f.entryAt(doc, path[:depth]), want.Find(path[:depth]))...)
}

// insert adds an entry after the last one of a map.
func (f *File) insert(last entry, n *tree.Node) splice {
	if last.parent.Style != tree.Flow {
		end := f.lineEnd(f.lastLine(last))
		return splice{end, end, "\n" + indented(block(tree.Map, n), int(last.start.Column)-1)}
	}
	end, _ := f.valueEnd(last.Node)
	gap, key := " ", tree.QuoteYAML(n.Key)
	if f.leadsLine(last.start) {
		gap = "\n" + f.text()[f.parsed.Source.LineStart(last.start.Line):f.offset(last.start)]
	}
	if f.isJSON() {
		key = f.inline(tree.NewString("", n.Key))
	}
	return splice{end, end, "," + gap + key + ": " + f.inline(n)}
}

// isJSON also holds for JSON behind a byte order mark, which is read as YAML.
func (f *File) isJSON() bool { return strings.HasPrefix(strings.TrimSpace(f.text()), "{") }

func (f *File) inline(n *tree.Node) string {
	if f.isJSON() {
		return string(tree.AppendJSON(nil, n))
	}
	return tree.Inline(n)
}

// block returns a node as the one entry of a block map or list, with no final line break.
func block(parent tree.Kind, n *tree.Node) string {
	return strings.TrimSuffix(string(tree.YAML(&tree.Node{Kind: parent, Children: []*tree.Node{n}}, nil)), "\n")
}

func (f *File) replace(e entry, value *tree.Node) []splice {
	if value.IsScalar() && e.IsScalar() && e.Style <= tree.Quoted {
		if s, ok := f.retype(Token{Node: e.Node, Value: value}); ok {
			return []splice{s}
		}
	}
	end, ok := f.valueEnd(e.Node)
	if from := f.offset(e.At); e.parent.Style == tree.Flow || ok && end > from && (len(value.Children) == 0 || len(e.Children) > 0) {
		return []splice{{from, end, f.inline(value)}}
	}
	first, rest, more := strings.Cut(block(e.parent.Kind, value), "\n")
	// A comment after the key stays there.
	line := f.text()[f.offset(e.start):f.lineEnd(e.start.Line)]
	if i := strings.Index(line, " #"); i >= 0 && !strings.ContainsAny(line[:i], `"'`) {
		first += line[len(strings.TrimRight(line[:i], " ")):]
	}
	if more {
		first += "\n" + indented(rest, int(e.start.Column)-1)
	}
	return []splice{{f.offset(e.start), f.lineEnd(f.lastLine(e)), first}}
}

// Remove takes out an entry or an item. A map or a list that loses its last one stays, empty.
func (f *File) Remove(doc int, path tree.Path) error {
	root := f.parsed.Documents[doc]
	if root.Find(path) == nil {
		return nil
	}
	e := f.entryAt(doc, path)
	if len(e.parent.Children) == 1 {
		return f.Set(doc, path[:len(path)-1], e.parent.WithChildren(nil))
	}
	return f.commit(doc, path, root.Put(path, nil), f.cut(e))
}

func (f *File) cut(e entry) splice {
	siblings, flow := e.parent.Children, e.parent.Style == tree.Flow
	switch {
	case !flow && f.leadsLine(e.start):
		s := f.cutLines(e.start.Line, f.lastLine(e))
		// A section whose values have moved out leaves its comment behind.
		if end, ok := f.valueEnd(e.Node); ok && (e.Kind == tree.Map || e.Kind == tree.Null) && end <= s.to {
			if comment := strings.TrimSpace(f.text()[end:s.to]); strings.HasPrefix(comment, "#") && !strings.ContainsAny(comment, "\r\n") {
				s.text = indented(comment, int(e.start.Column)-1) + "\n"
			}
		}
		return s
	case e.index+1 < len(siblings):
		return splice{f.offset(e.start), f.offset(f.startOf(e.parent, siblings[e.index+1])), ""}
	case e.index == 0:
		return splice{}
	}
	from, _ := f.valueEnd(siblings[e.index-1])
	to, _ := f.valueEnd(e.Node)
	return splice{from, to, ""}
}

func (f *File) cutLines(first, last int32) splice {
	return splice{f.parsed.Source.LineStart(first), f.parsed.Source.LineStart(last + 1), ""}
}

// Outermost returns the path of the outermost entry that holds nothing but the one at path. It stops at an item of a list.
func Outermost(root *tree.Node, path tree.Path) tree.Path {
	for len(path) > 1 && path[len(path)-2].Kind != tree.IndexStep && len(root.Find(path[:len(path)-1]).Children) == 1 {
		path = path[:len(path)-1]
	}
	return path
}

// Move gives an entry another place, along with its comments. Maps that it leaves empty are removed.
func (f *File) Move(doc int, from, to tree.Path) error {
	root := f.parsed.Documents[doc]
	n := root.Find(from)
	if root.Find(to) != nil {
		return fmt.Errorf("%s: %s can't move to %s, which is taken", n.Position(), from, to)
	}
	e, last := f.entryAt(doc, from), len(to)-1
	rename, renamed := f.retype(Token{Node: n, Key: true, Value: tree.NewString("", to[last].Name)})
	if root.Find(to[:last]) == e.parent {
		return f.commit(doc, from, root.Put(to, n).Put(from, nil), rename)
	}
	want := root.Put(to, n)
	emptied := Outermost(want, from)
	if renamed && f.commit(doc, from, want.Put(emptied, nil), f.carry(doc, from, to, emptied, rename)...) == nil {
		return nil
	}
	// Flow style has no lines to carry.
	if err := f.Set(doc, to, n); err != nil {
		return err
	}
	return f.Remove(doc, emptied)
}

// carry moves the lines of a block entry.
func (f *File) carry(doc int, from, to, emptied tree.Path, rename splice) []splice {
	source, e := f.parsed.Source, f.entryAt(doc, from)
	holder, depth := f.parsed.Documents[doc].Nearest(to)
	if holder.Kind != tree.Map || len(holder.Children) == 0 || holder.Style == tree.Flow || e.parent.Style == tree.Flow || !f.leadsLine(e.start) {
		return nil
	}
	first, last := f.firstLine(e), f.lastLine(e)
	if e.index == 0 && len(from) == 1 {
		first = e.start.Line // that comment is the file's
	}
	lines := strings.Split(f.text()[source.LineStart(first):rename.from]+rename.text+f.text()[rename.to:f.lineEnd(last)], f.newline)
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(line, strings.Repeat(" ", int(e.start.Column)-1))
	}
	text := strings.Join(lines, "\n")
	for i := len(to) - 2; i >= depth; i-- {
		text = tree.QuoteYAML(to[i].Name) + ":\n" + indented(text, 2)
	}
	text = indented(text, int(holder.Children[0].KeyAt.Column)-1)

	splices := []splice{f.cutLines(first, last)}
	for i := len(emptied); i < len(from); i++ {
		key := f.entryAt(doc, from[:i]).start
		s := f.cutLines(key.Line, key.Line)
		if _, comment, ok := strings.Cut(source.Line(key.Line), " #"); ok {
			s.text = indented("#"+comment, int(key.Column)-1) + "\n"
		}
		splices = append(splices, s)
	}
	// Within its own parent the entry keeps its turn, and elsewhere it comes last.
	at := source.LineStart(first)
	switch inside := f.parsed.Documents[doc].Find(from[:min(depth, len(from))]) == holder; {
	case inside && len(emptied) == depth+1:
	case inside:
		at = source.LineStart(f.firstLine(f.entryAt(doc, from[:depth+1])))
	default:
		end := f.lineEnd(f.lastLine(f.entryAt(doc, to[:depth].Child(holder.StepTo(len(holder.Children)-1)))))
		return append(splices, splice{end, end, "\n" + text})
	}
	return append(splices, splice{at, at, text + "\n"})
}
