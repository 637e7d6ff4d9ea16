//go:build probe && !before36

package main

import (
	_ "unsafe" // for go:linkname

	cliflag "k8s.io/component-base/cli/flag"
	"k8s.io/kubernetes/pkg/kubelet/apis/config"
)

//go:linkname mergeDropIns k8s.io/kubernetes/cmd/kubelet/app.mergeKubeletConfigurations
func mergeDropIns(*config.KubeletConfiguration, string) ([]string, error)

func checkCurves(c *config.KubeletConfiguration) error {
	_, err := cliflag.TLSCurvePreferences(c.TLSCurvePreferences)
	return err
}
