// Package v1beta1 is the older form of the kubelet's config file. It is read
// leniently: an unknown or duplicate field is a warning.
//
// +k8s:deepcopy-gen=package
// +k8s:defaulter-gen=TypeMeta
// +k8s:conversion-gen=github.com/componentconfig/componentconfig/examples/kubelet/apis/config
package v1beta1
