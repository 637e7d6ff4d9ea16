// Package v3 is the hub version of Registration, which has a list of doses.
//
// +k8s:deepcopy-gen=package
package v3
