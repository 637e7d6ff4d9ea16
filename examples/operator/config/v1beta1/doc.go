// Package v1beta1 is the older form of the operator's config file. It is read
// leniently: an unknown or duplicate field is a warning.
//
// +k8s:deepcopy-gen=package
package v1beta1
