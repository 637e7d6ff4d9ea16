// Command config-lint checks the config files of Kubernetes components before they reach a machine.
package main

import (
	"context"
	"os"

	"k8s.io/apimachinery/pkg/runtime/schema"

	manager "github.com/componentconfig/componentconfig/examples/controllermanager/options"
	"github.com/componentconfig/componentconfig/examples/kubelet/apis/config"
	kubelet "github.com/componentconfig/componentconfig/examples/kubelet/options"
	"github.com/componentconfig/componentconfig/kinds"
	"github.com/componentconfig/componentconfig/lint"
	"github.com/componentconfig/componentconfig/loader"
)

// version is set when a release is built.
var version string

func main() {
	tuneCollector()
	os.Exit(linter().Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func linter() lint.Linter {
	l := kinds.Linter()
	l.Version = version
	l.Kinds = append(l.Kinds, lint.Kind{
		Name:      "example-kubelet",
		GroupKind: schema.GroupKind{Group: config.GroupName, Kind: "KubeletConfiguration"},
		Spec:      func(string) loader.AnySpec { return kubelet.Spec() },
		Example:   true,
	}, lint.Kind{
		Name:    "controllermanager",
		Spec:    func(string) loader.AnySpec { return manager.Container().Spec() },
		Example: true,
	})
	return l
}
