package scheduler

import (
	"slices"

	v1 "k8s.io/kube-scheduler/config/v1"
)

// point is an extension point: a step of scheduling at which plugins run.
type point struct {
	name string
	of   func(*v1.Plugins) *v1.PluginSet
}

var points = []point{
	{name: "multiPoint", of: func(p *v1.Plugins) *v1.PluginSet { return &p.MultiPoint }},
	{name: "preEnqueue", of: func(p *v1.Plugins) *v1.PluginSet { return &p.PreEnqueue }},
	{name: "queueSort", of: func(p *v1.Plugins) *v1.PluginSet { return &p.QueueSort }},
	{name: "preFilter", of: func(p *v1.Plugins) *v1.PluginSet { return &p.PreFilter }},
	{name: "filter", of: func(p *v1.Plugins) *v1.PluginSet { return &p.Filter }},
	{name: "postFilter", of: func(p *v1.Plugins) *v1.PluginSet { return &p.PostFilter }},
	{name: "preScore", of: func(p *v1.Plugins) *v1.PluginSet { return &p.PreScore }},
	{name: "score", of: func(p *v1.Plugins) *v1.PluginSet { return &p.Score }},
	{name: "reserve", of: func(p *v1.Plugins) *v1.PluginSet { return &p.Reserve }},
	{name: "permit", of: func(p *v1.Plugins) *v1.PluginSet { return &p.Permit }},
	{name: "preBind", of: func(p *v1.Plugins) *v1.PluginSet { return &p.PreBind }},
	{name: "bind", of: func(p *v1.Plugins) *v1.PluginSet { return &p.Bind }},
	{name: "postBind", of: func(p *v1.Plugins) *v1.PluginSet { return &p.PostBind }},
	{name: "placementGenerate", of: func(p *v1.Plugins) *v1.PluginSet { return &p.PlacementGenerate }},
	{name: "placementScore", of: func(p *v1.Plugins) *v1.PluginSet { return &p.PlacementScore }},
	{name: "podGroupPostFilter", of: func(p *v1.Plugins) *v1.PluginSet { return &p.PodGroupPostFilter }},
}

func isDisabled(set *v1.PluginSet, name string) bool {
	return slices.ContainsFunc(set.Disabled, func(plugin v1.Plugin) bool { return plugin.Name == name || plugin.Name == "*" })
}

// enabledNames returns the plugins that are enabled at any extension point.
func enabledNames(p *v1.Plugins) map[string]bool {
	names := map[string]bool{}
	for _, point := range points {
		for _, plugin := range point.of(p).Enabled {
			names[plugin.Name] = true
		}
	}
	return names
}
