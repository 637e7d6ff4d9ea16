package describe

import (
	"fmt"

	"github.com/componentconfig/componentconfig/internal/fieldmap"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/suggest"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// AbsentError says that a field, a key or a flag is not in this release or version, though it is no slip.
type AbsentError struct {
	// Name is as it was asked for, and Reason says what became of it.
	Name, Reason string
	// Releases are those that have it, and may be empty.
	Releases string
}

func (e *AbsentError) Error() string { return e.Name + ": " + e.Reason }

// Resolve finds a field by a path as people write it: in any letter case, and with or without indexes.
// A part's name is a step of it. For a field that only other releases have, the error is an [*AbsentError].
func (f *Field) Resolve(text string) (*Field, error) {
	steps := tree.ParsePath(text)
	path, isFound := fieldmap.Resolve(f.Plan, text)
	field := f
	for i, step := range path {
		if field.Nest() != nil {
			return field.resolveInPart(steps[min(i, len(steps)-1):])
		}
		if step.Kind == tree.FieldStep {
			field = field.Innermost()
		}
		field = field.step(step, nil)
	}

	if !isFound {
		rest := steps[min(len(path), len(steps)-1):]
		if field.Nest() != nil {
			return field.resolveInPart(rest)
		}
		return nil, field.Innermost().absent(text, rest[0].Name)
	}
	if fault := field.document.keyFault(field.Path); fault != "" {
		if releases := field.Releases(); releases != "" {
			return nil, &AbsentError{Name: text, Reason: fault, Releases: releases}
		}
		return nil, fmt.Errorf("%s has no %s: %s", f.Version().APIVersion(), text, fault)
	}
	return field, nil
}

// resolveInPart is Resolve for a nest. The first step names the part.
func (f *Field) resolveInPart(steps tree.Path) (*Field, error) {
	name := steps[0].Name
	if part := f.Part(name, ""); part != nil {
		return part.Resolve(steps[1:].String())
	}
	return nil, withClosest(fmt.Errorf("%s has no part %q", f.Path, name), name, f.Nest().Names())
}

// absent returns the error for a name that the section lacks. The text is the whole path that was asked for.
func (f *Field) absent(text, name string) error {
	if advice, isKnown := f.Plan.Absent[name]; isKnown {
		return &AbsentError{Name: text, Reason: advice, Releases: f.document.releasesOf(f.Path.Child(tree.Field(name)))}
	}
	var names []string
	if f.Plan.Kind == plan.Struct {
		for _, sibling := range f.Plan.Fields {
			names = append(names, sibling.Name)
		}
	}
	return withClosest(fmt.Errorf("%s has no field %q", f.Version().APIVersion(), text), name, names)
}

// withClosest adds to an error which of some names was probably meant.
func withClosest(err error, name string, names []string) error {
	if meant, _ := suggest.Closest(name, names); meant != "" {
		return fmt.Errorf("%w; %s", err, suggest.DidYouMean(meant))
	}
	return err
}
