// Package config holds the kubelet's configuration as its code sees it. No
// file is written in this form: see the v1beta1 and v1beta2 packages.
//
// +k8s:deepcopy-gen=package
package config
