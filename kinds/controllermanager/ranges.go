package controllermanager

import (
	"fmt"
	"net"
	"strings"

	netutils "k8s.io/utils/net"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/flagrules"
)

// The flags for the size of each node's range of pod addresses. Zero counts as not given.
const (
	maskFlag     = "node-cidr-mask-size"
	maskFlagIPv4 = "node-cidr-mask-size-ipv4"
	maskFlagIPv6 = "node-cidr-mask-size-ipv6"
)

// checkNodeRanges holds the rules of the controller that gives each node a part of the cluster's range.
func checkNodeRanges(c flagrules.Checker) {
	if flag, ok := c.Known("service-cluster-ip-range"); ok && strings.Count(flag.Value, ",") > 1 {
		c.Invalid(flag, "it takes one range or two")
	}
	if c.Since(32) {
		c.HoldToChoices("cidr-allocator-type")
	}
	allocator, hasAllocator := c.Given("cidr-allocator-type")
	if !c.IsOn("allocate-node-cidrs", false) || !runs(c, "node-ipam-controller") {
		return
	}
	if hasAllocator && allocator.Value != "RangeAllocator" {
		// Up to 1.31 only the controller looks at the name.
		if !c.Since(32) && !allocator.Unknown {
			choices := []string{"RangeAllocator", "CloudAllocator", "IPAMFromCluster", "IPAMFromCloud"}
			c.Chosen(flagrules.Item{Flag: allocator, Text: allocator.Value}, choices)
		}
		return
	}
	allocate, _ := c.Known("allocate-node-cidrs")
	c.Need(allocate, "cluster-cidr")

	if single, ok := givenMask(c, maskFlag); ok {
		for _, name := range []string{maskFlagIPv4, maskFlagIPv6} {
			if ofFamily, ok := givenMask(c, name); ok {
				c.Exclude(single, ofFamily, "keep the flags that name a family")
				return
			}
		}
	}
	if cluster, ok := c.Filled("cluster-cidr"); ok {
		checkMasks(c, cluster, c.Ranges(cluster, strings.TrimSpace(cluster.Value)))
	}
}

func givenMask(c flagrules.Checker, name string) (check.Flag, bool) {
	flag, isKnown := c.Known(name)
	size, _ := c.Number(name, 0)
	return flag, isKnown && size != 0
}

func checkMasks(c flagrules.Checker, cluster check.Flag, ranges []*net.IPNet) {
	if single, ok := givenMask(c, maskFlag); ok && len(ranges) == 2 {
		message := "--" + maskFlag + " can't be given for a cluster with two ranges"
		c.Refuse(single, "", message, "use --"+maskFlagIPv4+" and --"+maskFlagIPv6, cluster)
		return
	}
	for _, network := range ranges {
		own, other, byDefault := maskFlagIPv4, maskFlagIPv6, 24
		if netutils.IsIPv6CIDR(network) {
			own, other, byDefault = maskFlagIPv6, maskFlagIPv4, 64
		}
		if flag, ok := givenMask(c, other); ok && len(ranges) == 1 {
			c.Refuse(flag, "", "--"+other+" is for a family that --cluster-cidr has no range of", "remove it", cluster)
		}
		if _, ok := givenMask(c, maskFlag); ok {
			own = maskFlag
		}
		checkMaskSize(c, cluster, network, own, byDefault)
	}
}

// checkMaskSize checks that a node's range fits into the cluster's, and that an IPv6 range isn't split too finely.
func checkMaskSize(c flagrules.Checker, cluster check.Flag, network *net.IPNet, name string, byDefault int) {
	const mostNodeBits = 16
	size, isCertain := c.Number(name, 0)
	if size == 0 {
		_, isSingleCertain := c.Number(maskFlag, 0)
		isCertain = isCertain && isSingleCertain
		size = byDefault
	}
	clusterSize, _ := network.Mask.Size()
	involved := append(c.Flags.Get(name), cluster)
	switch {
	case !isCertain:
	case size < clusterSize:
		message := fmt.Sprintf("a node's range, of size /%d, is larger than the cluster's, %s", size, network)
		c.Refuse(involved[0], "", message, "widen --cluster-cidr, or raise --"+name, involved[1:]...)
	case netutils.IsIPv6CIDR(network) && size-clusterSize > mostNodeBits:
		message := fmt.Sprintf("%s has too many node ranges of size /%d: the two may be 16 bits apart at most", network, size)
		c.Refuse(involved[0], "", message, "narrow --cluster-cidr, or lower --"+name, involved[1:]...)
	}
}
