package scheduler

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/hint"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
	"github.com/componentconfig/componentconfig/kinds/internal/upgrade"
	"github.com/componentconfig/componentconfig/loader"
)

// Kind describes the scheduler's config and flags for a [check.Suite]. The plugins are as [CustomSpec] takes them.
func Kind(plugins ...loader.Part) check.Kind {
	return upgrade.Complete(release.Scheduler, check.Kind{
		Name:        "scheduler",
		GroupKind:   schema.GroupKind{Group: "kubescheduler.config.k8s.io", Kind: kind},
		Spec:        func(version string) loader.AnySpec { return CustomSpec(version, plugins...) },
		CommandLine: commandLine,
		Retired:     Retired(),
		Follow:      func(setup check.Setup) { noteOutOfTree(setup, plugins) },
		Configz:     "componentconfig",
		Reader:      check.Reader{Kind: "scheduler", Flag: "config"},
	})
}

// noteOutOfTree lists the enabled plugins that are neither Kubernetes' own nor among some parts.
func noteOutOfTree(setup check.Setup, own []loader.Part) {
	for _, layer := range setup.Layers {
		doc := layer.Value.Document()
		version, _ := doc.ReleaseFor(setup.Release)
		r, err := release.Get(version)
		if err != nil {
			return // that the release isn't known has been said
		}
		for _, point := range layer.Value.Select("profiles[].plugins[]") {
			for _, plugin := range point.Select("enabled[].name") {
				name := plugin.Text()
				_, inTree := r.Plugins[name]
				isOwn := slices.ContainsFunc(own, func(part loader.Part) bool { return part.Name == name })
				if !inTree && !isOwn && name != "*" && !plugin.IsUnknown() {
					doc.NotChecked(plugin, hint.Shorten(name)+" is none of the stock scheduler's plugins, so nothing is known of it")
				}
			}
		}
	}
}
