package scheduler_test

import (
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/kinds/internal/kindtest"
	"github.com/componentconfig/componentconfig/kinds/scheduler"
	"github.com/componentconfig/componentconfig/loader"
)

func TestEnabledPlugins(t *testing.T) {
	enable := func(point, plugin string) string {
		return "profiles: [{plugins: {" + point + ": {enabled: [{name: " + plugin + "}]}}}]"
	}
	kindtest.Run(t, scheduler.Spec, header, []kindtest.Case{
		{Body: enable("score", `"*"`), Want: "error profiles[0].plugins.score.enabled[0].name"},
		{Release: "1.30", Body: enable("filter", "EBSLimits")},
		{Release: "1.31", Body: enable("filter", "EBSLimits"), Want: "error profiles[0].plugins.filter.enabled[0].name"},
		{Release: "1.31", Body: enable("multiPoint", "EBSLimits")},
		{
			Release: "1.32",
			Body:    enable("multiPoint", "EBSLimits"),
			Want:    "error profiles[0].plugins.multiPoint.enabled[0].name",
		},
		{
			Release: "1.30",
			Body:    "profiles: [{plugins: {multiPoint: {enabled: [{name: EBSLimits}]}}, pluginConfig: [{name: EBSLimits}]}]",
		},
		{
			Release: "1.31",
			Body:    "profiles: [{plugins: {multiPoint: {enabled: [{name: EBSLimits}]}}, pluginConfig: [{name: EBSLimits}]}]",
			Want:    "error profiles[0].pluginConfig[0].name",
		},
		{
			Release: "1.34",
			Body:    enable("multiPoint", "GangScheduling"),
			Want:    "error profiles[0].plugins.multiPoint.enabled[0].name",
		},
		{Release: "1.35", Body: enable("multiPoint", "GangScheduling")},
		{Release: "1.31", Body: enable("postBind", "DynamicResources")},
		{
			Release: "1.32",
			Body:    enable("postBind", "DynamicResources"),
			Want:    "error profiles[0].plugins.postBind.enabled[0].name",
		},
		{Body: enable("score", "SelectorSpread"), Want: "error profiles[0].plugins.score.enabled[0].name"},
		{Body: enable("score", "NodeResourceFit"), Want: "error profiles[0].plugins.score.enabled[0].name"},
		{Body: enable("score", "NodeResourcesAllocatable")},
		{Body: enable("score", "ImageLocality, weight: -1"), Want: "error profiles[0].plugins.score.enabled[0].weight"},
		{
			Body: enable("multiPoint", "TaintToleration, weight: -1"),
			Want: "error profiles[0].plugins.multiPoint.enabled[0].weight",
		},
		{Body: enable("multiPoint", "ImageLocality, weight: -1")},
	})
}

func TestArgsByRelease(t *testing.T) {
	const (
		args        = "profiles:\n- pluginConfig:\n  - "
		ratio       = "requestedToCapacityRatio: {shape: [{utilization: 0, score: 1}]}"
		errorInArgs = "error profiles[0].pluginConfig[0].args."
	)
	kindtest.Run(t, scheduler.Spec, header, []kindtest.Case{
		{
			Release: "1.35",
			Body:    args + "{name: NodeResourcesFit, args: {scoringStrategy: {type: MostAllocated, " + ratio + "}}}",
		},
		{
			Release: "1.36",
			Body:    args + "{name: NodeResourcesFit, args: {scoringStrategy: {type: MostAllocated, " + ratio + "}}}",
			Want:    errorInArgs + "scoringStrategy.requestedToCapacityRatio",
		},
		{
			Release: "1.35",
			Body:    args + "{name: DynamicResources, args: {bindingTimeout: 5m}}",
			Want:    errorInArgs + "bindingTimeout",
		},
		{Release: "1.36", Body: args + "{name: DynamicResources, args: {bindingTimeout: 5m}}"},
	})
}

func TestExtendersAtStart(t *testing.T) {
	const ignoring = "extenders: [{managedResources: [{name: example.com/gpu, ignoredByScheduler: true}]}]\n"
	kindtest.Run(t, scheduler.Spec, header, []kindtest.Case{
		{Body: ignoring},
		{
			Body: ignoring + "profiles: [{plugins: {multiPoint: {disabled: [{name: NodeResourcesFit}]}}}]",
			Want: "error extenders[0].managedResources[0].ignoredByScheduler",
		},
		{Body: "extenders: [{tlsConfig: {insecure: true}}]"},
		{Body: "extenders: [{tlsConfig: {insecure: true, caFile: /a}}]", Want: "error extenders[0].tlsConfig.insecure"},
	})
}

func TestTheGateOfVolumeScoringByRelease(t *testing.T) {
	const body = "profiles: [{pluginConfig: [{name: VolumeBinding, args: {shape: [{utilization: 0, score: 1}]}}]}]"
	for release, gate := range map[string]string{"1.32": "VolumeCapacityPriority", "1.33": "StorageCapacityScoring"} {
		l, err := loader.New(scheduler.Spec(release))
		if err != nil {
			t.Fatal(err)
		}
		found := kindtest.Findings(t, l, header+body)
		if len(found) != 1 || !strings.Contains(found[0].Message, gate) {
			t.Errorf("in %s, got %v and want an error that names %s", release, found, gate)
		}
	}
}
