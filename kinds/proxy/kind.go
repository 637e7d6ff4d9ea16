package proxy

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
	"github.com/componentconfig/componentconfig/kinds/internal/upgrade"
	"github.com/componentconfig/componentconfig/loader"
)

// Kind describes kube-proxy's config and flags for a [check.Suite], on Linux and on Windows.
func Kind() check.Kind {
	return upgrade.Complete(release.Proxy, check.Kind{
		Name:         "kube-proxy",
		GroupKind:    schema.GroupKind{Group: "kubeproxy.config.k8s.io", Kind: kind},
		Spec:         func(version string) loader.AnySpec { return specWithFlags(version) },
		CommandLine:  commandLine,
		Windows:      windowsBuild(),
		Configz:      "kubeproxy.config.k8s.io",
		ConfigzMoves: configzMoves,
	})
}
