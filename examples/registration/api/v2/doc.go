// Package v2 is the version of Registration that adds a vaccine.
//
// +k8s:deepcopy-gen=package
// +k8s:conversion-gen=github.com/componentconfig/componentconfig/examples/registration/api/v3
package v2
