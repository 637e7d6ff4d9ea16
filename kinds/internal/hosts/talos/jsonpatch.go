package talos

import (
	"slices"
	"strconv"
	"strings"

	"github.com/componentconfig/componentconfig/check"
)

// isJSONPatch reports whether a value is a list of operations on the main document.
func isJSONPatch(root check.Value) bool {
	return root.IsList() && slices.ContainsFunc(root.Items(), func(operation check.Value) bool {
		steps := stepsOf(operation)
		if !operation.Get("op").Exists() || len(steps) < 2 {
			return false
		}
		return steps[0] == "machine" && slices.Contains(machineKeys, steps[1]) ||
			steps[0] == "cluster" && slices.Contains(clusterKeys, steps[1])
	})
}

var unescaper = strings.NewReplacer("~1", "/", "~0", "~")

// stepsOf returns the keys and indexes of an operation's path.
func stepsOf(operation check.Value) []string {
	const deepest = 100
	steps := strings.SplitN(operation.Get("path").Text(), "/", deepest)[1:]
	for i, step := range steps {
		steps[i] = unescaper.Replace(step)
	}
	return steps
}

// applyOperation returns a document after one operation. What the path needs on its way
// is taken to be there, since the patch may go over more than is known.
func applyOperation(root, operation check.Value) check.Value {
	change := change{verb: operation.Get("op").Text(), value: operation.Get("value"), path: operation.Get("path")}
	steps := stepsOf(operation)
	sets := (change.verb == "add" || change.verb == "replace") && change.value.Exists()
	if len(steps) == 0 || !sets && change.verb != "remove" {
		return root
	}
	return change.at(root, steps)
}

type change struct {
	// verb is add, replace or remove.
	verb        string
	value, path check.Value
}

// entry returns the value with the last step of the path as its key, so that a fault of the key is shown there.
func (c change) entry() check.Value {
	path := c.path.Text()
	key := c.path.Slice(strings.LastIndex(path, "/")+1, len(path))
	return c.value.Under(key).Get(key.Text())
}

func (c change) at(v check.Value, steps []string) check.Value {
	step, rest := steps[0], steps[1:]
	_, err := strconv.Atoi(step)
	switch {
	case v.IsList() || step == "-" || err == nil && !v.IsMap():
		return c.inList(v, step, rest)
	case len(rest) > 0:
		return v.With(c.at(v.Get(step), rest), step)
	case c.verb == "remove":
		return v.Without(step)
	}
	return v.With(c.entry(), step)
}

// inList leaves a list as it is if the step names an item that isn't known.
func (c change) inList(list check.Value, step string, rest []string) check.Value {
	items := list.Items()
	i, err := strconv.Atoi(step)
	if err != nil || i < 0 {
		i = len(items)
	}
	switch {
	case len(rest) == 0 && c.verb == "add":
		items = slices.Insert(items, min(i, len(items)), c.value)
	case i >= len(items):
		return list
	case len(rest) > 0:
		items[i] = c.at(items[i], rest)
	case c.verb == "remove":
		items = slices.Delete(items, i, i+1)
	default:
		items[i] = c.value
	}
	if !list.IsList() {
		list = given(c.value, "[]")
	}
	return list.WithItems(items...)
}
