// Package jsonpatch turns the operations of a JSON patch into parts of a document, whose values keep their places.
package jsonpatch

import (
	"strconv"
	"strings"

	"github.com/componentconfig/componentconfig/check"
)

// Operation is one item of a JSON patch.
type Operation struct {
	// Verb is "add", "replace", "remove", "test" or another of the standard's.
	Verb string
	// Keys are the steps of its path, and steps are where those are written.
	Keys  []string
	steps []check.Value
}

var unescape = strings.NewReplacer("~1", "/", "~0", "~")

// Read returns the operation that an item of a patch is. It is false if the item has no verb, or no path to follow.
func Read(item check.Value) (Operation, bool) {
	const deepest = 30 // no setting lies deeper
	path := item.Get("path")
	op := Operation{Verb: item.Get("op").Text()}
	if op.Verb == "" || !strings.HasPrefix(path.Text(), "/") || path.IsUnknown() || strings.Count(path.Text(), "/") > deepest {
		return op, false
	}

	start := 1
	for written := range strings.SplitSeq(path.Text()[1:], "/") {
		step := path.Slice(start, start+len(written))
		key := unescape.Replace(written)
		if key != written {
			step, _ = step.Decode(strings.NewReader(key)) // reading a string can't fail
		}
		op.Keys = append(op.Keys, key)
		op.steps = append(op.steps, step)
		start += len(written) + 1
	}
	return op, true
}

// Sets reports whether the operation writes a value of its own.
func (o Operation) Sets() bool { return o.Verb == "add" || o.Verb == "replace" }

// IsOnItem reports whether the path ends at an item of a list.
func (o Operation) IsOnItem() bool { return isIndex(o.Keys[len(o.Keys)-1]) }

// IsWithinItem reports whether the path leads through an item of a list, of which the patch shows only a part.
func (o Operation) IsWithinItem() bool {
	for _, key := range o.Keys[:len(o.Keys)-1] {
		if isIndex(key) {
			return true
		}
	}
	return false
}

// Place returns a document that has only a value, at the operation's path. A list on the way has one item.
func (o Operation) Place(value check.Value) check.Value {
	for i := len(o.steps) - 1; i >= 0; i-- {
		if isIndex(o.Keys[i]) {
			value = listOf(value, o.steps[i])
		} else {
			value = value.Under(o.steps[i])
		}
	}
	return value
}

// listOf returns a list of one item, which has the place of a step.
func listOf(item, step check.Value) check.Value {
	empty, _ := step.Decode(strings.NewReader("[]")) // reading a string can't fail
	for _, doc := range empty.Parse() {
		return doc.Root.WithItems(item)
	}
	return check.Value{}
}

func isIndex(key string) bool {
	_, err := strconv.ParseUint(key, 10, 32)
	return key == "-" || err == nil
}
