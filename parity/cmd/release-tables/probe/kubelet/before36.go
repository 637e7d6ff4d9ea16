//go:build probe && before36

package main

import (
	_ "unsafe" // for go:linkname

	"k8s.io/kubernetes/pkg/kubelet/apis/config"
)

//go:linkname mergeDropIns k8s.io/kubernetes/cmd/kubelet/app.mergeKubeletConfigurations
func mergeDropIns(*config.KubeletConfiguration, string) error

// checkCurves has nothing to check before 1.36, which added the field.
func checkCurves(*config.KubeletConfiguration) error { return nil }
