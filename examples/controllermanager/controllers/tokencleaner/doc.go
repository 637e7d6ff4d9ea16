// Package tokencleaner is a controller that is off unless it is asked for.
//
// +k8s:deepcopy-gen=package
package tokencleaner
