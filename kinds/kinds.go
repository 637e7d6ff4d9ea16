// Package kinds describes the config files of Kubernetes' own components. Each
// component has a package below this one, whose specs a loader takes as it takes any other.
package kinds

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/apiserver"
	"github.com/componentconfig/componentconfig/kinds/controllermanager"
	"github.com/componentconfig/componentconfig/kinds/hardening"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/node"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
	"github.com/componentconfig/componentconfig/kinds/kubelet"
	"github.com/componentconfig/componentconfig/kinds/proxy"
	"github.com/componentconfig/componentconfig/kinds/scheduler"
	"github.com/componentconfig/componentconfig/lint"
)

// Linter returns the command line of [Suite]. Add your own kinds to it.
func Linter() lint.Linter { return lint.For(Suite()) }

// Suite returns all the kinds, the hosts that carry them, and the rules that can be selected.
func Suite() check.Suite {
	components := []check.Kind{
		kubelet.Kind(),
		kubelet.CredentialProviderKind(),
		proxy.Kind(),
		apiserver.Kind(),
		controllermanager.Kind(),
		scheduler.Kind(),
	}
	return check.Suite{
		Kinds:     append(components, apiserver.ConfigKinds()...),
		Unchecked: unchecked(),
		Releases:  release.Names(),
		Finders:   append(hosts.Finders(), apiserver.HeaderlessFinder()),
		Boot:      node.Boot,
		Rules:     hardening.Rules(),
	}
}

// unchecked lists the other kinds of the configs' groups.
func unchecked() []schema.GroupKind {
	var all []schema.GroupKind
	add := func(group string, kinds ...string) {
		for _, name := range kinds {
			all = append(all, schema.GroupKind{Group: group, Kind: name})
		}
	}
	add("kubelet.config.k8s.io", "SerializedNodeConfigSource", "ImagePullIntent", "ImagePulledRecord")
	add("apiserver.config.k8s.io", "ValidatingAdmissionPolicyConfiguration", "MutatingAdmissionPolicyConfiguration")
	add("audit.k8s.io", "Event", "EventList", "PolicyList")
	return all
}
