package kubelet

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
	"github.com/componentconfig/componentconfig/kinds/internal/upgrade"
	"github.com/componentconfig/componentconfig/loader"
)

const group = "kubelet.config.k8s.io"

// Kind describes the kubelet's config and flags for a [check.Suite], on Linux and on Windows.
func Kind() check.Kind {
	return upgrade.Complete(release.Kubelet, check.Kind{
		Name:        "kubelet",
		GroupKind:   schema.GroupKind{Group: group, Kind: "KubeletConfiguration"},
		Spec:        func(version string) loader.AnySpec { return Spec(version) },
		CommandLine: commandLine,
		Windows:     windowsBuild(),
		Configz:     "kubeletconfig",
	})
}

// CredentialProviderKind describes CredentialProviderConfig for a [check.Suite].
func CredentialProviderKind() check.Kind {
	return check.Kind{
		Name:      "credential-provider",
		GroupKind: schema.GroupKind{Group: group, Kind: "CredentialProviderConfig"},
		Spec:      func(version string) loader.AnySpec { return CredentialProviderSpec(version) },
		Folder:    true,
		Reader:    check.Reader{Kind: "kubelet", Flag: "image-credential-provider-config"},
	}
}
