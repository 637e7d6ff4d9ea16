package controllermanager

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/kinds/internal/flagrules"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
)

// controllersFlag lists controllers. "*" stands for all that are on by default, and "-" before a name turns one off.
const controllersFlag = "controllers"

func turnsOff(item flagrules.Item) bool { return strings.HasPrefix(item.Text, "-") }

func checkControllers(c flagrules.Checker) {
	items := c.Items(controllersFlag)
	if len(items) == 0 {
		return
	}
	known := c.Command.Names(release.ControllerSection)
	firstMentions := map[string]flagrules.Item{}
	for _, item := range items {
		name := strings.TrimPrefix(item.Text, "-")
		if item.Text == flagrules.AllControllers || !c.Exists(item.Flag, name, "controller", release.ControllerSection, known) {
			continue
		}
		controller := cmp.Or(known[name], name)
		first, isRepeated := firstMentions[controller]
		switch {
		case !isRepeated:
			firstMentions[controller] = item
		case turnsOff(first) != turnsOff(item):
			message := fmt.Sprintf("%q has no effect, because %q comes before it", item.Text, first.Text)
			c.Warn(item.Flag, name, diag.IgnoredValue, message, "keep one of the two", first.Flag)
		}
	}

	turnsAnyOn := slices.ContainsFunc(items, func(item flagrules.Item) bool { return !turnsOff(item) })
	if !turnsAnyOn && c.HasAllItems(controllersFlag) {
		const message = "--controllers turns none on, so all are off"
		c.Warn(items[0].Flag, "", diag.DroppedDefault, message, `start the list with "*" to keep the others`)
	}
}

// runs reports whether a controller that is on by default stays on, as far as --controllers is given.
func runs(c flagrules.Checker, controller string) bool {
	last, isGiven := c.Given(controllersFlag)
	if !isGiven || last.Unknown {
		return !isGiven
	}
	known := c.Command.Names(release.ControllerSection)
	hasAll := false
	for _, item := range c.Items(controllersFlag) {
		name := strings.TrimPrefix(item.Text, "-")
		if cmp.Or(known[name], name) == controller {
			return !turnsOff(item)
		}
		hasAll = hasAll || item.Text == flagrules.AllControllers
	}
	return hasAll
}
