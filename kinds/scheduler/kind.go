package scheduler

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/check"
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
		Configz:     "componentconfig",
		Reader:      check.Reader{Kind: "scheduler", Flag: "config"},
	})
}
