package apiserver

import (
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"

	utilnet "k8s.io/apimachinery/pkg/util/net"
	netutils "k8s.io/utils/net"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/gates"
	"github.com/componentconfig/componentconfig/kinds/internal/flagrules"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
)

// This file has the rules for the flags that say which APIs are served, and which addresses Services get.

const runtimeConfigFlag = "runtime-config"

func (c flagChecker) runtimeConfig() {
	entries := c.Entries(runtimeConfigFlag)
	if len(entries) == 0 {
		return
	}
	known := c.Command.Names(release.APISection)
	for _, entry := range entries {
		c.runtimeEntry(entry, known)
	}
	if c.HasAllItems(runtimeConfigFlag) {
		c.flowControl(entries)
	}
}

func (c flagChecker) runtimeEntry(entry flagrules.Item, known map[string]string) {
	if slices.Contains([]string{"api/all", "api/ga", "api/beta", "api/alpha"}, entry.Key) {
		if entry.Value != "true" && entry.Value != "false" {
			c.InvalidItem(entry, "it must be set to true or false")
		}
		return
	}
	if entry.Key == "api/legacy" {
		return // the server drops it
	}

	steps := strings.Split(entry.Key, "/")
	isCore := steps[0] == "v1" || strings.HasPrefix(entry.Key+"/", "api/v1/")
	_, notBoolean := strconv.ParseBool(entry.Value)
	switch {
	case !isCore && len(steps) != 2 && len(steps) != 3:
		c.InvalidItem(entry, "an API is named as group/version, or group/version/resource")
	case !isCore && !c.Exists(entry.Flag, steps[0]+"/"+steps[1], "API", release.APISection, known):
	case entry.Value != "" && notBoolean != nil:
		c.InvalidItem(entry, "it must be set to true or false")
	case !isCore && len(steps) == 3 && steps[2] != strings.ToLower(steps[2]):
		c.InvalidItem(entry, "a resource is named by its plural in small letters")
	}
}

// flowControl refuses a command line that turns off the API which priority and fairness keeps its objects in.
func (c flagChecker) flowControl(entries []flagrules.Item) {
	if len(entries) == 1 && entries[0].Key == "api/all" && entries[0].Value == "false" {
		c.InvalidItem(entries[0], "it leaves no API to serve")
		return
	}
	if !c.IsOn("enable-priority-and-fairness", true) {
		return
	}
	// The narrowest setting decides.
	for _, key := range []string{"flowcontrol.apiserver.k8s.io/v1", "api/ga", "api/all"} {
		at := slices.IndexFunc(entries, func(entry flagrules.Item) bool { return entry.Key == key })
		switch {
		case at < 0:
		case entries[at].Value == "true":
			return
		case entries[at].Value == "false":
			c.InvalidItem(entries[at], "--enable-priority-and-fairness is on, and needs flowcontrol.apiserver.k8s.io/v1")
			return
		}
	}
}

// gatesWithAPIs reports a gate whose API isn't served. The API server then waits for that API's objects, and never gets ready.
func (c flagChecker) gatesWithAPIs() {
	const policies, disabling = "MutatingAdmissionPolicy", "disable-admission-plugins"
	if !c.HasAllItems(runtimeConfigFlag) || len(c.Entries(runtimeConfigFlag)) > 0 {
		return
	}
	isPlugin := func(item flagrules.Item) bool { return item.Text == policies }
	mayBeDisabled := !c.HasAllItems(disabling) || slices.ContainsFunc(c.Items(disabling), isPlugin)
	runsPlugin := c.Since(32) && !mayBeDisabled // the gate is older than its plugin
	if entry, isOn := c.gates.TurnedOn(policies); isOn && runsPlugin && c.Lacks("admission-control") {
		const advice = "add --runtime-config for admissionregistration.k8s.io: v1alpha1 up to 1.33, and v1beta1 from 1.34"
		c.Refuse(entry.Flag, policies, "the feature gate "+policies+" needs its API, which is off by default", advice)
	}
	for _, all := range []string{gates.AllAlpha, gates.AllBeta} {
		if entry, isOn := c.gates.TurnedOn(all); isOn {
			message := all + " turns on features whose APIs are off by default, so the API server may never get ready"
			c.Warn(entry.Flag, all, diag.SuspectValue, message, "add --runtime-config=api/all=true")
		}
	}
}

func (c flagChecker) services() {
	c.HoldToChoices("endpoint-reconciler-type")
	c.nodePort()
	flag, isFilled := c.Filled("service-cluster-ip-range")
	if !isFilled {
		return
	}
	ranges := c.Ranges(flag, flag.Value)
	for i, network := range ranges {
		c.serviceRangeSize(flag, network, i == 0)
	}

	reconciler, isCertain := c.Value("endpoint-reconciler-type", "lease")
	address, hasAddress := c.Filled("advertise-address")
	ip := net.ParseIP(strings.TrimSpace(address.Value))
	// For an unspecified address, the server looks for one of its host's.
	if len(ranges) == 0 || !isCertain || reconciler == "none" || !hasAddress || ip.IsUnspecified() {
		return
	}
	if netutils.IsIPv4(ip) != netutils.IsIPv4CIDR(ranges[0]) {
		c.Invalid(flag, "its first range must be of the same family as --advertise-address", address)
	}
}

func (c flagChecker) serviceRangeSize(flag check.Flag, network *net.IPNet, isFirst bool) {
	const leastBits, mostBits = 3, 20
	prefix, bits := network.Mask.Size()
	// The older allocator keeps a range in one bitmap, and runs beside the newer until a second gate is on.
	usesBitmap := c.gates.IsOff("MultiCIDRServiceAllocator") || c.Since(31) && c.gates.IsOff("DisableAllocatorDualWrite")
	switch {
	case isFirst && bits-prefix < leastBits:
		c.Invalid(flag, "its first range must have 8 addresses or more")
	case usesBitmap && bits-prefix > mostBits:
		c.Invalid(flag, fmt.Sprintf("%s is too large; the largest is a /%d", network, bits-mostBits))
	}
}

// nodePort holds the port of the "kubernetes" Service to the range for such ports.
func (c flagChecker) nodePort() {
	const name = "kubernetes-service-node-port"
	c.Between(name, 0, 65535)
	flag, isKnown := c.Known(name)
	port, _ := c.Number(name, 0)
	text, isCertain := c.Value("service-node-port-range", "30000-32767")
	ports, err := utilnet.ParsePortRange(text)
	if isKnown && isCertain && err == nil && 0 < port && port <= 65535 && !ports.Contains(port) {
		c.Invalid(flag, "it must be within --service-node-port-range, "+text, c.Flags.Get("service-node-port-range")...)
	}
}
