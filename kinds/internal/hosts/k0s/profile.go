package k0s

import (
	"fmt"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
)

// kubeletDefaults is what k0s lays a worker profile over. It also lists the ciphers, which are those of TLS 1.2.
const kubeletDefaults = `
clusterDNS: [10.96.0.10]
clusterDomain: cluster.local
kubeReservedCgroup: system.slice
kubeletCgroups: /system.slice/containerd.service
tlsMinVersion: VersionTLS12
failSwapOn: false
rotateCertificates: true
serverTLSBootstrap: true
eventRecordQPS: 0
volumePluginDir: /usr/libexec/k0s/kubelet-plugins/volume/exec`

const kubeletFixed = `
authentication: {x509: {clientCAFile: /var/lib/k0s/pki/ca.crt}}
containerRuntimeEndpoint: unix:///run/k0s/containerd.sock`

// addProfile takes a worker profile. The gates are flags that set the kubelet's gates for the whole cluster.
func addProfile(doc *check.Document, profile check.Value, gates []check.Word, release string) {
	k0s.ReportMisspelt(profile, "values")
	values := profile.Get("values")
	if !k0s.IsMap(values) {
		return
	}
	for _, field := range []string{"clusterDNS", "clusterDomain", "staticPodURL"} {
		if v := values.Get(field); v.IsList() || v.Text() != "" {
			message := fmt.Sprintf("k0s sets the kubelet's %s itself, and refuses a worker profile that has it", field)
			doc.Report(v, diag.Diagnostic{Code: diag.InvalidValue, Path: field, Message: message, Hint: "remove it"})
			values = values.Without(field)
		}
	}
	for _, path := range []string{"containerRuntimeEndpoint", "authentication.x509.clientCAFile"} {
		for _, v := range values.Select(path) {
			message := "k0s overwrites " + path + ", so this value is not used"
			doc.Report(v, diag.Diagnostic{Severity: diag.Warning, Code: diag.Overridden, Message: message, Hint: "remove it"})
		}
	}

	setup := check.Setup{Kind: "kubelet", Release: release, Adjust: decodeAsK0s}
	config := check.Merge(values.Given(k0s.Name, kubeletDefaults), values, values.Given(k0s.Name, kubeletFixed))
	setup.Layers = []check.Layer{{Value: config}}
	for _, gate := range gates {
		// The profile's own gates win.
		if !values.Get("featureGates", gate.At.Text()).Exists() {
			setup.Flags = append(setup.Flags, gate)
		}
	}
	if profile.Get("name").Text() == "default-windows" {
		setup.OS = "windows"
		setup.Layers[0].Value = check.Merge(config, values.Given(k0s.Name, windowsFixed))
	}
	doc.Add(setup)
}

const windowsFixed = "{cgroupsPerQOS: false, enforceNodeAllocatable: [], kubeReservedCgroup: null, kubeletCgroups: null}"

// decodeAsK0s leaves out the warning of a key in the wrong letter case, since k0s reads that as the field.
func decodeAsK0s(d *diag.Diagnostic) bool {
	key := d.Path[strings.LastIndex(d.Path, ".")+1:]
	return d.Code != diag.UnknownField || !strings.EqualFold(key, d.Suggestion)
}
