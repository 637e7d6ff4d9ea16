// Package v1beta2 is the current form of the kubelet's config file. It is read
// strictly. It adds listeners, moves the certificate under tls, and turns the
// read-only port off by default.
//
// +k8s:deepcopy-gen=package
// +k8s:defaulter-gen=TypeMeta
// +k8s:conversion-gen=github.com/componentconfig/componentconfig/examples/kubelet/apis/config
package v1beta2
