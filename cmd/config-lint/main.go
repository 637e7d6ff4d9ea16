// Command config-lint checks the config files of Kubernetes components before they reach a machine.
package main

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/examples/kubelet/apis/config"
	kubelet "github.com/componentconfig/componentconfig/examples/kubelet/options"
	"github.com/componentconfig/componentconfig/lint"
	"github.com/componentconfig/componentconfig/loader"
)

// version is set when a release is built.
var version string

func main() { linter().Main() }

func linter() lint.Linter {
	l := lint.Linter{}
	l.Version = version
	l.Kinds = append(l.Kinds, lint.Kind{
		Name: "example-kubelet", GroupKind: schema.GroupKind{Group: config.GroupName, Kind: "KubeletConfiguration"},
		Spec: func(string) loader.AnySpec { return kubelet.Spec() },
	})
	return l
}
