// Package proxy describes the file that kube-proxy reads.
package proxy

import (
	"k8s.io/kube-proxy/config/v1alpha1"

	"github.com/componentconfig/componentconfig/codecs"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
	"github.com/componentconfig/componentconfig/kinds/internal/rules"
	"github.com/componentconfig/componentconfig/loader"
)

type config = v1alpha1.KubeProxyConfiguration

const kind = "KubeProxyConfiguration"

// Spec describes KubeProxyConfiguration in a release such as "1.36" or "v1.35.2-eks-1".
// "" means the newest. For a release that isn't known, loader.New returns an error.
func Spec(kubernetesVersion string) loader.Spec[*v1alpha1.KubeProxyConfiguration] {
	r, err := release.Get(kubernetesVersion)
	if err != nil {
		return loader.Spec[*config]{Err: err}
	}
	p := proxy{
		release:       r,
		fillConstants: release.Filler(func() *config { return release.Default[config](r, kind) }),
	}
	opts := r.Options(kind, fields)
	opts.Lenient = []string{"v1alpha1"}
	gates := r.GateSpec()
	gates.NoFlag = true // with a file, kube-proxy drops its --feature-gates
	return loader.Spec[*config]{
		Scheme:      loader.SchemeFor(p.setDefaults, v1alpha1.SchemeGroupVersion.String()),
		Codecs:      opts,
		Gates:       gates,
		Complete:    p.complete,
		Check:       p.check,
		CrossFields: r.Present(kind, crossFields),
		Docs:        p.docs,
		DropIns:     loader.DropIns{None: true},
	}
}

// proxy is the kube-proxy of one release.
type proxy struct {
	release   *release.Release
	isWindows bool
	// fillConstants gives unset fields the defaults that depend on no other field.
	fillConstants func(*config)
}

// fields says what Kubernetes' types don't.
var fields = codecs.Fields{
	Allowed: map[string][]string{
		"mode":            {"iptables", "ipvs", "nftables"},
		"detectLocalMode": {"ClusterCIDR", "NodeCIDR", "BridgeInterface", "InterfaceNamePrefix"},
		"logging.format":  rules.LogFormats,
	},
	Removed: map[string]string{
		"udpIdleTimeout":    "it was removed in 1.26, along with the userspace mode; delete it",
		"resourceContainer": "it was removed in 1.16; delete it",
		"conntrack.max":     "it was removed in 1.15; use conntrack.maxPerCore and conntrack.min",
	},
}
