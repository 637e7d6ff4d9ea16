package scheduler

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	v1 "k8s.io/kube-scheduler/config/v1"

	"github.com/componentconfig/componentconfig/codecs"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
	"github.com/componentconfig/componentconfig/loader"
)

// argsOf returns the plugins that have args in a release. The args of each are a nested document of their own kind.
func argsOf(r *release.Release) []loader.Part {
	return slices.Concat(
		part[v1.DefaultPreemptionArgs](r, nil),
		part[v1.DynamicResourcesArgs](r, nil),
		part[v1.InterPodAffinityArgs](r, nil),
		part[v1.NodeAffinityArgs](r, nil),
		part(r, deriveBalancedAllocation),
		part(r, deriveFit),
		part[v1.PodTopologySpreadArgs](r, nil),
		part(r, deriveVolumeBinding),
	)
}

// argsFields says, by the kind of args, what Kubernetes' types don't.
var argsFields = map[string]codecs.Fields{
	"NodeResourcesFitArgs": {
		Allowed:     map[string][]string{"scoringStrategy.type": {"LeastAllocated", "MostAllocated", "RequestedToCapacityRatio"}},
		Conditional: []string{"scoringStrategy.type"},
	},
	"PodTopologySpreadArgs": {
		Allowed: map[string][]string{
			"defaultingType":                       {"System", "List"},
			"defaultConstraints.whenUnsatisfiable": {"DoNotSchedule", "ScheduleAnyway"},
		},
	},
}

// objectPointer is a pointer to the struct A, and an object.
type objectPointer[A any] interface {
	*A
	runtime.Object
}

// part returns the part for args of type A, or none if the release lacks them.
// derive sets the defaults that depend on other fields, and may be nil.
func part[A any, P objectPointer[A]](r *release.Release, derive func(*release.Release, P)) []loader.Part {
	argsKind := reflect.TypeFor[A]().Name()
	if r.Defaults[argsKind] == nil {
		return nil
	}
	fillConstants := release.Filler(func() P { return release.Default[A](r, argsKind) })
	setDefaults := func(args P) {
		if derive != nil {
			derive(r, args)
		}
		fillConstants(args)
	}
	spec := loader.Spec[P]{
		Scheme:      loader.SchemeFor(setDefaults, apiVersion),
		Codecs:      r.Options(argsKind, argsFields[argsKind]),
		CrossFields: []string{"*"}, // the rules for args are the scheduler's, and read the profile around them
		DropIns:     loader.DropIns{None: true},
		Docs:        func() loader.Docs { return argsDocs(argsKind) },
	}
	return []loader.Part{{Name: strings.TrimSuffix(argsKind, "Args"), Spec: spec}}
}

func deriveBalancedAllocation(_ *release.Release, args *v1.NodeResourcesBalancedAllocationArgs) {
	args.Resources = weighted(args.Resources)
}

func deriveFit(r *release.Release, args *v1.NodeResourcesFitArgs) {
	strategy := args.ScoringStrategy
	if strategy == nil {
		return
	}
	strategy.Resources = weighted(strategy.Resources)
	if strategy.Resources == nil {
		strategy.Resources = release.Default[v1.NodeResourcesFitArgs](r, "NodeResourcesFitArgs").ScoringStrategy.Resources
	}
}

// deriveVolumeBinding makes an empty shape nil, and so the default, in a release that scores storage.
func deriveVolumeBinding(r *release.Release, args *v1.VolumeBindingArgs) {
	if len(args.Shape) == 0 && r.With(nil).On("StorageCapacityScoring") {
		args.Shape = nil
	}
}

// weighted gives each resource a weight. An empty list becomes nil, and so the default.
func weighted(resources []v1.ResourceSpec) []v1.ResourceSpec {
	var out []v1.ResourceSpec
	for _, item := range resources {
		item.Weight = cmp.Or(item.Weight, 1)
		out = append(out, item)
	}
	return out
}
