//go:build probe

// Command kube-scheduler prints what a release's scheduler accepts, or its verdicts.
package main

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/kubernetes/cmd/kube-scheduler/app"
	"k8s.io/kubernetes/pkg/scheduler/apis/config"
	"k8s.io/kubernetes/pkg/scheduler/apis/config/scheme"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins"

	"github.com/componentconfig/componentconfig/parity/cmd/release-tables/probe/record"
)

type answer struct {
	record.Component
	// Plugins gives the extension points of each in-tree plugin.
	Plugins map[string][]string `json:"plugins"`
}

func main() { record.Main(describe, judge) }

func describe() answer {
	out := answer{Component: record.Command(app.NewSchedulerCommand()), Plugins: map[string][]string{}}
	for name := range plugins.NewInTreeRegistry() {
		out.Plugins[name] = pointsOf(name)
	}
	return out
}

// pointsOf builds a profile that has a plugin in multiPoint, and returns the extension points at which it turns up.
func pointsOf(plugin string) []string {
	const document = "apiVersion: kubescheduler.config.k8s.io/v1\nkind: KubeSchedulerConfiguration\n" +
		"profiles: [{plugins: {multiPoint: {enabled: [{name: %s}]}}}]"
	decoded, _, err := scheme.Codecs.UniversalDecoder().Decode(fmt.Appendf(nil, document, plugin), nil, nil)
	utilruntime.Must(err)
	built, err := build(decoded.(*config.KubeSchedulerConfiguration))
	utilruntime.Must(err)
	lists := built.Profiles["default-scheduler"].ListPlugins()

	points := []string{}
	for field, value := range reflect.ValueOf(*lists).Fields() {
		enabled := value.Interface().(config.PluginSet).Enabled
		if slices.ContainsFunc(enabled, func(p config.Plugin) bool { return p.Name == plugin }) {
			points = append(points, strings.ToLower(field.Name[:1])+field.Name[1:])
		}
	}
	slices.Sort(points)
	return points
}
