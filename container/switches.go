package container

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/suggest"
	"github.com/componentconfig/componentconfig/loader"
)

// switches is generic.controllers, read as Kubernetes does: the first mention of a name wins.
type switches struct {
	list []string
	// first gives the index of each controller's first mention.
	first map[string]int
	star  bool
}

func (c *Container[T]) switches(config T) switches {
	list, _ := field[[]string](config, switchesPath)
	s := switches{list: *list, first: map[string]int{}, star: *list == nil || slices.Contains(*list, "*")}
	for i, entry := range slices.Backward(s.list) {
		s.first[c.names[strings.TrimPrefix(entry, "-")]] = i
	}
	return s
}

func isOff(entry string) bool { return strings.HasPrefix(entry, "-") }

func (s switches) runs(m member) bool {
	if i, ok := s.first[m.Name]; ok {
		return !isOff(s.list[i])
	}
	return s.star && !m.off
}

// Enabled returns the names of the controllers that a config turns on, in the order of registration.
func (c *Container[T]) Enabled(config T) (names []string) {
	on := c.switches(config)
	for _, m := range c.members {
		if on.runs(m) {
			names = append(names, m.Name)
		}
	}
	return names
}

func entryPath(i int) string { return fmt.Sprintf("%s[%d]", switchesPath, i) }

func (c *Container[T]) check(config T, checker *loader.Checker) {
	s := c.switches(config)
	for i, entry := range s.list {
		word := strings.TrimPrefix(entry, "-")
		switch name, known := c.names[word]; {
		case entry == "*":
		case !known:
			checker.Report(c.unknown(i, entry, word))
		case isOff(s.list[s.first[name]]) != isOff(entry):
			checker.Report(diag.Diagnostic{
				Severity: diag.Warning, Code: diag.Conflict, Path: entryPath(i),
				Message: fmt.Sprintf("%s is turned both on and off", name), Hint: fmt.Sprintf("the first mention, %q, wins", s.list[s.first[name]]),
			}, entryPath(s.first[name]))
		}
	}
	if len(s.list) > 0 && !slices.ContainsFunc(s.list, func(entry string) bool { return !isOff(entry) }) {
		checker.Report(diag.Diagnostic{
			Severity: diag.Warning, Code: diag.DroppedDefault, Path: switchesPath,
			Message: `a list of "-name" entries alone turns every controller off`, Hint: `add "*" to keep the others on`,
		})
		return
	}
	for _, m := range c.members {
		if path := partsPath + "." + m.Name; !s.runs(m) && !checker.Partial() && checker.Customized(path) {
			checker.ReportKey(diag.Diagnostic{
				Severity: diag.Warning, Code: diag.IgnoredValue, Path: path,
				Message: m.Name + " is configured, and is turned off", Hint: fmt.Sprintf("turn it on in %s, or remove its settings", switchesPath),
			})
		}
	}
}

func (c *Container[T]) unknown(i int, entry, word string) diag.Diagnostic {
	names := slices.Sorted(maps.Keys(c.names))
	d := diag.Diagnostic{Code: diag.InvalidValue, Path: entryPath(i), Message: fmt.Sprintf("unknown controller %q", word)}
	if meant, certain := suggest.Closest(word, names); meant != "" {
		d.Suggestion, d.Fixable = strings.TrimSuffix(entry, word)+meant, certain
		d.Hint = suggest.DidYouMean(d.Suggestion)
	} else {
		d.Hint = "the controllers are " + suggest.Join(slices.Compact(slices.Sorted(maps.Values(c.names))), "and")
	}
	return d
}
