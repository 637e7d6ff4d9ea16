// Package kinds describes the config files of Kubernetes' own components. Each
// component has a package below this one, whose specs a loader takes as it takes any other.
package kinds

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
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
	"github.com/componentconfig/componentconfig/loader"
)

const (
	kubeletGroup = "kubelet.config.k8s.io"
	serverGroup  = "apiserver.config.k8s.io"
	legacyGroup  = "apiserver.k8s.io"
	auditGroup   = "audit.k8s.io"
)

// Linter returns the command line of [Suite]. Add your own kinds to it.
func Linter() lint.Linter { return lint.For(Suite()) }

// Suite returns all the kinds, the hosts that carry them, and the rules that can be selected.
func Suite() check.Suite {
	return check.Suite{
		Kinds:     withUpgrades(slices.Concat(nodeKinds(), controlPlaneKinds(), apiserver.AdmissionKinds())),
		Unchecked: unchecked(),
		Releases:  release.Names(),
		Finders:   hosts.Finders(),
		Boot:      node.Boot,
		Rules:     hardening.Rules(),
	}
}

func nodeKinds() []check.Kind {
	return []check.Kind{
		{
			Name:        "kubelet",
			GroupKind:   schema.GroupKind{Group: kubeletGroup, Kind: "KubeletConfiguration"},
			Spec:        anySpec(kubelet.Spec),
			CommandLine: kubelet.CommandLine,
			Windows:     kubelet.Windows(),
			Configz:     "kubeletconfig",
		},
		{
			Name:      "credential-provider",
			GroupKind: schema.GroupKind{Group: kubeletGroup, Kind: "CredentialProviderConfig"},
			Spec:      anySpec(kubelet.CredentialProviderSpec),
			Folder:    true,
			Reader:    check.Reader{Kind: "kubelet", Flag: "image-credential-provider-config"},
		},
		{
			Name:         "kube-proxy",
			GroupKind:    schema.GroupKind{Group: "kubeproxy.config.k8s.io", Kind: "KubeProxyConfiguration"},
			Spec:         anySpec(proxy.SpecWithFlags),
			CommandLine:  proxy.CommandLine,
			Windows:      proxy.Windows(),
			Configz:      "kubeproxy.config.k8s.io",
			ConfigzMoves: proxy.ConfigzMoves,
		},
	}
}

func controlPlaneKinds() []check.Kind {
	return []check.Kind{
		{Name: "kube-apiserver", CommandLine: apiserver.CommandLine},
		{Name: "kube-controller-manager", CommandLine: controllermanager.CommandLine},
		{
			Name:        "scheduler",
			GroupKind:   schema.GroupKind{Group: "kubescheduler.config.k8s.io", Kind: "KubeSchedulerConfiguration"},
			Spec:        anySpec(scheduler.Spec),
			CommandLine: scheduler.CommandLine,
			Retired:     scheduler.Retired(),
			Configz:     "componentconfig",
			Reader:      check.Reader{Kind: "scheduler", Flag: "config"},
		},
		{
			Name:      "audit",
			GroupKind: schema.GroupKind{Group: auditGroup, Kind: "Policy"},
			Spec:      anySpec(apiserver.AuditPolicy),
			Retired:   apiserver.RetiredAuditPolicies(),
			Security:  true,
		},
		securityKind("encryption", "EncryptionConfiguration", "encryption-provider-config", anySpec(apiserver.Encryption)),
		{
			GroupKind: schema.GroupKind{Kind: "EncryptionConfig"},
			Spec:      anySpec(apiserver.LegacyEncryption),
			Security:  true,
			Reader:    check.Reader{Kind: "kube-apiserver", Flag: "encryption-provider-config"},
		},
		securityKind("authentication", "AuthenticationConfiguration", "authentication-config", anySpec(apiserver.Authentication)),
		securityKind("authorization", "AuthorizationConfiguration", "authorization-config", anySpec(apiserver.Authorization)),
		{
			Name:      "egress-selector",
			GroupKind: schema.GroupKind{Group: legacyGroup, Kind: "EgressSelectorConfiguration"},
			Spec:      anySpec(apiserver.EgressSelector),
		},
		{
			Name:      "tracing",
			GroupKind: schema.GroupKind{Group: serverGroup, Kind: "TracingConfiguration"},
			Spec:      anySpec(apiserver.Tracing),
		},
	}
}

// securityKind returns a kind of the API server's, given the flag that names its file.
func securityKind(name, kindName, flag string, spec func(string) loader.AnySpec) check.Kind {
	return check.Kind{
		Name:      name,
		GroupKind: schema.GroupKind{Group: serverGroup, Kind: kindName},
		Spec:      spec,
		Security:  true,
		Reader:    check.Reader{Kind: "kube-apiserver", Flag: flag},
	}
}

func anySpec[T runtime.Object](spec func(string) loader.Spec[T]) func(string) loader.AnySpec {
	return func(release string) loader.AnySpec { return spec(release) }
}

// unchecked lists the other kinds of the configs' groups.
func unchecked() []schema.GroupKind {
	var all []schema.GroupKind
	add := func(group string, kinds ...string) {
		for _, name := range kinds {
			all = append(all, schema.GroupKind{Group: group, Kind: name})
		}
	}
	add(kubeletGroup, "SerializedNodeConfigSource", "ImagePullIntent", "ImagePulledRecord")
	add(serverGroup, "ValidatingAdmissionPolicyConfiguration", "MutatingAdmissionPolicyConfiguration")
	add(auditGroup, "Event", "EventList", "PolicyList")
	return all
}
