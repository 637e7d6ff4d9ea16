// Package v1beta2 is a version of the controller manager's config. It is strict, and is the version that the manager works with.
//
// +k8s:deepcopy-gen=package
// +k8s:defaulter-gen=TypeMeta
package v1beta2
