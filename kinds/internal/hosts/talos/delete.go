package talos

import (
	"slices"

	"github.com/componentconfig/componentconfig/check"
)

// isDirective reports whether a key is "$patch". Its sign is doubled or escaped where variables are substituted first.
func isDirective(key string) bool { return key == "$patch" || key == "$$patch" || key == `\$patch` }

// isDeletion reports whether a map says "$patch: delete".
func isDeletion(v check.Value) bool {
	return v.IsMap() && slices.ContainsFunc(v.Items(), func(entry check.Value) bool { return isDirective(entry.Key()) })
}

func hasDeletions(v check.Value) bool {
	for part := range v.All() {
		if isDirective(part.Key()) {
			return true
		}
	}
	return false
}

// applyDeletions returns a value without what a patch deletes, and the patch without its deletions.
// A part of the patch that held only deletions is gone too.
func applyDeletions(lower, patch check.Value) (remaining, rest check.Value) {
	if !hasDeletions(patch) {
		return lower, patch
	}
	var kept []check.Value
	for _, item := range patch.Items() {
		switch {
		case patch.IsList() && isDeletion(item):
			lower = withoutMatches(lower, item)
		case patch.IsList():
			kept = append(kept, item)
		case isDeletion(item):
			lower = lower.Without(item.Key())
		default:
			inner, innerPatch := applyDeletions(lower.Get(item.Key()), item)
			lower = lower.With(inner, item.Key())
			kept = append(kept, innerPatch)
		}
	}
	rest = patch.WithItems(kept...)
	if len(rest.Items()) == 0 {
		return lower, check.Value{}
	}
	return lower, rest
}

// withoutMatches removes the items of a list that a deletion picks, which it does by its first other key.
func withoutMatches(list, deletion check.Value) check.Value {
	for _, entry := range deletion.Items() {
		if !isDirective(entry.Key()) {
			matches := func(item check.Value) bool { return hasSame(item, deletion, entry.Key()) }
			return list.WithItems(slices.DeleteFunc(list.Items(), matches)...)
		}
	}
	return list
}
