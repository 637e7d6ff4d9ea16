package flagrules

import (
	"maps"
	"slices"
	"sync"

	cliflag "k8s.io/component-base/cli/flag"

	"github.com/componentconfig/componentconfig/kinds/internal/release"
	"github.com/componentconfig/componentconfig/kinds/internal/rules"
)

// This file has the flags that take only a few values. The rules, "explain" and editors all read the same lists.

// AllControllers is the item of a list of controllers that stands for all those which are on by default.
const AllControllers = "*"

// sharedChoices is Program.Choices for the flags that several programs have.
var sharedChoices = sync.OnceValue(func() map[string][]string {
	return map[string][]string{
		"leader-elect-resource-lock": {"leases"},
		"logging-format":             rules.LogFormats,
		"tls-cipher-suites":          cliflag.TLSCipherPossibleValues(),
		"tls-min-version":            append(cliflag.TLSPossibleVersions(), ""),
	}
})

// Choices returns the values that a flag, or each of its items, can have.
func (c Checker) Choices(name string) []string { return choicesOf(name, c.choices) }

func choicesOf(name string, own map[string][]string) []string {
	if choices, isOwn := own[name]; isOwn {
		return choices
	}
	return sharedChoices()[name]
}

// HoldToChoices refuses the value of each flag unless it is one of its choices.
func (c Checker) HoldToChoices(names ...string) {
	for _, name := range names {
		if flag, ok := c.Known(name); ok {
			c.Chosen(Item{Flag: flag, Text: flag.Value}, c.Choices(name))
		}
	}
}

// valuesToOffer returns the values of a flag that are worth writing, and so neither an empty one nor an alias.
func (p Program) valuesToOffer(command *release.Command, name string) []string {
	section, listsNames := p.Sections[name]
	if !listsNames {
		return slices.DeleteFunc(slices.Clone(choicesOf(name, p.Choices)), func(choice string) bool { return choice == "" })
	}
	names := command.Names(section)
	maps.DeleteFunc(names, func(_, standsFor string) bool { return standsFor != "" })
	if section == release.ControllerSection {
		names[AllControllers] = ""
	}
	return slices.Sorted(maps.Keys(names))
}
