package scheduler

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	v1 "k8s.io/kube-scheduler/config/v1"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/suggest"
	"github.com/componentconfig/componentconfig/kinds/internal/rules"
)

// points are the extension points. The release's table says which plugins serve those that are checked.
var points = []struct {
	name    string
	checked bool
	of      func(*v1.Plugins) *v1.PluginSet
}{
	{"multiPoint", false, func(p *v1.Plugins) *v1.PluginSet { return &p.MultiPoint }},
	{"preEnqueue", true, func(p *v1.Plugins) *v1.PluginSet { return &p.PreEnqueue }},
	{"queueSort", true, func(p *v1.Plugins) *v1.PluginSet { return &p.QueueSort }},
	{"preFilter", true, func(p *v1.Plugins) *v1.PluginSet { return &p.PreFilter }},
	{"filter", true, func(p *v1.Plugins) *v1.PluginSet { return &p.Filter }},
	{"postFilter", true, func(p *v1.Plugins) *v1.PluginSet { return &p.PostFilter }},
	{"preScore", true, func(p *v1.Plugins) *v1.PluginSet { return &p.PreScore }},
	{"score", true, func(p *v1.Plugins) *v1.PluginSet { return &p.Score }},
	{"reserve", true, func(p *v1.Plugins) *v1.PluginSet { return &p.Reserve }},
	{"permit", true, func(p *v1.Plugins) *v1.PluginSet { return &p.Permit }},
	{"preBind", true, func(p *v1.Plugins) *v1.PluginSet { return &p.PreBind }},
	{"bind", true, func(p *v1.Plugins) *v1.PluginSet { return &p.Bind }},
	{"postBind", true, func(p *v1.Plugins) *v1.PluginSet { return &p.PostBind }},
	{"placementGenerate", false, func(p *v1.Plugins) *v1.PluginSet { return &p.PlacementGenerate }},
	{"placementScore", false, func(p *v1.Plugins) *v1.PluginSet { return &p.PlacementScore }},
	{"podGroupPostFilter", false, func(p *v1.Plugins) *v1.PluginSet { return &p.PodGroupPostFilter }},
}

const volumeLimits = "use NodeVolumeLimits"

// replacements says what took over from each plugin that was removed.
var replacements = map[string]string{
	"NodeResourcesLeastAllocated": "use NodeResourcesFit with scoringStrategy.type: LeastAllocated",
	"NodeResourcesMostAllocated":  "use NodeResourcesFit with scoringStrategy.type: MostAllocated",
	"RequestedToCapacityRatio":    "use NodeResourcesFit with scoringStrategy.type: RequestedToCapacityRatio",
	"NodeLabel":                   "use NodeAffinity",
	"ServiceAffinity":             "use InterPodAffinity",
	"NodePreferAvoidPods":         "use node taints",
	"SelectorSpread":              "use PodTopologySpread",
	"AzureDiskLimits":             volumeLimits, "CinderLimits": volumeLimits, "EBSLimits": volumeLimits, "GCEPDLimits": volumeLimits,
}

func named(name string) func(v1.Plugin) bool { return func(p v1.Plugin) bool { return p.Name == name } }

func isDisabled(set *v1.PluginSet, name string) bool {
	return slices.ContainsFunc(set.Disabled, named(name)) || slices.ContainsFunc(set.Disabled, named("*"))
}

// addDefaults puts the default plugins first. One that the profile lists again keeps its turn, with the profile's weight.
func addDefaults(p *v1.Plugins, defaults []v1.Plugin) {
	own := slices.Clone(p.MultiPoint.Enabled)
	defaults = slices.DeleteFunc(defaults, func(plugin v1.Plugin) bool { return isDisabled(&p.MultiPoint, plugin.Name) })
	for i := range defaults {
		for j, plugin := range slices.Backward(own) {
			if plugin.Name == defaults[i].Name {
				defaults[i], own = plugin, slices.Delete(own, j, j+1)
				break
			}
		}
	}
	p.MultiPoint.Enabled = slices.Concat(defaults, own)
	for _, point := range points {
		for i := range point.of(p).Disabled {
			point.of(p).Disabled[i].Weight = nil
		}
	}
}

func enabledNames(p *v1.Plugins) map[string]bool {
	names := map[string]bool{}
	for _, point := range points {
		for _, plugin := range point.of(p).Enabled {
			names[plugin.Name] = true
		}
	}
	return names
}

// plugins checks the lists as they are written, since defaults have joined multiPoint's.
func (c checker) plugins(at string, p *v1.Plugins) {
	for _, point := range points {
		set, seen := at+"."+point.name, map[string]string{}
		for i := 0; len(point.of(p).Enabled) > 0 && c.IsSet(rules.Item(set+".enabled", i)); i++ {
			path := rules.Item(set+".enabled", i) + ".name"
			name := c.Written(path)
			c.Once(seen, path, name)
			if served, inTree := c.Release.Plugins[name]; !inTree {
				c.outOfTree(path, name)
			} else if point.checked {
				c.Must(slices.Contains(served, point.name), path, name, "it is no "+point.name+" plugin; multiPoint enables a plugin wherever it can serve")
			}
		}
		for i, plugin := range point.of(p).Disabled {
			if meant := c.misspelt(plugin.Name); meant != "" {
				c.Report(diag.Diagnostic{
					Severity: diag.Warning, Code: diag.IgnoredValue, Path: rules.Item(set+".disabled", i) + ".name", Suggestion: meant,
					Message: "no default plugin has this name, so nothing is disabled", Hint: suggest.DidYouMean(meant),
				})
			}
		}
	}
	sorters, certain := c.serving(p, &p.QueueSort, "queueSort")
	c.Together(len(sorters) <= 1, at+".queueSort", "a profile has one queueSort plugin, and this has "+suggest.Join(sorters, "and"), `list PrioritySort or "*" under disabled`)
	c.Together(len(sorters) > 0 || !certain, at, "the profile is left with no queueSort plugin", "enable PrioritySort")
	binders, certain := c.serving(p, &p.Bind, "bind")
	c.Together(len(binders) > 0 || !certain, at, "the profile is left with no bind plugin", "enable DefaultBinder")
}

// serving returns the plugins that an extension point ends up with. It is not certain if one from another tree might join them.
func (c checker) serving(p *v1.Plugins, set *v1.PluginSet, point string) (names []string, certain bool) {
	certain = true
	for _, plugin := range set.Enabled {
		names = append(names, plugin.Name)
	}
	for _, plugin := range p.MultiPoint.Enabled {
		served, inTree := c.Release.Plugins[plugin.Name]
		if certain = certain && inTree; slices.Contains(served, point) && !isDisabled(set, plugin.Name) && !slices.Contains(names, plugin.Name) {
			names = append(names, plugin.Name)
		}
	}
	return names, certain
}

// misspelt returns the in-tree plugin that an unknown name is close to, or "".
func (c checker) misspelt(name string) string {
	if _, inTree := c.Release.Plugins[name]; inTree || replacements[name] != "" {
		return ""
	}
	meant, _ := suggest.Closest(name, slices.Collect(maps.Keys(c.Release.Plugins)))
	return meant
}

// refused reports whether the scheduler's validation knows a name as that of a removed plugin.
func (c checker) refused(name string) bool { return c.Since(31) && replacements[name] == volumeLimits }

// outOfTree looks at an enabled plugin that the stock scheduler lacks. Another build may have it, so few are errors.
func (c checker) outOfTree(path, name string) {
	const stock = "; the stock scheduler won't start with it"
	d := diag.Diagnostic{Severity: diag.Warning, Code: diag.SuspectValue, Path: path}
	switch why, meant := c.Release.Absence("plugins", name), c.misspelt(name); {
	case c.refused(name) || name == "":
		d.Severity, d.Code, d.Message, d.Hint = diag.Error, diag.InvalidValue, fmt.Sprintf("there is no plugin %q", name), replacements[name]
	case why != "" || replacements[name] != "":
		d.Message, d.Hint = "the plugin "+name+" "+cmp.Or(why, "was removed")+stock, replacements[name]
	case meant != "":
		d.Message, d.Hint, d.Suggestion = fmt.Sprintf("Kubernetes has no plugin %q", redact.Shorten(name))+stock, suggest.DidYouMean(meant), meant
	default:
		return
	}
	c.Report(d)
}

// unusedArgs warns of args that no plugin will be given.
func (c checker) unusedArgs(path, name string, enabled map[string]bool) {
	d := diag.Diagnostic{Severity: diag.Warning, Code: diag.IgnoredValue, Path: path, Message: fmt.Sprintf("these args are never used, because no plugin %q is enabled", redact.Shorten(name))}
	if d.Hint = replacements[name]; d.Hint == "" {
		if d.Suggestion, _ = suggest.Closest(name, slices.Collect(maps.Keys(enabled))); d.Suggestion != "" {
			d.Hint = suggest.DidYouMean(d.Suggestion)
		} else {
			d.Hint = "enable it under plugins, or remove them"
		}
	}
	if c.refused(name) {
		d.Severity, d.Code, d.Message = diag.Error, diag.InvalidValue, "the plugin "+name+" was removed"
	}
	c.Report(d)
}
