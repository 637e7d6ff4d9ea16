package kind

import (
	"cmp"
	"slices"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/kubeadmrun"
)

// This file has what kind writes for kubeadm before any patch.

const (
	kubeletBase = `
cgroupDriver: systemd
cgroupRoot: /kubelet
failSwapOn: false
imageGCHighThresholdPercent: 100
evictionHard: {nodefs.available: 0%, nodefs.inodesFree: 0%, imagefs.available: 0%}`
	kubeletOnIPv6 = `{"address": "::", "healthzBindAddress": "::"}`
	proxyBase     = `{"mode": "iptables", "iptables": {"minSyncPeriod": "1s"}, "conntrack": {"maxPerCore": 0}}`
)

type object = kubeadmrun.Object

func given(at check.Value, values object) check.Value { return kubeadmrun.GivenBy(host, at, values) }

// networking returns a setting of the cluster's network, or "".
func (c cluster) networking(key string) string { return c.doc.Root.Get("networking", key).Text() }

// baseOf returns kind's own document of a kind, at the place of the first value that the user adds to it.
func (c cluster) baseOf(kind string, at check.Value) check.Value {
	var base check.Value
	switch kind {
	case kubeadmrun.ClusterKind:
		return given(at, object{"clusterName": cmp.Or(c.doc.Root.Get("name").Text(), host), "networking": c.subnets()})
	case kubeadmrun.KubeletKind:
		base = at.Given(host, kubeletBase)
		if c.networking("ipFamily") == "ipv6" {
			base = check.Merge(base, at.Given(host, kubeletOnIPv6))
		}
	case kubeadmrun.ProxyKind:
		base = at.Given(host, proxyBase)
		if mode := c.proxyMode(); mode.Exists() {
			base = base.With(mode, "mode")
		}
	default:
		return given(at, object{})
	}
	if gates := c.gates(); gates.Exists() {
		base = base.With(gates, "featureGates")
	}
	return base
}

// proxyMode returns the mode that the user has chosen for a kube-proxy that runs.
func (c cluster) proxyMode() check.Value {
	mode := c.doc.Root.Get("networking", "kubeProxyMode")
	if mode.Text() == "" || mode.Text() == "none" {
		return check.Value{}
	}
	return mode
}

func (c cluster) subnets() object {
	const podsV4, podsV6 = "10.244.0.0/16", "fd00:10:244::/56"
	const servicesV4, servicesV6 = "10.96.0.0/16", "fd00:10:96::/112"
	pods := podsV4
	services := servicesV4
	switch c.networking("ipFamily") {
	case "ipv6":
		pods = podsV6
		services = servicesV6
	case "dual":
		pods += "," + podsV6
		services += "," + servicesV6
	}
	return object{
		"podSubnet":     cmp.Or(c.networking("podSubnet"), pods),
		"serviceSubnet": cmp.Or(c.networking("serviceSubnet"), services),
	}
}

// gates returns the feature gates that kind gives to all five components.
func (c cluster) gates() check.Value {
	gates := c.doc.Root.Get("featureGates")
	if gates.IsMap() && len(gates.Items()) == 0 {
		return check.Value{}
	}
	return gates
}

// controlPlaneArgs returns the flags that kind makes of the user's settings.
func (c cluster) controlPlaneArgs() kubeadmrun.Args {
	gates := listedIn("feature-gates", c.gates())
	return kubeadmrun.Args{
		kubeadmrun.APIServer:         slices.Concat(listedIn("runtime-config", c.doc.Root.Get("runtimeConfig")), gates),
		kubeadmrun.ControllerManager: slices.Clone(gates),
		kubeadmrun.Scheduler:         slices.Clone(gates),
	}
}

// listedIn returns the flag that lists the entries of a map, if it has any. Each entry is a word with its own place.
func listedIn(flag string, entries check.Value) []kubeadmrun.Arg {
	switch {
	case entries.IsUnknown():
		entries.Document().NotChecked(entries, "the value of "+entries.Key()+" comes from a template")
		return []kubeadmrun.Arg{{MayBeAny: true}}
	case entries.Exists() && !entries.IsMap():
		entries.Document().Report(entries, diag.Diagnostic{Code: diag.WrongType, Message: entries.Key() + " must be a map"})
		return nil
	case len(entries.Items()) == 0:
		return nil
	}
	arg := kubeadmrun.Arg{Name: flag, Value: entries}
	for _, entry := range entries.Items() {
		arg.Words = append(arg.Words, check.Word{Text: "--" + flag + "=" + entry.Key() + "=" + entry.Text(), At: entry})
	}
	return []kubeadmrun.Arg{arg}
}
