// Package deployment is a controller whose two versions have one Go type, and differ only in strictness.
//
// +k8s:deepcopy-gen=package
package deployment
