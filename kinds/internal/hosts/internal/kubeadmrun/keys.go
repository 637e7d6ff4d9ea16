package kubeadmrun

import (
	"fmt"
	"slices"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/hint"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/ownkeys"
)

// The keys under which a config has each component's arguments.
const (
	APIServer         = "apiServer"
	ControllerManager = "controllerManager"
	Scheduler         = "scheduler"
	NodeRegistration  = "nodeRegistration"
)

// Args holds each component's arguments, by the keys above.
type Args map[string][]Arg

// Read returns the arguments in a ClusterConfiguration, an InitConfiguration
// or a JoinConfiguration. It reports the faults of the keys that lead to them.
func (f Format) Read(kind string, config check.Value) Args {
	if kind != ClusterKind {
		nodeKeys.check(config)
		registration := config.Get(NodeRegistration)
		registrationKeys.check(registration)
		return Args{NodeRegistration: f.args(registration.Get("kubeletExtraArgs"))}
	}

	clusterKeys.check(config)
	args := Args{}
	for _, key := range []string{APIServer, ControllerManager, Scheduler} {
		componentKeys.check(config.Get(key))
		args[key] = f.args(config.Get(key, "extraArgs"))
	}
	return args
}

// Keys are those of one of a host's maps.
type Keys struct {
	// Leading are those on the way to a component's settings.
	Leading []string
	// Others are the rest, or at least all that look like a leading one.
	Others []string
}

var (
	clusterKeys = Keys{Leading: []string{APIServer, ControllerManager, Scheduler, "featureGates", "kubernetesVersion"}}
	nodeKeys    = Keys{Leading: []string{NodeRegistration, "patches"}}

	componentKeys    = Keys{Leading: []string{"extraArgs", "extraVolumes"}, Others: []string{"extraEnvs"}}
	registrationKeys = Keys{Leading: []string{"kubeletExtraArgs"}}
	itemKeys         = Keys{Leading: []string{"name", "value"}}
)

const (
	inCluster      = "it belongs at the top of the ClusterConfiguration"
	inExtraArgs    = "flags belong in extraArgs under apiServer, controllerManager or scheduler"
	inKubeletArgs  = "the kubelet's flags belong in nodeRegistration.kubeletExtraArgs"
	inOwnDocument  = "a component's config belongs in a document of its own, or in a patch"
	inNodeDocument = "it belongs at the top of the InitConfiguration or the JoinConfiguration"
)

// homes says where to write the keys that people put in the wrong map, or remember from older versions.
var homes = map[string]string{
	APIServer:                    inCluster,
	ControllerManager:            inCluster,
	Scheduler:                    inCluster,
	NodeRegistration:             inNodeDocument,
	"patches":                    inNodeDocument,
	"featureGates":               "a component's gates belong in its feature-gates flag, or in its own config",
	"extraArgs":                  inExtraArgs + ", and " + inKubeletArgs,
	"extraVolumes":               "it belongs under apiServer, controllerManager or scheduler",
	"apiServerExtraArgs":         inExtraArgs,
	"controllerManagerExtraArgs": inExtraArgs,
	"schedulerExtraArgs":         inExtraArgs,
	"kubeletExtraArgs":           inKubeletArgs,
	"kubeletArgs":                inKubeletArgs,
	"kubelet":                    inOwnDocument,
	"kubeletConfiguration":       inOwnDocument,
	"kubeProxy":                  inOwnDocument,
}

// check is CheckWith for a map of kubeadm's, which only logs an unknown key.
func (k Keys) check(v check.Value) { k.CheckWith(v, diag.Warning, homes) }

// CheckWith reports the keys of a map that are slips for leading ones, or that belong elsewhere. The last argument says
// where those belong. The severity is an error for a host that refuses an unknown key, and a warning for one that ignores it.
func (k Keys) CheckWith(v check.Value, severity diag.Severity, homes map[string]string) {
	if !v.IsMap() {
		if v.Exists() && !v.IsUnknown() {
			report(v, diag.Diagnostic{Code: diag.WrongType, Message: v.Key() + " must be a map"})
		}
		return
	}
	for _, entry := range v.Items() {
		key := entry.Key()
		if slices.Contains(k.Leading, key) || slices.Contains(k.Others, key) || isTemplate(key) {
			continue
		}
		fault, isSlip := ownkeys.Slip(v, key, k.Leading, k.Others...)
		if home, isMisplaced := homes[key]; isMisplaced {
			fault = diag.Diagnostic{Code: diag.UnknownField, Hint: home}
		} else if !isSlip {
			continue
		}
		fault.Severity = severity
		fault.Message = fmt.Sprintf("unknown field %q", hint.Shorten(key))
		if severity == diag.Warning {
			fault.Message += " is ignored"
		}
		report(entry, fault)
	}
}
