// Package scheduler describes the file that kube-scheduler reads, with its plugins' args.
package scheduler

import (
	"sync"

	v1 "k8s.io/kube-scheduler/config/v1"

	"github.com/componentconfig/componentconfig/codecs"
	"github.com/componentconfig/componentconfig/edit"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
	"github.com/componentconfig/componentconfig/loader"
)

type config = v1.KubeSchedulerConfiguration

const (
	kind       = "KubeSchedulerConfiguration"
	apiVersion = v1.GroupName + "/v1"
)

// Spec describes KubeSchedulerConfiguration in a release such as "1.36" or "v1.35.2-eks-1".
// "" means the newest. For a release that isn't known, loader.New returns an error.
func Spec(kubernetesVersion string) loader.Spec[*v1.KubeSchedulerConfiguration] {
	return CustomSpec(kubernetesVersion)
}

// CustomSpec is [Spec] for a scheduler that is built with plugins of its own. Their names
// count as known, and their args are loaded by their specs. One with no args needs only a name.
func CustomSpec(kubernetesVersion string, plugins ...loader.Part) loader.Spec[*v1.KubeSchedulerConfiguration] {
	r, err := release.Get(kubernetesVersion)
	if err != nil {
		return loader.Spec[*config]{Err: err}
	}
	s := newScheduler(r).with(plugins)
	opts := r.Options(kind, fields)
	release.Retire(&opts, v1.SchemeGroupVersion, retired...)
	return loader.Spec[*config]{
		Scheme:      loader.SchemeFor(s.setDefaults, apiVersion),
		Codecs:      opts,
		Complete:    complete,
		Check:       s.check,
		CrossFields: r.Present(kind, crossFields),
		Docs:        s.docs,
		DropIns:     loader.DropIns{None: true},
		Nested:      []loader.Nested{{Path: "profiles.pluginConfig.args", NameField: "name", Parts: s.args}},
	}
}

const useBindFlags = "it is not in v1; use the --bind-address and --secure-port flags"

// fields says what Kubernetes' types don't.
var fields = codecs.Fields{
	Secret:      []string{"extenders.tlsConfig.keyData"},
	Allowed:     map[string][]string{"leaderElection.resourceLock": {"leases"}},
	Conditional: []string{"leaderElection.resourceLock"},
	Removed: map[string]string{
		"healthzBindAddress":             useBindFlags,
		"metricsBindAddress":             useBindFlags,
		"algorithmSource":                "it is not in v1; use profiles and extenders",
		"schedulerName":                  "in v1 it belongs to an item of profiles",
		"hardPodAffinitySymmetricWeight": "in v1 it is hardPodAffinityWeight, in the args of InterPodAffinity",
		"bindTimeoutSeconds":             "in v1 it belongs to the args of VolumeBinding",
		"disablePreemption":              "in v1, disable the DefaultPreemption plugin",
	},
}

var retired = []release.Retired{
	{Version: "v1alpha1", LastServed: 18},
	{Version: "v1alpha2", LastServed: 18},
	{Version: "v1beta1", LastServed: 22},
	{Version: "v1beta2", LastServed: 27, Migratable: true},
	{Version: "v1beta3", LastServed: 28, Migratable: true},
}

// Retired describes the removed versions that can be migrated.
func Retired() []edit.Retired {
	items := map[string]map[string]string{"profiles.pluginConfig": replacements}
	for _, point := range points {
		items["profiles.plugins."+point.name+".enabled"] = replacements
	}
	var versions []edit.Retired
	for _, old := range retired {
		if old.Migratable {
			versions = append(versions, edit.Retired{APIVersion: v1.GroupName + "/" + old.Version, Items: items})
		}
	}
	return versions
}

// scheduler is the scheduler of one release.
type scheduler struct {
	release *release.Release
	// fillConstants gives unset fields the defaults that depend on no other field.
	fillConstants func(*config)
	// defaultPlugins returns a new list of those that a profile has by default.
	defaultPlugins func() []v1.Plugin
	// args are the plugins that have args.
	args []loader.Part
	// custom names the plugins that this build adds to Kubernetes' own.
	custom []string
}

func newScheduler(r *release.Release) scheduler {
	table := sync.OnceValue(func() *config { return release.Default[config](r, kind) })
	return scheduler{
		release:        r,
		fillConstants:  release.Filler(func() *config { return withoutDerived(table()) }),
		defaultPlugins: func() []v1.Plugin { return table().Profiles[0].Plugins.MultiPoint.DeepCopy().Enabled },
		args:           argsOf(r),
	}
}
