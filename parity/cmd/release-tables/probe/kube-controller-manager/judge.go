//go:build probe

package main

import (
	"errors"
	"net"
	"slices"
	_ "unsafe" // for go:linkname

	"k8s.io/kubernetes/cmd/kube-controller-manager/app"
	"k8s.io/kubernetes/cmd/kube-controller-manager/app/options"
	"k8s.io/kubernetes/pkg/controller/nodeipam/config"
	"k8s.io/kubernetes/pkg/controller/nodeipam/ipam/cidrset"

	"github.com/componentconfig/componentconfig/parity/cmd/release-tables/probe/record"
)

//go:linkname parseClusterRanges k8s.io/kubernetes/cmd/kube-controller-manager/app.validateCIDRs
func parseClusterRanges(string) ([]*net.IPNet, error)

//go:linkname nodeMaskSizes k8s.io/kubernetes/cmd/kube-controller-manager/app.setNodeCIDRMaskSizes
func nodeMaskSizes(config.NodeIPAMControllerConfiguration, []*net.IPNet) ([]int, error)

func judge(in record.Input) (any, error) {
	earlier, err := options.NewKubeControllerManagerOptions()
	if err != nil {
		return nil, err
	}
	record.Unregister(earlier)
	o, err := options.NewKubeControllerManagerOptions()
	if err != nil {
		return nil, err
	}
	known := app.KnownControllers()
	offByDefault := app.ControllersDisabledByDefault()
	aliases := app.ControllerAliases()
	return nil, record.Start(o, o.Flags(known, offByDefault, aliases), in.Flags, func() error {
		return errors.Join(
			o.Validate(known, offByDefault, aliases),
			record.Logs(o.Logs),
			record.TLS(o.SecureServing.BindPort, o.SecureServing.CipherSuites, o.SecureServing.MinTLSVersion),
			record.Election(o.Generic.LeaderElection),
			startNodeRanges(o),
		)
	})
}

// startNodeRanges does what the controller that gives nodes their ranges does before it needs a cluster.
func startNodeRanges(o *options.KubeControllerManagerOptions) error {
	if !o.KubeCloudShared.AllocateNodeCIDRs || !slices.Contains(o.Generic.Controllers, "*") {
		return nil
	}
	ranges, err := parseClusterRanges(o.KubeCloudShared.ClusterCIDR)
	if err != nil {
		return err
	}
	sizes, err := nodeMaskSizes(*o.NodeIPAMController.NodeIPAMControllerConfiguration, ranges)
	if err != nil {
		return err
	}
	for i, network := range ranges {
		if clusterSize, _ := network.Mask.Size(); clusterSize > sizes[i] {
			return errors.New("a node's range is larger than the cluster's")
		}
		if _, err := cidrset.NewCIDRSet(network, sizes[i]); err != nil {
			return err
		}
	}
	return nil
}
