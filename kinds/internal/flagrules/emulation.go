package flagrules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
)

// This file has the rules for a component that is told to act as an earlier release.

const emulationFlag = "emulated-version"

// MayEmulate reports whether the component is told to act as another release.
func (c Checker) MayEmulate() bool {
	isOther := func(flag check.Flag) bool {
		return flag.Unknown || strings.TrimPrefix(flag.Value, "kube=") != c.Command.Release.String()
	}
	_, limitsFeatures := c.Given("min-compatibility-version")
	return limitsFeatures || slices.ContainsFunc(c.Flags.Get(emulationFlag), isOther)
}

// emulation holds the release to those that the component can act as, and says what is then not judged.
func (c Checker) emulation() {
	flag, isGiven := c.Given(emulationFlag)
	if !isGiven || !c.MayEmulate() {
		return
	}
	c.NotChecked(flag, "under --"+emulationFlag+", the stages of feature gates and the rules that depend on them are not known")

	// It goes back three releases, but not beyond the one that brought the flag. That one could go back by one.
	const firstWithFlag = 31
	newest := c.Command.Release.Minor
	oldest := max(newest-3, firstWithFlag)
	oldest = min(oldest, newest-1)
	for _, item := range c.Items(emulationFlag) {
		text, isKubernetes := strings.CutPrefix(strings.TrimPrefix(item.Text, "kube="), "1.")
		minor, err := strconv.Atoi(text)
		if isKubernetes && err == nil && (minor < oldest || minor > newest) {
			message := fmt.Sprintf("%s can act only as a release from 1.%d to its own", c.Command.Release, oldest)
			c.ReportUnknown(item.Flag, item.Text, diag.Diagnostic{Message: message, Hint: "name one of those, or remove the flag"})
		}
	}
}
