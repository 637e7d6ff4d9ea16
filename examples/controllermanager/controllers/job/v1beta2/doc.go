// Package v1beta2 is a version of the job controller's config.
//
// +k8s:deepcopy-gen=package
// +k8s:defaulter-gen=TypeMeta
package v1beta2
