// Package v1beta1 is a version of the controller manager's config. It is lenient: an unknown field is a warning.
//
// +k8s:deepcopy-gen=package
// +k8s:defaulter-gen=TypeMeta
// +k8s:conversion-gen=github.com/componentconfig/componentconfig/examples/controllermanager/apis/config/v1beta2
package v1beta1
