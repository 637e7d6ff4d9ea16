package scheduler

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	v1 "k8s.io/kube-scheduler/config/v1"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/hint"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
	"github.com/componentconfig/componentconfig/kinds/internal/rules"
)

const useVolumeLimits = "use NodeVolumeLimits"

// replacements says what took over from each plugin that was removed.
var replacements = map[string]string{
	"NodeResourcesLeastAllocated": "use NodeResourcesFit with scoringStrategy.type: LeastAllocated",
	"NodeResourcesMostAllocated":  "use NodeResourcesFit with scoringStrategy.type: MostAllocated",
	"RequestedToCapacityRatio":    "use NodeResourcesFit with scoringStrategy.type: RequestedToCapacityRatio",
	"NodeLabel":                   "use NodeAffinity",
	"ServiceAffinity":             "use InterPodAffinity",
	"NodePreferAvoidPods":         "use node taints",
	"SelectorSpread":              "use PodTopologySpread",
	"AzureDiskLimits":             useVolumeLimits,
	"CinderLimits":                useVolumeLimits,
	"EBSLimits":                   useVolumeLimits,
	"GCEPDLimits":                 useVolumeLimits,
}

// plugins holds the rules for a profile's lists of plugins.
func (c checker) plugins(at string, p *v1.Plugins) {
	for _, point := range points {
		set := point.of(p)
		if len(set.Enabled) > 0 {
			c.enabledPlugins(at+"."+point.name+".enabled", point)
		}
		for i, plugin := range set.Disabled {
			c.disabledPlugin(rules.Item(at+"."+point.name+".disabled", i)+".name", plugin.Name)
		}
	}

	c.weights(at, p)

	sorters, complete := c.serving(p, &p.QueueSort, "queueSort")
	if len(sorters) > 1 {
		message := "a profile has one queueSort plugin, and this has " + hint.Join(sorters, "and")
		c.Conflict(at+".queueSort", message, `list PrioritySort or "*" under disabled`)
	}
	if len(sorters) == 0 && complete {
		c.Conflict(at, "the profile is left with no queueSort plugin", "enable PrioritySort")
	}
	binders, complete := c.serving(p, &p.Bind, "bind")
	if len(binders) == 0 && complete {
		c.Conflict(at, "the profile is left with no bind plugin", "enable DefaultBinder")
	}
}

// enabledPlugins checks a list as it is written, since the default plugins have joined multiPoint's in the config.
func (c checker) enabledPlugins(list string, point point) {
	seen := rules.Seen{}
	for i := 0; c.IsSet(rules.Item(list, i)); i++ {
		path := rules.Item(list, i) + ".name"
		name := c.Written(path)
		c.Once(seen, path, name)
		served, inTree := c.Release.Plugins[name]
		switch {
		case c.isRefused(name) && point.name != "multiPoint":
			// The validation overlooks multiPoint, where 1.31 still finds these plugins.
			c.removedPlugin(path, name)
		case !inTree && slices.Contains(c.custom, name):
			// Nothing tells which points it serves.
		case !inTree:
			c.outOfTree(path, name)
		case point.name != "multiPoint" && !slices.Contains(served, point.name):
			c.Invalid(path, name, "it is no "+point.name+" plugin; multiPoint enables a plugin wherever it can serve")
		}
	}
}

func (c checker) disabledPlugin(path, name string) {
	meant := c.meantPlugin(name)
	if meant == "" {
		return
	}
	c.Report(diag.Diagnostic{
		Severity:   diag.Warning,
		Code:       diag.IgnoredValue,
		Path:       path,
		Message:    "no default plugin has this name, so nothing is disabled",
		Hint:       hint.DidYouMean(meant),
		Suggestion: meant,
	})
}

// serving returns the plugins that an extension point ends up with.
// They are not complete if multiPoint has an out-of-tree plugin, which might serve the point too.
func (c checker) serving(p *v1.Plugins, set *v1.PluginSet, point string) (names []string, complete bool) {
	for _, plugin := range set.Enabled {
		names = append(names, plugin.Name)
	}
	complete = true
	for _, plugin := range p.MultiPoint.Enabled {
		served, inTree := c.Release.Plugins[plugin.Name]
		if !inTree {
			complete = false
		}
		if slices.Contains(served, point) && !isDisabled(set, plugin.Name) && !slices.Contains(names, plugin.Name) {
			names = append(names, plugin.Name)
		}
	}
	return names, complete
}

// meantPlugin returns the known plugin that an unknown name is close to, or "".
func (c checker) meantPlugin(name string) string {
	_, inTree := c.Release.Plugins[name]
	if inTree || slices.Contains(c.custom, name) || replacements[name] != "" {
		return ""
	}
	meant, _ := hint.Closest(name, slices.AppendSeq(slices.Clone(c.custom), maps.Keys(c.Release.Plugins)))
	return meant
}

// isRefused reports whether the scheduler's validation knows a name as that of a removed plugin.
func (c checker) isRefused(name string) bool {
	return c.Since(31) && replacements[name] == useVolumeLimits
}

func (c checker) removedPlugin(path, name string) {
	message := "the plugin " + name + " was removed"
	c.Report(diag.Diagnostic{Code: diag.InvalidValue, Path: path, Message: message, Hint: replacements[name]})
}

// outOfTree refuses an enabled plugin that the stock scheduler lacks, if another release has it or if
// it is a near miss of a known name. Any other may be a plugin of another build.
func (c checker) outOfTree(path, name string) {
	const stockFails = "; the stock scheduler won't start with it"
	d := diag.Diagnostic{Code: diag.InvalidValue, Path: path, Hint: replacements[name]}
	absence := c.Release.Absence(release.PluginSection, name)
	meant := c.meantPlugin(name)
	switch {
	case name == "":
		d.Message = fmt.Sprintf("there is no plugin %q", name)
	case name == "*":
		d.Message = `"*" is no plugin: it stands for all of them only under disabled`
		d.Hint = "remove it: the default plugins are enabled already"
	case absence != "" || replacements[name] != "":
		d.Message = "the plugin " + name + " " + cmp.Or(absence, "was removed") + stockFails
	case meant != "":
		d.Message = fmt.Sprintf("Kubernetes has no plugin %q", hint.Shorten(name)) + stockFails
		if len(c.custom) > 0 {
			d.Message = fmt.Sprintf("this scheduler has no plugin %q", hint.Shorten(name))
		}
		d.Hint = hint.DidYouMean(meant)
		d.Suggestion = meant
	default:
		return
	}
	c.Report(d)
}
