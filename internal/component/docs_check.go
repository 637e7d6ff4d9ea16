package component

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/internal/fieldmap"
	"github.com/componentconfig/componentconfig/internal/suggest"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// DocsMistakes returns an error for each path in the Docs of the component, or of one of its parts, that describes nothing.
func (c *Component) DocsMistakes() []error {
	var mistakes []error
	if c.Docs != nil {
		for _, path := range c.Docs().paths() {
			if err := c.checkDocsPath(path); err != nil {
				mistakes = append(mistakes, err)
			}
		}
	}
	for _, nest := range c.Nests {
		for _, part := range nest.Parts {
			mistakes = append(mistakes, part.Component.DocsMistakes()...)
		}
	}
	return mistakes
}

// paths lists the fields that the docs name, in order.
func (d Docs) paths() []string {
	paths := slices.Clone(d.ValuesHold)
	paths = slices.AppendSeq(paths, maps.Keys(d.Ranges))
	paths = slices.AppendSeq(paths, maps.Keys(d.Values))
	paths = slices.AppendSeq(paths, maps.Keys(d.Gates))
	for path := range d.Descriptions {
		// A description may be that of a map's key, and a map takes any.
		if open := strings.LastIndex(path, "["); open > 0 && strings.HasSuffix(path, "]") {
			path = path[:open]
		}
		paths = append(paths, path)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// checkDocsPath returns an error unless some version spells a field so, or knows it as one of another release.
func (c *Component) checkDocsPath(text string) error {
	steps := tree.ParsePath(text)
	meant := ""
	hasFirstStep := false
	for _, version := range c.Kind().All() {
		path, isFound := fieldmap.Resolve(version.Plan, text)
		hasFirstStep = hasFirstStep || len(path) > 0
		if isFound && path.Fields().String() == text {
			return nil
		}
		if isFound {
			meant = path.Fields().String()
			continue
		}

		section, _ := version.Plan.At(path)
		name := steps[min(len(path), len(steps)-1)].Name
		if _, isKnown := section.Item().Absent[name]; isKnown {
			return nil
		}
		var names []string
		for _, field := range section.Item().Fields {
			names = append(names, field.Name)
		}
		if closest, _ := suggest.Closest(name, names); closest != "" {
			meant = closest
		}
	}

	// Configs may share their Docs, and each have only some of the sections.
	isOfAnotherSection := len(steps) > 1 && !hasFirstStep && meant == ""
	if isOfAnotherSection {
		return nil
	}
	err := fmt.Errorf("the Docs of %s name %q, which no version has as a field", c.Kind().Kind, text)
	if meant != "" {
		return fmt.Errorf("%w; %s", err, suggest.DidYouMean(meant))
	}
	return err
}
