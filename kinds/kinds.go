// Package kinds describes the config files of Kubernetes' own components. Each
// component has a package below this one, whose specs a loader takes as it takes any other.
package kinds

import (
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/kinds/apiserver"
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

// Linter returns a linter for all the kinds. Add your own to its Kinds.
func Linter() lint.Linter {
	l := lint.Linter{Releases: release.Names(), Kinds: []lint.Kind{
		kind(kubeletGroup, "KubeletConfiguration", kubelet.Spec, lint.Kind{Name: "kubelet", Configz: "kubeletconfig"}),
		kind(kubeletGroup, "CredentialProviderConfig", kubelet.CredentialProviderSpec, lint.Kind{Name: "credential-provider", Folder: true}),
		kind("kubeproxy.config.k8s.io", "KubeProxyConfiguration", proxy.Spec, lint.Kind{Name: "kube-proxy"}),
		kind("kubescheduler.config.k8s.io", "KubeSchedulerConfiguration", scheduler.Spec, lint.Kind{Name: "scheduler", Retired: scheduler.Retired()}),
		kind(auditGroup, "Policy", apiserver.AuditPolicy, lint.Kind{Name: "audit", Retired: apiserver.RetiredAuditPolicies()}),
		kind(serverGroup, "EncryptionConfiguration", apiserver.Encryption, lint.Kind{Name: "encryption"}),
		kind("", "EncryptionConfig", apiserver.LegacyEncryption, lint.Kind{}),
		kind(serverGroup, "AuthenticationConfiguration", apiserver.Authentication, lint.Kind{Name: "authentication"}),
		kind(serverGroup, "AuthorizationConfiguration", apiserver.Authorization, lint.Kind{Name: "authorization"}),
		kind(serverGroup, "AdmissionConfiguration", apiserver.Admission, lint.Kind{Name: "admission"}),
		kind(legacyGroup, "AdmissionConfiguration", apiserver.LegacyAdmission, lint.Kind{}),
		kind(legacyGroup, "EgressSelectorConfiguration", apiserver.EgressSelector, lint.Kind{Name: "egress-selector"}),
		kind(serverGroup, "TracingConfiguration", apiserver.Tracing, lint.Kind{Name: "tracing"}),
	}}
	for group, kinds := range map[string][]string{
		kubeletGroup: {"SerializedNodeConfigSource", "ImagePullIntent", "ImagePulledRecord"},
		serverGroup:  {"WebhookAdmission", "WebhookAdmissionConfiguration", "ResourceQuotaConfiguration", "ValidatingAdmissionPolicyConfiguration", "MutatingAdmissionPolicyConfiguration"},
		auditGroup:   {"Event", "EventList", "PolicyList"},
	} {
		for _, name := range kinds {
			l.Unchecked = append(l.Unchecked, schema.GroupKind{Group: group, Kind: name})
		}
	}
	return l
}

func kind[T runtime.Object](group, name string, spec func(string) loader.Spec[T], k lint.Kind) lint.Kind {
	k.GroupKind = schema.GroupKind{Group: group, Kind: name}
	k.Spec = func(release string) loader.AnySpec { return spec(release) }
	return k
}
