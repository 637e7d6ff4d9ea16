// Package hosts finds Kubernetes' settings in the formats that carry them. Each host has a package below this one.
package hosts

import (
	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/cloudinit"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/clusterapi"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/eksctl"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/gardener"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/ignition"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/k0s"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/k3s"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/karpenter"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/kind"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/kubeadm"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/nodeadm"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/openshift"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/pod"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/script"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/systemd"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/talos"
)

// Finders returns those of all the hosts, in the order in which they are asked.
func Finders() []check.Finder {
	return []check.Finder{
		// Tools that set up a cluster with kubeadm.
		kubeadm.Finder(),
		kind.Finder(),
		clusterapi.Finder(),

		// Distributions and managed services.
		talos.Finder(),
		k0s.Finder(),
		gardener.Finder(),
		k3s.Finder(),
		nodeadm.Finder(),
		karpenter.Finder(),
		eksctl.Finder(),
		openshift.Finder(),

		// Formats that carry any program's files and command line.
		pod.Finder(),
		cloudinit.Finder(),
		ignition.Finder(),
		script.Finder(),
		systemd.Finder(),

		// What helps all the others.
		patchesAndTemplates(),
		misspeltKinds(),
	}
}
