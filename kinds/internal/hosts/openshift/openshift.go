// Package openshift finds the kubelet's settings in OpenShift's KubeletConfig.
package openshift

import (
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/ownkeys"
	"github.com/componentconfig/componentconfig/kinds/internal/rules"
)

const host = "OpenShift"

// Finder returns the finder of a KubeletConfig.
func Finder() check.Finder {
	return check.Finder{
		Name:    host,
		Find:    find,
		MayFind: func(g check.Glance) bool { return g.HasKind("KubeletConfig") },
		Signs:   []string{"machineconfiguration.openshift.io/v1"},
	}
}

// base is what a worker's kubelet has in every recent version of OpenShift, as far as that is the same in each cluster.
const base = `
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
authentication: {x509: {clientCAFile: /etc/kubernetes/kubelet-ca.crt}}
cgroupDriver: systemd
cgroupRoot: /
clusterDomain: cluster.local
containerLogMaxSize: 50Mi
kubeAPIBurst: 100
kubeAPIQPS: 50
maxPods: 250
podPidsLimit: 4096
protectKernelDefaults: true
rotateCertificates: true
serializeImagePulls: false
serverTLSBootstrap: true
staticPodPath: /etc/kubernetes/manifests
systemCgroups: /system.slice
systemReserved: {cpu: 500m, memory: 1Gi, ephemeral-storage: 1Gi}
`

var openshift = ownkeys.Host{Name: host, IsLenient: true}

func find(doc *check.Document) bool {
	if doc.Group != "machineconfiguration.openshift.io" || doc.Kind != "KubeletConfig" {
		return false
	}
	spec := doc.Root.Get("spec")
	openshift.ReportMisspelt(spec, "kubeletConfig")
	config := spec.Get("kubeletConfig")
	if !config.IsMap() {
		doc.Add(check.Setup{Kind: "kubelet", Layers: []check.Layer{{Value: config}}, Partial: true})
		return true
	}

	if spec.Get("autoSizingReserved").Text() == "true" && isLiteralAndSet(config.Get("systemReserved")) {
		refuse(config.Get("systemReserved"), "OpenShift refuses systemReserved along with autoSizingReserved", "keep one of them")
	}
	warnOfSwap(config)
	config = withoutZeros(withoutForbidden(config.Without("apiVersion").Without("kind")))

	// Unless it is written, the memory that is reserved may be sized for each node.
	knowsReservedMemory := config.Get("systemReserved", "memory").Exists()
	if policy := config.Get("memoryManagerPolicy"); policy.Text() == "Static" && !knowsReservedMemory {
		doc.NotChecked(policy, "the sum of reservedMemory, since the memory that OpenShift reserves may depend on the node")
	}
	doc.Add(check.Setup{
		Kind:    "kubelet",
		Layers:  []check.Layer{{Value: withReservedCgroup(check.Merge(config.Given(host, base), config))}},
		Partial: doc.IsPatch(),
		OS:      "linux",
		Adjust:  func(d *diag.Diagnostic) bool { return adjust(d, knowsReservedMemory) },
	})
	return true
}

func refuse(v check.Value, message, advice string) {
	v.Document().Report(v, diag.Diagnostic{Code: diag.InvalidValue, Message: message, Hint: advice})
}

func warn(v check.Value, code diag.Code, message, advice string) {
	v.Document().Report(v, diag.Diagnostic{Severity: diag.Warning, Code: code, Message: message, Hint: advice})
}

func isLiteralAndSet(v check.Value) bool {
	return !v.IsUnknown() && (v.Text() != "" || len(v.Items()) > 0)
}

// withoutForbidden refuses the fields that are the cluster's.
func withoutForbidden(config check.Value) check.Value {
	for _, field := range []string{"cgroupDriver", "clusterDNS", "clusterDomain", "featureGates"} {
		advice := "remove it"
		if field == "featureGates" {
			advice = "set gates in the cluster's FeatureGate"
		}
		if entry := config.Get(field); isLiteralAndSet(entry) {
			refuse(entry, "OpenShift refuses "+field+" in a KubeletConfig", advice)
		}
		config = config.Without(field)
	}
	return config
}

// warnOfSwap warns of the fields that older versions take. The file doesn't say which version it is for.
func warnOfSwap(config check.Value) {
	for _, entry := range []check.Value{config.Get("failSwapOn"), config.Get("memorySwap", "swapBehavior")} {
		if isLiteralAndSet(entry) {
			warn(entry, diag.SuspectValue, "newer versions of OpenShift refuse "+entry.Key()+" in a KubeletConfig", "remove it")
		}
	}
}

// lostZeros gives, for the fields of the base that can't be turned off, how their zero is written.
var lostZeros = map[string]string{
	"rotateCertificates": "false", "serverTLSBootstrap": "false", "maxPods": "0", "kubeAPIBurst": "0",
	"staticPodPath": "", "cgroupRoot": "", "systemCgroups": "", "containerLogMaxSize": "",
}

// withoutZeros takes out the values that OpenShift's merge takes for unset.
func withoutZeros(config check.Value) check.Value {
	for _, entry := range config.Items() {
		zero, isInBase := lostZeros[entry.Key()]
		switch {
		case !isInBase || entry.IsMap() || entry.IsList() || entry.Exists() && entry.Text() != zero:
			continue
		case entry.Exists():
			message := "OpenShift takes this value of " + entry.Key() + " for none, and keeps its own"
			warn(entry, diag.IgnoredValue, message, "remove it")
		}
		config = config.Without(entry.Key())
	}
	return config
}

// withReservedCgroup does what the newest versions do about the cgroup of the system's reservation.
func withReservedCgroup(merged check.Value) check.Value {
	const cgroup, enforced = "systemReservedCgroup", "enforceNodeAllocatable"
	isSystems := func(item check.Value) bool { return strings.HasPrefix(item.Text(), "system-reserved") }
	items := merged.Get(enforced).Items()
	switch {
	case merged.Get("reservedSystemCPUs").Text() != "":
		if merged.Get("systemReserved", "cpu").IsGiven() {
			merged = merged.Without("systemReserved", "cpu")
		}
		rest := merged.Get(enforced).WithItems(slices.DeleteFunc(items, isSystems)...)
		return merged.Without(cgroup).With(rest, enforced)
	case slices.ContainsFunc(items, isSystems) && !merged.Get(cgroup).Exists():
		return check.Merge(merged.Given(host, cgroup+": /system.slice"), merged)
	}
	return merged
}

func adjust(d *diag.Diagnostic, knowsReservedMemory bool) bool {
	key := d.Path[strings.LastIndex(d.Path, ".")+1:]
	switch {
	case d.Code == diag.UnknownField && strings.EqualFold(key, d.Suggestion):
		return false // OpenShift reads keys in any letter case
	case d.Code == diag.UnknownField && slices.Contains([]string{"autoSizingReserved", "logLevel", "tlsSecurityProfile"}, d.Path):
		d.Hint = "it belongs beside kubeletConfig, under spec"
		d.Suggestion = ""
	case d.Code == diag.FeatureGate:
		d.Severity = diag.Warning
		d.Hint = "the cluster's FeatureGate has to turn it on"
	case strings.Contains(d.Message, rules.NoHTTP2Cipher):
		d.Severity = diag.Warning
		d.Message += ", unless the TLS profile of this file or of the cluster has only TLS 1.3"
	case d.Path == "reservedMemory" && strings.Contains(d.Message, "adds up to"):
		return knowsReservedMemory
	}
	return true
}
