// Package garbagecollector is a controller that has changed its name, and still answers to the old one.
//
// +k8s:deepcopy-gen=package
package garbagecollector
