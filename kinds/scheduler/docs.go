package scheduler

import (
	"embed"

	"github.com/componentconfig/componentconfig/kinds/internal/texts"
	"github.com/componentconfig/componentconfig/loader"
)

//go:embed docs
var docFiles embed.FS

func configDocs() loader.Docs {
	docs := texts.Docs(docFiles, "scheduler")
	docs.Ranges = map[string]loader.Range{
		"clientConnection.burst":            {Min: "0"},
		"parallelism":                       {Min: "1"},
		"percentageOfNodesToScore":          {Min: "0", Max: "100"},
		"podInitialBackoffSeconds":          {Min: "1"},
		"profiles.percentageOfNodesToScore": {Min: "0", Max: "100"},
	}
	return docs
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
