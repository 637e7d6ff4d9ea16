// Package v1beta2 is the operator's config file, and the type that the program works with.
//
// +k8s:deepcopy-gen=package
package v1beta2
