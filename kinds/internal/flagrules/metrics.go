package flagrules

import (
	"fmt"

	"github.com/spf13/pflag"

	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
	"github.com/componentconfig/componentconfig/kinds/internal/rules"
)

const metricPattern = `[a-zA-Z_:][\w:]*`

var (
	metricName     = lazy.Regexp(`^` + metricPattern + `$`)
	metricAndLabel = lazy.Regexp(`^` + metricPattern + `,[a-zA-Z_]\w*$`)
)

// metrics holds the rules for the flags that say which metrics are served.
func (c Checker) metrics() {
	const labelsFlag = "allow-metric-labels"
	previous := fmt.Sprintf("1.%d", c.Command.Release.Minor-1)
	if flag, ok := c.Filled("show-hidden-metrics-for-version"); ok && flag.Value != previous {
		c.Invalid(flag, "it can only be the previous release, "+previous)
	}

	for _, flag := range c.Flags.Get(labelsFlag) {
		if flag.Unknown {
			continue
		}
		var allowed map[string]string
		value := valueOf(func(fs *pflag.FlagSet) { fs.StringToStringVar(&allowed, "flag", nil, "") })
		_ = value.Set(flag.Value) // a value that doesn't parse is unknown
		for _, key := range rules.Keys(allowed) {
			if !metricAndLabel().MatchString(key) {
				c.InvalidItem(Item{Flag: flag, Text: key}, "a key names a metric and one of its labels, as in metric,label=value")
			}
		}
	}

	if !c.Since(36) {
		return
	}
	for _, item := range c.Items("disabled-metrics") {
		if !metricName().MatchString(item.Text) {
			c.InvalidItem(item, "it must be the full name of a metric")
		}
	}
	labels, hasLabels := c.Filled(labelsFlag)
	if manifest, ok := c.Filled(labelsFlag + "-manifest"); ok && hasLabels {
		c.Exclude(labels, manifest, "list all the labels in that file")
	}
}
