// Package controller is a controller from outside the manager's tree. It imports nothing of the manager's.
//
// +k8s:deepcopy-gen=package
package controller
