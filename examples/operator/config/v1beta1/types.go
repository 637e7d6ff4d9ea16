package v1beta1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/conversion"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/examples/operator/config/v1beta2"
	"github.com/componentconfig/componentconfig/operator/sections"
)

// OperatorConfiguration is the operator's config.
//
// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object
type OperatorConfiguration struct {
	metav1.TypeMeta  `json:",inline"`
	sections.Manager `json:",inline"`

	// featureGates turns features on or off, by name.
	FeatureGates map[string]bool `json:"featureGates,omitempty"`

	// message is what the operator writes into each ConfigMap that asks for it. v1beta2 calls it greeting.
	Message string `json:"message,omitempty"`
}

// AddToScheme registers this version, with v1beta2's defaults and the conversions to and from that.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(schema.GroupVersion{Group: v1beta2.Group, Version: "v1beta1"}, &OperatorConfiguration{})
	scheme.AddTypeDefaultingFunc(&OperatorConfiguration{}, func(config any) {
		var newer v1beta2.OperatorConfiguration
		_ = upgrade(config, &newer, nil) // neither conversion can fail
		newer.Default()
		_ = downgrade(&newer, config, nil)
	})
	if err := scheme.AddConversionFunc(&OperatorConfiguration{}, &v1beta2.OperatorConfiguration{}, upgrade); err != nil {
		return err
	}
	return scheme.AddConversionFunc(&v1beta2.OperatorConfiguration{}, &OperatorConfiguration{}, downgrade)
}

func upgrade(from, to any, _ conversion.Scope) error {
	in := from.(*OperatorConfiguration)
	out := to.(*v1beta2.OperatorConfiguration)
	out.Manager = in.Manager
	out.FeatureGates = in.FeatureGates
	out.Greeting = in.Message
	return nil
}

func downgrade(from, to any, _ conversion.Scope) error {
	in := from.(*v1beta2.OperatorConfiguration)
	out := to.(*OperatorConfiguration)
	out.Manager = in.Manager
	out.FeatureGates = in.FeatureGates
	out.Message = in.Greeting
	return nil
}
