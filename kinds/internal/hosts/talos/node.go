package talos

import (
	"fmt"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
)

// This file has what Talos does to the kubelet and to kube-proxy.

const kubeletDefaults = `
address: 0.0.0.0
oomScoreAdj: -450
clusterDomain: cluster.local
clusterDNS: [10.96.0.10]
serializeImagePulls: false
failSwapOn: false
systemReserved: {cpu: 50m, memory: 384Mi, pid: "100", ephemeral-storage: 256Mi}
logging: {format: json}
shutdownGracePeriod: 30s
shutdownGracePeriodCriticalPods: 10s
streamingConnectionIdleTimeout: 5m
tlsMinVersion: VersionTLS13`

const kubeletFixed = `
port: 10250
authentication: {x509: {clientCAFile: /etc/kubernetes/pki/ca.crt}, webhook: {enabled: true}, anonymous: {enabled: false}}
authorization: {mode: Webhook}
cgroupRoot: /
systemCgroups: /system
kubeletCgroups: /podruntime/kubelet
rotateCertificates: true
protectKernelDefaults: true
resolvConf: /system/resolved/resolv.conf
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
staticPodURL: null`

var protectedFields = strings.Fields(`apiVersion kind authentication authorization cgroupRoot kubeletCgroups systemCgroups port
	protectKernelDefaults resolvConf rotateCertificates staticPodPath seccompDefault`)

var kubeletFlags = flagPolicy{
	own: `config=/etc/kubernetes/kubelet.yaml cert-dir=/var/lib/kubelet/pki
		bootstrap-kubeconfig=/etc/kubernetes/bootstrap-kubeconfig kubeconfig=/etc/kubernetes/kubeconfig-kubelet`,
	denied: "config kubeconfig bootstrap-kubeconfig cert-dir container-runtime container-runtime-endpoint",
}

func kubelet(s section) check.Setup {
	for _, field := range protectedFields {
		if v := s.config.Get(field); v.Exists() {
			message := fmt.Sprintf("Talos sets the kubelet's %s itself, and refuses a config that has it", field)
			report(v, diag.Diagnostic{Code: diag.InvalidValue, Path: field, Message: message, Hint: "remove it"})
			s.config = s.config.Without(field)
		}
	}
	s.warnOfOverwritten("staticPodURL")
	s.warnOfOverwritten("containerRuntimeEndpoint")

	defaults := given(s.Value, kubeletDefaults)
	if len(s.config.Get("systemReserved").Items()) > 0 {
		defaults = defaults.Without("systemReserved")
	}
	if servers := s.Get("clusterDNS"); servers.IsList() {
		defaults = defaults.With(servers, "clusterDNS")
	}
	return check.Setup{Layers: s.layers(defaults, kubeletFixed), Flags: kubeletFlags.words(s), Adjust: refuseUnknown}
}

const (
	proxyDefaults = "{mode: nftables, conntrack: {maxPerCore: 0}}"
	proxyFixed    = "{apiVersion: null, kind: null, clientConnection: {kubeconfig: /etc/kubernetes/kubeconfig}}"
)

// proxy gets only flags from the main document, and a config file from a document of its own.
func proxy(s section) check.Setup {
	mode := s.Get("mode")
	if !s.isDocument {
		policy := flagPolicy{own: "kubeconfig=/etc/kubernetes/kubeconfig conntrack-max-per-core=0", denied: "kubeconfig"}
		flags := policy.words(s)
		if mode.Text() != "" && !s.Get("extraArgs", "proxy-mode").Exists() {
			flags = append(flags, check.Word{Text: "--proxy-mode=" + mode.Text(), At: mode, ValueAt: mode})
		}
		return check.Setup{Flags: flags}
	}

	s.warnOfOverwritten("clientConnection", "kubeconfig")
	defaults := given(s.Value, proxyDefaults)
	if mode.Text() != "" {
		defaults = defaults.With(mode, "mode")
	}
	policy := flagPolicy{own: "config=/var/lib/kube-proxy/config.conf", denied: "config"}
	return check.Setup{Layers: s.layers(defaults, proxyFixed), Flags: policy.words(s)}
}
