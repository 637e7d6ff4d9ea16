package flagrules

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/hint"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
)

// Checker checks one command line for one release. Its questions answer "no" where the answer isn't certain:
// when a value is a placeholder, or when a flag is absent from a command line that may not be complete.
type Checker struct {
	*check.FlagPass
	Command *release.Command
	// choices are those of its Program.
	choices map[string][]string
}

// Since reports whether the release is 1.minor or newer.
func (c Checker) Since(minor int) bool { return c.Command.Release.Since(minor) }

// Given returns the last use of a flag, whatever its value.
func (c Checker) Given(name string) (check.Flag, bool) {
	uses := c.Flags.Get(name)
	if len(uses) == 0 {
		return check.Flag{}, false
	}
	return uses[len(uses)-1], true
}

// Known returns the last use of a flag, if its value is known.
func (c Checker) Known(name string) (check.Flag, bool) {
	flag, isGiven := c.Given(name)
	return flag, isGiven && !flag.Unknown
}

// Filled returns the last use of a flag, if its value is known and isn't empty.
func (c Checker) Filled(name string) (check.Flag, bool) {
	flag, isKnown := c.Known(name)
	return flag, isKnown && flag.Value != ""
}

// Value returns the value in effect, for a flag with the given default.
func (c Checker) Value(name, byDefault string) (value string, isCertain bool) {
	flag, isGiven := c.Given(name)
	if !isGiven {
		return byDefault, c.Flags.Complete
	}
	return flag.Value, !flag.Unknown
}

// Lacks reports whether a flag that is empty by default is certain to be empty.
func (c Checker) Lacks(name string) bool {
	value, isCertain := c.Value(name, "")
	return isCertain && value == ""
}

// IsOn reports whether a boolean flag is certain to be true.
func (c Checker) IsOn(name string, byDefault bool) bool {
	value, isCertain := c.Value(name, strconv.FormatBool(byDefault))
	isOn, _ := strconv.ParseBool(value) // a value that doesn't parse isn't certain
	return isCertain && isOn
}

// IsOff reports whether a boolean flag that is false by default is certain to be so.
func (c Checker) IsOff(name string) bool {
	_, isCertain := c.Value(name, "false")
	return isCertain && !c.IsOn(name, false)
}

// Number returns the value of a whole number, for a flag with the given default.
func (c Checker) Number(name string, byDefault int) (number int, isCertain bool) {
	value, isCertain := c.Value(name, strconv.Itoa(byDefault))
	parsed, err := strconv.ParseInt(value, 0, 0)
	return int(parsed), isCertain && err == nil
}

// Duration is Number for a duration.
func (c Checker) Duration(name string, byDefault time.Duration) (duration time.Duration, isCertain bool) {
	value, isCertain := c.Value(name, byDefault.String())
	duration, err := time.ParseDuration(value)
	return duration, isCertain && err == nil
}

// Item is one of the things that a flag lists.
type Item struct {
	Flag check.Flag
	// Text is all of it. In a map, Key and Value are its two sides without their spaces.
	Text, Key, Value string
}

// Items returns the known items of a list, over all uses of its flag.
func (c Checker) Items(name string) []Item {
	var items []Item
	for _, flag := range c.Flags.Get(name) {
		if flag.Unknown {
			continue
		}
		texts, _ := splitList(flag.Value) // a value that doesn't parse is unknown
		for _, text := range texts {
			items = append(items, Item{Flag: flag, Text: text})
		}
	}
	return items
}

// Entries returns the known entries of a map that is written as "a=1,b=2". Of two with one key, only the last counts.
func (c Checker) Entries(name string) []Item {
	var entries []Item
	seen := map[string]bool{}
	for _, flag := range slices.Backward(c.Flags.Get(name)) {
		for _, text := range slices.Backward(strings.Split(flag.Value, ",")) {
			key, value, _ := strings.Cut(text, "=")
			key = strings.TrimSpace(key)
			if !flag.Unknown && text != "" && !seen[key] {
				seen[key] = true
				entries = append(entries, Item{Flag: flag, Text: text, Key: key, Value: strings.TrimSpace(value)})
			}
		}
	}
	slices.Reverse(entries)
	return entries
}

// HasAllItems reports whether a list or a map is certain to have no more than its known items.
func (c Checker) HasAllItems(name string) bool {
	return c.Flags.Complete && !slices.ContainsFunc(c.Flags.Get(name), func(flag check.Flag) bool { return flag.Unknown })
}

// Refuse reports an error about a part of a flag's value, or about the flag if the part is "".
func (c Checker) Refuse(flag check.Flag, part, message, advice string, related ...check.Flag) {
	c.Report(flag, part, diag.Diagnostic{Message: message, Hint: advice}, related...)
}

// Invalid refuses a flag's value.
func (c Checker) Invalid(flag check.Flag, detail string, related ...check.Flag) {
	c.InvalidItem(Item{Flag: flag, Text: flag.Value}, detail, related...)
}

// InvalidItem refuses one item.
func (c Checker) InvalidItem(item Item, detail string, related ...check.Flag) {
	message := fmt.Sprintf("--%s %q is not valid: %s", item.Flag.Name, hint.Shorten(item.Text), detail)
	c.Refuse(item.Flag, item.Text, message, "", related...)
}

// Warn says that a flag doesn't do what it seems to.
func (c Checker) Warn(flag check.Flag, part string, code diag.Code, message, advice string, related ...check.Flag) {
	c.Report(flag, part, diag.Diagnostic{Severity: diag.Warning, Code: code, Message: message, Hint: advice}, related...)
}

// Exclude refuses a flag beside another.
func (c Checker) Exclude(flag, other check.Flag, advice string) {
	c.Refuse(flag, "", fmt.Sprintf("--%s can't be given along with --%s", flag.Name, other.Name), advice, other)
}

// Need refuses a flag for lacking another, if that is certain.
func (c Checker) Need(flag check.Flag, other string) {
	if c.Lacks(other) {
		c.Refuse(flag, "", fmt.Sprintf("--%s needs --%s", flag.Name, other), "give both, or neither")
	}
}

// Together refuses either of two flags without the other.
func (c Checker) Together(one, other string) {
	if flag, ok := c.Filled(one); ok {
		c.Need(flag, other)
	}
	if flag, ok := c.Filled(other); ok {
		c.Need(flag, one)
	}
}

// Chosen reports whether an item is one of some choices, and refuses it if not.
func (c Checker) Chosen(item Item, choices []string) bool {
	const mostListed = 8
	if slices.Contains(choices, item.Text) {
		return true
	}
	d := diag.Diagnostic{Message: fmt.Sprintf("--%s doesn't take %q", item.Flag.Name, hint.Shorten(item.Text))}
	named := slices.DeleteFunc(slices.Clone(choices), func(choice string) bool { return choice == "" })
	if len(named) <= mostListed {
		d.Message += ", but only " + hint.Join(named, "or")
	}
	c.Report(item.Flag, item.Text, withSuggestion(d, item.Text, named))
	return false
}

// Exists reports whether a name is one of those in a section of the component's table, and refuses it if not.
func (c Checker) Exists(flag check.Flag, name, what, section string, known map[string]string) bool {
	if _, exists := known[name]; exists {
		return true
	}
	if absence := c.Command.Absence(section, name); absence != "" {
		c.Refuse(flag, name, fmt.Sprintf("the %s %q %s", what, name, absence), "remove it from --"+flag.Name)
		return false
	}
	d := diag.Diagnostic{Message: fmt.Sprintf("--%s names an unknown %s, %q", flag.Name, what, hint.Shorten(name))}
	c.ReportUnknown(flag, name, withSuggestion(d, name, slices.Collect(maps.Keys(known))))
	return false
}

func withSuggestion(d diag.Diagnostic, text string, choices []string) diag.Diagnostic {
	d.Suggestion, d.Fixable = hint.Closest(text, choices)
	if d.Suggestion != "" {
		d.Hint = hint.DidYouMean(d.Suggestion)
	}
	return d
}

// Between holds a whole number to its bounds.
func (c Checker) Between(name string, least, most int) {
	flag, isKnown := c.Known(name)
	number, _ := c.Number(name, 0)
	switch {
	case !isKnown || least <= number && number <= most:
	case most == math.MaxInt:
		c.Invalid(flag, fmt.Sprintf("it must be %d or more", least))
	default:
		c.Invalid(flag, fmt.Sprintf("it must be from %d to %d", least, most))
	}
}

// AtLeast holds whole numbers to a lower bound.
func (c Checker) AtLeast(least int, names ...string) {
	for _, name := range names {
		c.Between(name, least, math.MaxInt)
	}
}

// LastsAtLeast holds durations to a lower bound.
func (c Checker) LastsAtLeast(least time.Duration, names ...string) {
	for _, name := range names {
		flag, isKnown := c.Known(name)
		duration, _ := c.Duration(name, 0)
		if isKnown && duration < least {
			c.Invalid(flag, fmt.Sprintf("it must be %s or more", least))
		}
	}
}

// Period is a flag that is a duration, with its default.
type Period struct {
	Name    string
	Default time.Duration
}

// Longer refuses two periods unless the first is more than some times the second.
func (c Checker) Longer(long, short Period, times float64) {
	longValue, isLongCertain := c.Duration(long.Name, long.Default)
	shortValue, isShortCertain := c.Duration(short.Name, short.Default)
	if !isLongCertain || !isShortCertain || float64(longValue) > times*float64(shortValue) {
		return
	}
	relation := "longer than"
	if times != 1 {
		relation = fmt.Sprintf("more than %g times", times)
	}
	message := fmt.Sprintf("--%s, %s, must be %s --%s, %s", long.Name, longValue, relation, short.Name, shortValue)
	given := slices.Concat(c.Flags.Get(long.Name), c.Flags.Get(short.Name))
	c.Refuse(given[0], "", message, "", given[1:]...)
}
