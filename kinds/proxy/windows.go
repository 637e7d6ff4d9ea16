package proxy

import (
	"cmp"
	"maps"
	"slices"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
	"github.com/componentconfig/componentconfig/loader"
)

// kernelspace is the one mode that Windows has.
const kernelspace = "kernelspace"

// windowsBuild describes kube-proxy's build for Windows.
func windowsBuild() *check.Windows {
	return &check.Windows{
		Spec: windowsSpec,
		Flags: []string{
			"windows-service", "source-vip", "network-name", "enable-dsr", "root-hnsendpoint-name", "forward-healthcheck-vip",
		},
		Values: []string{kernelspace},
	}
}

func windowsSpec(kubernetesVersion string) loader.AnySpec {
	spec := specWithFlags(kubernetesVersion)
	r, err := release.Get(kubernetesVersion)
	if err != nil {
		return spec
	}
	own := spec.Codecs.Fields[kind]
	own.Allowed = maps.Clone(own.Allowed)
	own.Allowed["mode"] = []string{kernelspace}
	spec.Codecs.Fields[kind] = own
	spec.Complete = completeOnWindows
	spec.Check = proxy{release: r, isWindows: true}.check
	spec.CrossFields = slices.Concat(spec.CrossFields, []string{"winkernel.enableDSR"})
	return spec
}

func completeOnWindows(c *config) error {
	c.Mode = cmp.Or(c.Mode, kernelspace)
	c.Winkernel.RootHnsEndpointName = cmp.Or(c.Winkernel.RootHnsEndpointName, "cbr0")
	c.Logging.FlushFrequency.SerializeAsString = true // so that one period is always written one way
	return nil
}

// winkernel holds the rules of the mode for Windows, which takes its periods from the section of iptables.
func (c checker) winkernel() {
	c.syncPeriods("iptables", c.IPTables.SyncPeriod, c.IPTables.MinSyncPeriod)
	c.Gated(c.Winkernel.EnableDSR, "winkernel.enableDSR", "WinDSR")
}
