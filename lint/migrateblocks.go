package lint

import (
	"github.com/componentconfig/componentconfig/internal/textedit"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// This file is about configs that are strings within a file, such as a ConfigMap's keys.
// Their new texts are collected, and written into the file in one go.

// holder is a string of a file, in the file's old text.
type holder struct {
	node *tree.Node
	// block has its place, and its text as that is by now.
	block textedit.Block
}

// holderOf finds the string that holds an embedded text.
func (m *move) holderOf(member *member) (*holder, error) {
	file, err := m.file(member.file)
	if err != nil {
		return nil, err
	}
	if file.holders == nil {
		file.holders = map[tree.Point]*holder{}
		for doc, root := range tree.Parse(file.name, file.old, m.limits()).Documents {
			file.addHolders(doc, root, nil)
		}
	}
	start := member.holder.Position()
	found := file.holders[tree.Point{Line: int32(start.Line), Column: int32(start.Column)}]
	if found == nil || found.node.Binary || found.node.Text != member.holder.Text() {
		const why = "this config can't be edited: it is encoded, has an anchor, or is within a script, a template or another text"
		return nil, refusal(start, why)
	}
	return found, nil
}

// addHolders notes the strings under a node by where they start. Of an anchor's string and its aliases, the first counts.
func (f *migratedFile) addHolders(doc int, n *tree.Node, path tree.Path) {
	if n.Kind == tree.String && f.holders[n.Start()] == nil {
		f.holders[n.Start()] = &holder{node: n, block: textedit.Block{Doc: doc, Path: path, Text: n.Text}}
	}
	for i, child := range n.Children {
		f.addHolders(doc, child, path.Child(n.StepTo(i)))
	}
}

// textOf returns a member's text as it is by now.
func (m *move) textOf(member *member) ([]byte, error) {
	file, err := m.file(member.file)
	if err != nil {
		return nil, err
	}
	if !member.holder.Exists() {
		return file.now, nil
	}
	// A text that can't be edited may need no change, so it is refused only when it is stored.
	if found, err := m.holderOf(member); err == nil {
		return []byte(found.block.Text), nil
	}
	return []byte(member.holder.Text()), nil
}

// writeHolders writes the new texts of a file's strings into it.
func (m *move) writeHolders(file *migratedFile) error {
	if len(file.changed) == 0 {
		return nil
	}
	blocks := make([]textedit.Block, len(file.changed))
	for i, changed := range file.changed {
		blocks[i] = changed.block
	}
	outer, err := textedit.Open(file.name, file.now, m.limits())
	if err != nil {
		return err
	}
	if err := outer.SetBlocks(blocks...); err != nil {
		return err
	}
	if file.template != nil && !keepsActions(file.now, outer.Bytes()) {
		return refusal(file.template.start, templateWouldChange)
	}
	file.now = outer.Bytes()
	return nil
}
