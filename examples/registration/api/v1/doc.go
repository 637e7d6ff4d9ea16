// Package v1 is the first version of Registration.
//
// +k8s:deepcopy-gen=package
// +k8s:conversion-gen=github.com/componentconfig/componentconfig/examples/registration/api/v3
package v1
