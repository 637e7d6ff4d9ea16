package nodeconfig

import "k8s.io/apimachinery/pkg/util/version"

// base is the main file that nodeadm writes, less what depends on the instance or the
// cluster: maxPods, the reserved CPU and memory, clusterDNS and providerID. The gates that it turns on are left out too.
const base = `
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
authentication: {x509: {clientCAFile: /etc/kubernetes/pki/ca.crt}}
cgroupDriver: systemd
cgroupRoot: /
clusterDomain: cluster.local
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
evictionHard: {memory.available: 100Mi, nodefs.available: 10%, nodefs.inodesFree: 5%}
hairpinMode: hairpin-veth
kubeReserved: {ephemeral-storage: 1Gi}
kubeReservedCgroup: /runtime
logging: {verbosity: 2}
protectKernelDefaults: true
serializeImagePulls: false
serverTLSBootstrap: true
systemReservedCgroup: /system
tlsCipherSuites:
- TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256
- TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384
- TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305
- TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256
- TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384
- TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305
- TLS_RSA_WITH_AES_128_GCM_SHA256
- TLS_RSA_WITH_AES_256_GCM_SHA384
`

func baseFor(release string) string {
	if IsSince(release, 34) {
		return base + "shutdownGracePeriod: 2m30s\nshutdownGracePeriodCriticalPods: 30s\n"
	}
	return base
}

// IsSince reports whether a release such as "1.35" is 1.minor or newer.
func IsSince(release string, minor int) bool {
	parsed, err := version.ParseGeneric(release)
	return err == nil && parsed.AtLeast(version.MajorMinor(1, uint(minor)))
}
