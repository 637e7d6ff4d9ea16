package v1beta2

import (
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/examples/kubelet/apis/config"
)

// SchemeGroupVersion is the apiVersion of this package's types.
var SchemeGroupVersion = schema.GroupVersion{Group: config.GroupName, Version: "v1beta2"}

// The generated conversions add themselves to localSchemeBuilder.
var localSchemeBuilder = runtime.NewSchemeBuilder(RegisterDefaults)

// AddToScheme registers this version with its defaults and conversions.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(SchemeGroupVersion, &KubeletConfiguration{})
	return localSchemeBuilder.AddToScheme(scheme)
}
