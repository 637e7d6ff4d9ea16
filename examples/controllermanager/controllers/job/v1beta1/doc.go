// Package v1beta1 is a version of the job controller's config.
//
// +k8s:deepcopy-gen=package
// +k8s:defaulter-gen=TypeMeta
// +k8s:conversion-gen=github.com/componentconfig/componentconfig/examples/controllermanager/controllers/job/v1beta2
package v1beta1
