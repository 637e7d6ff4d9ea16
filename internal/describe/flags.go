package describe

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/lazy"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Command is all the flags of a program, whether or not its component binds them.
type Command struct {
	Description string
	// Flags are by name. The Type of each is as pflag names it. What one leaves empty is taken from its field.
	Flags map[string]Entry
	// Gates are in order. They count unless the component has its own.
	Gates []component.Gate
	// Absence says what is known of a name that is no flag, or returns "". It may be nil.
	Absence func(name string) string
}

// Flags lists the program's flags by name.
func (k *Kind) Flags() []Entry { return k.flags() }

// FlagIn returns a flag with its field as a version names it. Otherwise that is as the newest does.
func (k *Kind) FlagIn(version *catalog.Version, flag Entry) Entry {
	field := k.fieldSetBy(flag)
	if field == nil || version == nil || field.Component() != k.Component {
		return flag
	}
	flag.Sets = ""
	if path, isPlaced := field.Version().PathIn(version, field.Path); isPlaced {
		flag.Sets = path.String()
	}
	return flag
}

// Flag returns one by its name, which has no dashes in front.
func (k *Kind) Flag(name string) (Entry, bool) { return named(k.flags(), name) }

// ResolveFlag is Flag with an error. For a flag that only other releases have, that is an [*AbsentError].
func (k *Kind) ResolveFlag(name string) (Entry, error) {
	if flag, isFlag := k.Flag(name); isFlag {
		return flag, nil
	}
	reason := ""
	if absence := k.command().Absence; absence != nil {
		reason = absence(name)
	}
	if releases := k.releasesOfFlag(name); releases != "" {
		return Entry{}, &AbsentError{Name: dashed(name), Reason: cmp.Or(reason, "this release lacks it"), Releases: releases}
	}
	if reason != "" {
		return Entry{}, fmt.Errorf("there is no flag %q: %s", dashed(name), reason)
	}
	return Entry{}, withClosest(fmt.Errorf("there is no flag %q", dashed(name)), dashed(name), each(namesOf(k.flags()), dashed))
}

func dashed(flag string) string { return "--" + flag }

// named searches entries that are in order.
func named(entries []Entry, name string) (Entry, bool) {
	i, isFound := slices.BinarySearchFunc(entries, name, func(e Entry, name string) int { return strings.Compare(e.Name, name) })
	if !isFound {
		return Entry{}, false
	}
	return entries[i], true
}

func namesOf(entries []Entry) []string {
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name
	}
	return names
}

func (k *Kind) releasesOfFlag(name string) string {
	if k.Command == nil {
		return ""
	}
	return k.releasesWith(func(other *Kind) bool {
		_, hasFlag := other.command().Flags[name]
		return hasFlag
	})
}

func (k *Kind) listFlags() []Entry {
	bound := k.boundFlags()
	declared := k.command().Flags
	names := slices.Sorted(maps.Keys(declared))
	if k.Command == nil {
		names = slices.Sorted(maps.Keys(bound))
	}

	flags := make([]Entry, len(names))
	for i, name := range names {
		flag := declared[name]
		flag.Name = name
		flag.trimBrackets()
		flag.Description = cmp.Or(k.docsOf(k.Component).Flags[name], flag.Description)
		flag.fillFrom(bound[name])
		flag.Notes = slices.Concat(flag.Notes, bound[name].Notes)
		flag.Type = cmp.Or(flagTypes[flag.Type], flag.Type)
		flag.releases = func() string { return k.releasesOfFlag(name) }
		if field := k.fieldSetBy(flag); field != nil {
			// A binding shows a zero for a pointer that is nil, and the two don't mean the same.
			if field.Value == nil && field.Declared.Pointer {
				flag.Default = declared[name].Default
			}
			flag.fillFrom(field.Entry)
		}
		flags[i] = flag
	}
	return flags
}

// fieldSetBy returns nil for a flag that sets none.
func (k *Kind) fieldSetBy(flag Entry) *Field {
	if flag.Sets == "" || k.Component == nil {
		return nil
	}
	field, err := k.Root(nil).Resolve(flag.Sets)
	if err != nil || field.Declared == nil {
		return nil
	}
	return field
}

// fillFrom gives a flag what it lacks, from its binding or from its field.
func (e *Entry) fillFrom(other Entry) {
	e.Description = cmp.Or(e.Description, other.Description)
	e.Type = cmp.Or(e.Type, other.Type)
	e.Deprecated = cmp.Or(e.Deprecated, other.Deprecated)
	e.Sets = cmp.Or(e.Sets, other.Sets)
	e.Range = cmp.Or(e.Range, other.Range)
	// A field has a list or a map in another form than a command line has.
	if e.Default == "" && !strings.HasPrefix(other.Default, "[") && !strings.HasPrefix(other.Default, "{") {
		e.Default = other.Default
	}
	if e.Allowed == nil {
		e.Allowed = other.Allowed
	}
	if e.Needs == nil {
		e.Needs = other.Needs
	}
}

// boundFlags describes the flags of the component and its parts as pflag has them.
func (k *Kind) boundFlags() map[string]Entry {
	c := k.Component
	if c == nil {
		return nil
	}
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	if c.FileFlags != nil {
		c.FileFlags(set)
	}
	bindings, _ := c.Bind(set) // what could be bound is still worth describing

	flags := map[string]Entry{}
	set.VisitAll(func(flag *pflag.Flag) {
		if !flag.Hidden || flag.Deprecated != "" {
			flags[flag.Name] = ofPflag(flag)
		}
	})
	// The usage of the gates' flag goes on to list them, which Gates does better.
	if flag, exists := flags[k.GatesFlag()]; exists && c.Gates != nil {
		flag.Description, _, _ = strings.Cut(flag.Description, " The gates are:")
		flags[k.GatesFlag()] = flag
	}

	link := func(owner *component.Component, version *catalog.Version, prefix tree.Path) {
		binding := bindings.Of(owner)
		for name, flag := range flags {
			if binding == nil || binding.Fields[name] == nil {
				continue
			}
			if path, isPlaced := owner.Config.PathIn(version, binding.Fields[name]); isPlaced {
				flag.Sets = prefix.Child(path...).String()
			}
			flag.Description = cmp.Or(k.docsOf(owner).Flags[name], flag.Description)
			flags[name] = flag
		}
	}

	newest := c.Kind().Versions[0]
	link(c, newest, nil)
	for _, nest := range c.Nests {
		nestPath, _ := c.Config.PathIn(newest, nest.Fields())
		for _, part := range nest.Parts {
			link(part.Component, part.Pin(newest), nestPath.Child(tree.Field(part.Name)))
		}
	}
	return flags
}

// addedToUsage matches the remarks that binding has put after a flag's own usage.
var addedToUsage = lazy.Regexp(` \((without a config file the default is .*?|DEPRECATED: set \S+ in the config file)\)`)

func ofPflag(flag *pflag.Flag) Entry {
	_, usage := pflag.UnquoteUsage(flag)
	entry := Entry{
		Description: strings.TrimSpace(addedToUsage().ReplaceAllString(usage, "")),
		Type:        flag.Value.Type(),
		Default:     flag.DefValue,
		Deprecated:  flag.Deprecated,
	}
	entry.trimBrackets()
	for _, remark := range addedToUsage().FindAllStringSubmatch(usage, -1) {
		advice, isDeprecation := strings.CutPrefix(remark[1], "DEPRECATED: ")
		entry.note(!isDeprecation, remark[1])
		if isDeprecation {
			entry.Deprecated = advice
		}
	}
	return entry
}

// trimBrackets takes off those in which pflag prints the default of a list or a map. No command line has them.
func (e *Entry) trimBrackets() {
	if strings.HasSuffix(e.Type, "Slice") || strings.HasSuffix(e.Type, "Array") || strings.HasPrefix(e.Type, "stringTo") {
		e.Default = strings.Trim(e.Default, "[]")
	}
}

// flagTypes puts pflag's names for types in plain words.
var flagTypes = map[string]string{
	"bool":            "true or false",
	"string":          "text",
	"int":             "a whole number",
	"int32":           "a whole number",
	"int64":           "a whole number",
	"uint":            "a whole number",
	"uint32":          "a whole number",
	"uint64":          "a whole number",
	"float32":         "a number",
	"float64":         "a number",
	"duration":        "a duration",
	"quantity":        "a quantity such as 100m, 2 or 512Mi",
	"ip":              "an IP address",
	"stringSlice":     "a list, as in a,b",
	"int32Slice":      "a list of whole numbers, as in 1,2",
	"stringArray":     "text, once for each item",
	"mapStringBool":   "a map, as in a=true,b=false",
	"mapStringString": "a map, as in a=1,b=2",
	"stringToString":  "a map, as in a=1,b=2",
}
