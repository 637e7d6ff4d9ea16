package scheduler

import (
	"embed"
	"slices"

	"github.com/componentconfig/componentconfig/kinds/internal/texts"
	"github.com/componentconfig/componentconfig/loader"
)

//go:embed docs
var docFiles embed.FS

func (s scheduler) docs() loader.Docs {
	docs := texts.Docs(docFiles, "scheduler")
	docs.Values = s.pluginNames()
	docs.Ranges = map[string]loader.Range{
		"clientConnection.burst":            {Min: "0"},
		"parallelism":                       {Min: "1"},
		"percentageOfNodesToScore":          {Min: "0", Max: "100"},
		"podInitialBackoffSeconds":          {Min: "1"},
		"profiles.percentageOfNodesToScore": {Min: "0", Max: "100"},
	}
	return docs
}

// pluginNames lists, by the path of each field that names a plugin, those that fit there.
func (s scheduler) pluginNames() map[string][]string {
	var withArgs []string
	for _, plugin := range s.args {
		withArgs = append(withArgs, plugin.Name)
	}
	names := map[string][]string{"profiles.pluginConfig.name": withArgs}

	for _, point := range points {
		// Nothing tells which points a custom plugin serves.
		fitting := slices.Clone(s.custom)
		for name, served := range s.release.Plugins {
			if point.name == "multiPoint" || slices.Contains(served, point.name) {
				fitting = append(fitting, name)
			}
		}
		slices.Sort(fitting)
		fitting = slices.Compact(fitting)
		at := "profiles.plugins." + point.name
		names[at+".disabled.name"] = slices.Concat([]string{"*"}, fitting)
		// Some releases still have plugins that are on their way out.
		names[at+".enabled.name"] = slices.DeleteFunc(fitting, func(name string) bool { return replacements[name] != "" })
	}
	return names
}

// argsDocs describes one kind of a plugin's args.
func argsDocs(argsKind string) loader.Docs {
	docs := texts.Docs(docFiles, argsKind)
	switch argsKind {
	case "DefaultPreemptionArgs":
		docs.Ranges = map[string]loader.Range{
			"minCandidateNodesAbsolute":   {Min: "0"},
			"minCandidateNodesPercentage": {Min: "0", Max: "100"},
		}
	case "InterPodAffinityArgs":
		docs.Ranges = map[string]loader.Range{"hardPodAffinityWeight": {Min: "0", Max: "100"}}
	case "NodeAffinityArgs":
		docs.Values = affinityOperators()
	case "NodeResourcesFitArgs":
		// The scheduler looks at these only if the plugin is enabled.
		docs.Ranges = map[string]loader.Range{
			"scoringStrategy.resources.weight":                           {Min: "0", Max: "100", Conditional: true},
			"scoringStrategy.requestedToCapacityRatio.shape.score":       {Min: "0", Max: "10", Conditional: true},
			"scoringStrategy.requestedToCapacityRatio.shape.utilization": {Min: "0", Max: "100", Conditional: true},
		}
	case "PodTopologySpreadArgs":
		docs.Ranges = map[string]loader.Range{"defaultConstraints.maxSkew": {Min: "1"}}
	case "VolumeBindingArgs":
		docs.Ranges = map[string]loader.Range{
			"bindTimeoutSeconds": {Min: "0"},
			"shape.score":        {Min: "0", Max: "10"},
			"shape.utilization":  {Min: "0", Max: "100"},
		}
	}
	return docs
}

func affinityOperators() map[string][]string {
	terms := []string{
		"addedAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms",
		"addedAffinity.preferredDuringSchedulingIgnoredDuringExecution.preference",
	}
	operators := map[string][]string{}
	for _, term := range terms {
		operators[term+".matchExpressions.operator"] = []string{"In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"}
		operators[term+".matchFields.operator"] = []string{"In", "NotIn"}
	}
	return operators
}
