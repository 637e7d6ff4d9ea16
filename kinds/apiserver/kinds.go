package apiserver

import (
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/apis/apiserver"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
	"github.com/componentconfig/componentconfig/kinds/internal/upgrade"
	"github.com/componentconfig/componentconfig/loader"
)

// Kind describes the API server's flags for a [check.Suite].
func Kind() check.Kind {
	return upgrade.Complete(release.APIServer, check.Kind{Name: "kube-apiserver", CommandLine: commandLine})
}

// ConfigKinds describes the files that those flags name, and the configs of admission plugins, for a [check.Suite].
func ConfigKinds() []check.Kind {
	kinds := []check.Kind{
		{
			Name:      "audit",
			GroupKind: schema.GroupKind{Group: "audit.k8s.io", Kind: "Policy"},
			Spec:      anySpec(AuditPolicy),
			Retired:   RetiredAuditPolicies(),
			Security:  true,
		},
		securityKind("encryption", "EncryptionConfiguration", "encryption-provider-config", anySpec(Encryption)),
		{
			GroupKind: schema.GroupKind{Kind: "EncryptionConfig"},
			Spec:      anySpec(LegacyEncryption),
			Security:  true,
			Reader:    check.Reader{Kind: "kube-apiserver", Flag: "encryption-provider-config"},
		},
		securityKind("authentication", "AuthenticationConfiguration", "authentication-config", anySpec(Authentication)),
		securityKind("authorization", "AuthorizationConfiguration", "authorization-config", anySpec(Authorization)),
		{
			Name:      "egress-selector",
			GroupKind: schema.GroupKind{Group: apiserver.LegacyGroupName, Kind: "EgressSelectorConfiguration"},
			Spec:      anySpec(EgressSelector),
		},
		{
			Name:      "tracing",
			GroupKind: schema.GroupKind{Group: apiserver.GroupName, Kind: "TracingConfiguration"},
			Spec:      anySpec(Tracing),
		},
	}
	return append(kinds, admissionKinds()...)
}

// securityKind returns a kind of the API server's, given the flag that names its file.
func securityKind(name, kindName, flag string, spec func(string) loader.AnySpec) check.Kind {
	return check.Kind{
		Name:      name,
		GroupKind: schema.GroupKind{Group: apiserver.GroupName, Kind: kindName},
		Spec:      spec,
		Security:  true,
		Reader:    check.Reader{Kind: "kube-apiserver", Flag: flag, Inspect: checkWithFlags},
	}
}

func anySpec[T runtime.Object](spec func(string) loader.Spec[T]) func(string) loader.AnySpec {
	return func(release string) loader.AnySpec { return spec(release) }
}
