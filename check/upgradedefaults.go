package check

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/diff"
	"github.com/componentconfig/componentconfig/internal/loaded"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/suggest"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// This file finds the values in effect that an upgrade moves, although no file changes.

// The names under which components take their feature gates.
const (
	gatesField = "featureGates"
	gatesFlag  = "feature-gates"
)

// hasBase reports whether the setup has the lowest layer of its config, so that a value which isn't set is a default.
func (r *Result) hasBase() bool {
	isOnlyFlags := len(r.Setup.Layers) == 0 && r.Flags.Complete && len(r.Flags.Get("config")) == 0
	return r.Setup.hasMainFile() || isOnlyFlags
}

// changedDefaults returns a warning for each value that moves from one report to the next, and those for flags and gates.
func changedDefaults(reports []*Report) (diag.List, error) {
	var warnings diag.List
	for _, history := range historiesOf(reports) {
		for i := 1; i < len(history); i++ {
			moved, err := movedValues(history[i-1], history[i])
			if err != nil {
				return nil, err
			}
			warnings = append(warnings, moved...)
			warnings = append(warnings, movedFlags(history[i-1], history[i])...)
		}
		warnings = append(warnings, movedGates(history)...)
	}
	for i := range warnings {
		warnings[i].Severity = diag.Warning
		warnings[i].Code = diag.ChangedDefault
		if warnings[i].Position == (diag.Position{}) {
			warnings[i].Position = diag.Position{File: reports[0].job.name}
		}
	}
	return warnings, nil
}

// historiesOf returns, for each setup, its results in the order of the reports.
func historiesOf(reports []*Report) [][]*Result {
	type identity struct {
		name  string
		kind  schema.GroupKind
		start diag.Position
		// earlier counts the setups of the report that are the same in all else.
		earlier int
	}
	var histories [][]*Result
	indexes := map[identity]int{}
	for _, inRelease := range reports {
		seen := map[identity]bool{}
		for _, res := range inRelease.Results {
			id := identity{name: res.Target.Kind.Name, kind: res.Target.Kind.GroupKind, start: res.Setup.start()}
			for seen[id] {
				id.earlier++
			}
			seen[id] = true
			if _, isKnown := indexes[id]; !isKnown {
				indexes[id] = len(histories)
				histories = append(histories, nil)
			}
			histories[indexes[id]] = append(histories[indexes[id]], res)
		}
	}
	return histories
}

// nothingToPin is the hint for a value whose old default can't be written out.
const nothingToPin = "write out the value that you want, if it isn't the new one"

// movedValues compares one setup's config in two releases.
func movedValues(before, after *Result) (diag.List, error) {
	if before.Config == nil || after.Config == nil || !after.hasBase() {
		return nil, nil
	}
	changes, err := betweenReleases(loaded.Of(before), loaded.Of(after))
	if err != nil {
		return nil, err
	}
	var warnings diag.List
	for _, change := range changes {
		place := placeOf(after, change.Path)
		if place.IsUnknown() || isRefused(before, change.Path) || isRefused(after, change.Path) {
			continue
		}
		d := diag.Diagnostic{
			Position: after.Setup.start(),
			Path:     redact.Message(change.Path.String()),
			Message:  fmt.Sprintf("a value in effect changes in %s: %s", after.Target.Release, changeText(change, after)),
			Hint:     nothingToPin,
		}
		isWritten := place.IsSet() && !place.IsHosts()
		if isWritten {
			d.Position = place.Position()
			d.Hint = "see that this line still says what you want"
		}
		// To write a zero that counts as not set would keep nothing.
		canBePinned := change.Old != nil && change.Old.IsScalar() && change.Old.Text != "" && !change.Old.Optional
		isInList := slices.ContainsFunc(change.Path, func(step tree.Step) bool { return step.Kind == tree.IndexStep })
		if canBePinned && !isInList && !change.Secret() && !isWritten {
			d.Hint = fmt.Sprintf("to keep the old value, set %s to %s", d.Path, redact.Message(tree.Inline(change.Old)))
		}
		if after.Setup.Partial {
			d.Message += ", unless a part that was not seen sets it"
		}
		warnings = append(warnings, d)
	}
	return warnings, nil
}

// betweenReleases is diff.Between for the specs of two releases, which takes the parts of one for strangers to the other's.
// So parts, such as a plugin's arguments, are matched here: by their kind, and the list that holds them.
func betweenReleases(before, after *loaded.Result) ([]diff.Change, error) {
	changes, err := diff.Between(before, after)
	if err != nil {
		return nil, err
	}
	isPart := map[string]bool{}
	for _, part := range slices.Concat(before.Parts, after.Parts) {
		isPart[part.Prefix.String()] = true
	}
	changes = slices.DeleteFunc(changes, func(change diff.Change) bool {
		// A field that comes with a default moves nothing, and one that goes has a diagnostic of its own.
		path := change.Path.String()
		wasThere := before.Field(path).Found || after.InFiles(after.Version, change.Path).IsSet()
		return isPart[path] || !wasThere || !after.Field(path).Found
	})

	earlier := map[string]loaded.Part{}
	for _, part := range before.Parts {
		earlier[nameOfPart(part)] = part
	}
	for _, part := range after.Parts {
		old, wasThere := earlier[nameOfPart(part)]
		if !wasThere {
			continue
		}
		inPart, err := betweenReleases(old.Result, part.Result)
		if err != nil {
			return nil, err
		}
		for _, change := range inPart {
			change.Path = part.Prefix.Child(change.Path...)
			changes = append(changes, change)
		}
	}
	return changes, nil
}

// nameOfPart leaves out the part's index in its list, which a new default item moves.
func nameOfPart(part loaded.Part) string {
	holder := part.Prefix
	for i, step := range part.Prefix {
		if step.Kind == tree.IndexStep {
			holder = part.Prefix[:i]
		}
	}
	return holder.String() + " " + part.Component.Kind().Kind
}

func placeOf(res *Result, path tree.Path) loaded.Place {
	field := loaded.Of(res).Field(path.String())
	return field.Holder.Locate(field.Version, field.Path)
}

// isRefused reports whether a result has an error at, above or under a path. Its value there is only a stand-in then.
func isRefused(res *Result, path tree.Path) bool {
	return slices.ContainsFunc(res.Diagnostics, func(d diag.Diagnostic) bool {
		return d.Severity == diag.Error && d.Path != "" && overlap(tree.ParsePath(d.Path), path)
	})
}

// changeText is Change.String, but it tells the items of a list, such as plugins, by their names.
func changeText(change diff.Change, after *Result) string {
	list, item := itemAround(after, change.Path)
	name := item.GetText("name")
	if name != "" && len(change.Path) == len(list)+2 && change.Path[len(list)+1].Name == "name" {
		return redact.Message(list.String()) + " has other items, or another order"
	}

	var parts []string
	if gained := namesOnlyIn(change.New, change.Old); len(gained) > 0 {
		parts = append(parts, "gains "+suggest.Join(gained, "and"))
	}
	if lost := namesOnlyIn(change.Old, change.New); len(lost) > 0 {
		parts = append(parts, "loses "+suggest.Join(lost, "and"))
	}
	switch {
	case len(parts) > 0 && !change.Secret():
		return redact.Message(change.Path.String() + " " + strings.Join(parts, ", and "))
	case name != "":
		return change.String() + " (for " + redact.Shorten(name) + ")"
	}
	return change.String()
}

// itemAround returns the innermost item of a list that a path leads into, and the path of that list. They may be nil.
func itemAround(res *Result, path tree.Path) (list tree.Path, item *tree.Node) {
	for i, step := range slices.Backward(path) {
		if step.Kind != tree.IndexStep {
			continue
		}
		doc, err := loaded.Of(res).Tree(nil)
		if err != nil {
			return nil, nil
		}
		return path[:i], doc.Find(path[:i+1])
	}
	return nil, nil
}

func namesOnlyIn(list, other *tree.Node) []string {
	var names []string
	for _, item := range list.Items() {
		name := item.GetText("name")
		isInOther := slices.ContainsFunc(other.Items(), func(n *tree.Node) bool { return n.GetText("name") == name })
		if name != "" && !isInOther {
			names = append(names, name)
		}
	}
	return names
}
