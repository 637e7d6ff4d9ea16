// Package kubelet describes the files that Kubernetes' kubelet reads.
package kubelet

import (
	"sync"

	"k8s.io/kubelet/config/v1beta1"

	"github.com/componentconfig/componentconfig/codecs"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
	"github.com/componentconfig/componentconfig/loader"
)

type config = v1beta1.KubeletConfiguration

const kind = "KubeletConfiguration"

// Spec describes KubeletConfiguration in a release such as "1.36" or "v1.35.2-eks-1".
// "" means the newest. For a release that isn't known, loader.New returns an error.
func Spec(kubernetesVersion string) loader.Spec[*v1beta1.KubeletConfiguration] {
	return spec(kubernetesVersion, false)
}

func spec(kubernetesVersion string, isWindows bool) loader.Spec[*config] {
	r, err := release.Get(kubernetesVersion)
	if err != nil {
		return loader.Spec[*config]{Err: err}
	}
	k := newKubelet(r)
	fieldsIn := fields
	if isWindows {
		k.isWindows = true
		k.defaultThresholds = func() map[string]string { return windowsThresholds(r) }
		fieldsIn = windowsFields
	}
	opts := r.Options(kind, fieldsIn(r))
	opts.Lenient = []string{"v1beta1"}
	return loader.Spec[*config]{
		Scheme:      loader.SchemeFor(k.defaultMain, v1beta1.SchemeGroupVersion.String()),
		Codecs:      opts,
		Flags:       k.addFlags,
		Gates:       r.GateSpec(),
		WithoutFile: k.withoutFile,
		Complete:    complete,
		Check:       k.check,
		CrossFields: r.Present(kind, crossFields),
		Docs:        k.docs,
		DropIns: loader.DropIns{
			Extensions:    []string{".conf"},
			Recursive:     true,
			Merge:         k.merge,
			AnyAPIVersion: !r.Since(versionedMergeSince),
		},
	}
}

// kubelet is the kubelet of one release.
type kubelet struct {
	release   *release.Release
	isWindows bool
	// fillConstants gives unset fields the defaults that depend on no other field.
	fillConstants func(*config)
	// defaultThresholds returns the default of evictionHard, which must not be changed.
	defaultThresholds func() map[string]string
}

func newKubelet(r *release.Release) kubelet {
	return kubelet{
		release:       r,
		fillConstants: release.Filler(func() *config { return constantDefaults(r) }),
		defaultThresholds: sync.OnceValue(func() map[string]string {
			return *release.Default[map[string]string](r, "EvictionHard")
		}),
	}
}

// fields says what Kubernetes' types don't.
func fields(r *release.Release) codecs.Fields {
	const noEffect = "it no longer has any effect; remove it"
	return codecs.Fields{
		Secret: []string{"staticPodURLHeader"},
		RelativePath: []string{
			"staticPodPath", "authentication.x509.clientCAFile", "tlsCertFile", "tlsPrivateKeyFile",
			"resolvConf", "volumePluginDir", "podLogsDir",
		},
		Durations: []string{"evictionSoftGracePeriod"},
		Quantities: []string{
			"evictionHard", "evictionSoft", "evictionMinimumReclaim", "kubeReserved", "systemReserved", "containerLogMaxSize",
		},
		Instance:    []string{"providerID"},
		Allowed:     allowedValues(r),
		Conditional: []string{"cgroupDriver"},
		Deprecated: map[string]string{
			"iptablesMasqueradeBit":          noEffect,
			"iptablesDropBit":                noEffect,
			"streamingConnectionIdleTimeout": noEffect,
		},
		Removed: map[string]string{"logging.sanitization": "it was removed in 1.24"},
	}
}
