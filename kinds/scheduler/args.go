package scheduler

import (
	"errors"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	v1 "k8s.io/kube-scheduler/config/v1"

	"github.com/componentconfig/componentconfig/kinds/internal/release"
	"github.com/componentconfig/componentconfig/kinds/internal/rules"
)

// args holds the rules for the args of the in-tree plugins.
func (c checker) args(at string, args runtime.Object, enabled bool) {
	switch args := args.(type) {
	case *v1.DefaultPreemptionArgs:
		c.preemption(at, args)
	case *v1.DynamicResourcesArgs:
		c.dynamicResources(at, args)
	case *v1.InterPodAffinityArgs:
		rules.Between(c.Rules, at+".hardPodAffinityWeight", args.HardPodAffinityWeight, 0, 100)
	case *v1.NodeAffinityArgs:
		c.affinity(at+".addedAffinity", args.AddedAffinity)
	case *v1.NodeResourcesBalancedAllocationArgs:
		c.balancedAllocation(at, args)
	case *v1.NodeResourcesFitArgs:
		// The scheduler looks at these only when it builds the plugin.
		if enabled {
			c.ignoredResources(at, args)
			c.scoringStrategy(at+".scoringStrategy", args.ScoringStrategy)
		}
	case *v1.PodTopologySpreadArgs:
		c.spread(at, args)
	case *v1.VolumeBindingArgs:
		c.volumeBinding(at, args)
	}
}

func (c checker) preemption(at string, args *v1.DefaultPreemptionArgs) {
	share := at + ".minCandidateNodesPercentage"
	count := at + ".minCandidateNodesAbsolute"
	rules.Between(c.Rules, share, args.MinCandidateNodesPercentage, 0, 100)
	rules.AtLeast(c.Rules, count, args.MinCandidateNodesAbsolute, 0)
	if *args.MinCandidateNodesPercentage == 0 && *args.MinCandidateNodesAbsolute == 0 {
		c.Conflict(share, "the percentage and the absolute number can't both be zero", "", count)
	}
}

func (c checker) dynamicResources(at string, args *v1.DynamicResourcesArgs) {
	filter := at + ".filterTimeout"
	binding := at + ".bindingTimeout"
	c.Gated(args.FilterTimeout != nil, filter, "DRASchedulerFilterTimeout")
	c.Gated(args.BindingTimeout != nil, binding, "DRADeviceBindingConditions")
	c.NotNegative(filter, args.FilterTimeout)
	c.NoShorter(binding, args.BindingTimeout, time.Second)
}

// affinity has Kubernetes' own parsers judge a node affinity.
func (c checker) affinity(at string, affinity *corev1.NodeAffinity) {
	if affinity == nil {
		return
	}
	preferred := field.NewPath(at, "preferredDuringSchedulingIgnoredDuringExecution")
	terms := affinity.PreferredDuringSchedulingIgnoredDuringExecution
	_, err := nodeaffinity.NewPreferredSchedulingTerms(terms, field.WithPath(preferred))
	for _, fault := range fieldErrors(at, err) {
		// The parser's paths leave out the term's "preference".
		fault.Field = strings.Replace(fault.Field, "].match", "].preference.match", 1)
		c.Refuse(fault)
	}

	if selector := affinity.RequiredDuringSchedulingIgnoredDuringExecution; selector != nil {
		required := field.NewPath(at, "requiredDuringSchedulingIgnoredDuringExecution")
		_, err := nodeaffinity.NewNodeSelector(selector, field.WithPath(required))
		c.Refuse(fieldErrors(at, err)...)
	}
}

// fieldErrors takes an aggregate error apart. An error in it that names no field is put at a path.
func fieldErrors(path string, err error) field.ErrorList {
	if err == nil {
		return nil
	}
	var faults field.ErrorList
	for _, single := range utilerrors.Flatten(utilerrors.NewAggregate([]error{err})).Errors() {
		fault, namesField := errors.AsType[*field.Error](single)
		if !namesField {
			fault = field.Invalid(field.NewPath(path), nil, single.Error())
		}
		faults = append(faults, fault)
	}
	return faults
}

func (c checker) balancedAllocation(at string, args *v1.NodeResourcesBalancedAllocationArgs) {
	seen := rules.Seen{}
	for i, item := range args.Resources {
		path := rules.Item(at+".resources", i)
		c.Once(seen, path+".name", item.Name)
		if item.Weight != 1 {
			c.Invalid(path+".weight", item.Weight, "can only be 1")
		}
	}
}

func (c checker) ignoredResources(at string, args *v1.NodeResourcesFitArgs) {
	for i, name := range args.IgnoredResources {
		c.QualifiedName(rules.Item(at+".ignoredResources", i), name)
	}
	for i, group := range args.IgnoredResourceGroups {
		path := rules.Item(at+".ignoredResourceGroups", i)
		c.QualifiedName(path, group)
		if strings.Contains(group, "/") {
			c.Invalid(path, group, "is the part of a resource's name before the slash")
		}
	}
}

func (c checker) scoringStrategy(at string, strategy *v1.ScoringStrategy) {
	c.Allowed(at + ".type")
	for i := range strategy.Resources {
		rules.Between(c.Rules, rules.Item(at+".resources", i)+".weight", &strategy.Resources[i].Weight, 1, 100)
	}

	usesRatio := strategy.Type == v1.RequestedToCapacityRatio
	if strategy.RequestedToCapacityRatio == nil {
		if usesRatio {
			c.Conflict(at+".type", "this type needs requestedToCapacityRatio, with a shape", "")
		}
		return
	}
	ratio := at + ".requestedToCapacityRatio"
	c.shape(ratio+".shape", strategy.RequestedToCapacityRatio.Shape)
	if !usesRatio && c.Since(36) {
		c.Conflict(ratio, "requestedToCapacityRatio needs type: RequestedToCapacityRatio", "", at+".type")
	}
}

// shape checks the points of a curve that turns utilization into a score.
func (c checker) shape(at string, shape []v1.UtilizationShapePoint) {
	if len(shape) == 0 {
		c.Missing(at, "it needs at least one point")
	}
	for i := range shape {
		path := rules.Item(at, i)
		rules.Between(c.Rules, path+".utilization", &shape[i].Utilization, 0, 100)
		rules.Between(c.Rules, path+".score", &shape[i].Score, 0, 10)
		if i > 0 && shape[i].Utilization <= shape[i-1].Utilization {
			c.Invalid(path+".utilization", shape[i].Utilization, "must be above that of the point before")
		}
	}
}

func (c checker) spread(at string, args *v1.PodTopologySpreadArgs) {
	list := at + ".defaultConstraints"
	if args.DefaultingType == v1.SystemDefaulting && len(args.DefaultConstraints) > 0 {
		c.Conflict(list, "defaultConstraints needs defaultingType: List", "", at+".defaultingType")
	}
	seen := rules.Seen{}
	for i, constraint := range args.DefaultConstraints {
		path := rules.Item(list, i)
		rules.AtLeast(c.Rules, path+".maxSkew", &constraint.MaxSkew, 1)
		c.QualifiedName(path+".topologyKey", constraint.TopologyKey)
		rules.Chosen(c.Rules, path+".whenUnsatisfiable", constraint.WhenUnsatisfiable)
		if constraint.LabelSelector != nil {
			c.Invalid(path+".labelSelector", nil, "a default constraint takes its selector from each pod")
		}
		c.Once(seen, path, constraint.TopologyKey+" with "+string(constraint.WhenUnsatisfiable))
	}
}

// capacityGate returns the gate that lets VolumeBinding score nodes by their storage.
func capacityGate(r *release.Release) string {
	if r.Since(33) {
		return "StorageCapacityScoring"
	}
	return "VolumeCapacityPriority"
}

func (c checker) volumeBinding(at string, args *v1.VolumeBindingArgs) {
	rules.AtLeast(c.Rules, at+".bindTimeoutSeconds", args.BindTimeoutSeconds, 0)
	gate := capacityGate(c.Release)
	c.Gated(args.Shape != nil, at+".shape", gate)
	// With the gate on, an empty shape gets the default.
	if c.Gates.On(gate) && len(args.Shape) > 0 {
		c.shape(at+".shape", args.Shape)
	}
}
