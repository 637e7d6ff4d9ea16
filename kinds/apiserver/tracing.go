package apiserver

import (
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/apis/apiserver"
	tracingapi "k8s.io/component-base/tracing/api/v1"

	"github.com/componentconfig/componentconfig/kinds/internal/rules"
	"github.com/componentconfig/componentconfig/loader"
)

// Tracing describes TracingConfiguration.
func Tracing(kubernetesVersion string) loader.Spec[*apiserver.TracingConfiguration] {
	spec := description[*apiserver.TracingConfiguration]{
		kind:        schema.GroupKind{Group: apiserver.GroupName, Kind: "TracingConfiguration"},
		strictSince: 32,
		check:       checkTracing,
		crossFields: []string{},
	}.spec(kubernetesVersion)
	spec.AllowEmpty = true
	return spec
}

func checkTracing(r rules.Rules, c *apiserver.TracingConfiguration) {
	r.Refuse(tracingapi.ValidateTracingConfiguration(&c.TracingConfiguration, nil, nil)...)
}
