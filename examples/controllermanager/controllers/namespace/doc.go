// Package namespace is a controller with a single version, so it has no internal type and no conversions.
//
// +k8s:deepcopy-gen=package
package namespace
