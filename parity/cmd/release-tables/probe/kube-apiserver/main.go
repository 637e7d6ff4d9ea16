//go:build probe

// Command kube-apiserver prints what a release's API server accepts, or its verdicts.
package main

import (
	extensions "k8s.io/apiextensions-apiserver/pkg/apiserver"
	"k8s.io/apimachinery/pkg/runtime"
	aggregator "k8s.io/kube-aggregator/pkg/apiserver/scheme"
	"k8s.io/kubernetes/cmd/kube-apiserver/app"
	"k8s.io/kubernetes/pkg/api/legacyscheme"
	"k8s.io/kubernetes/pkg/kubeapiserver/options"

	"github.com/componentconfig/componentconfig/parity/cmd/release-tables/probe/record"
)

// schemes hold the APIs of the three servers that make the API server.
var schemes = []*runtime.Scheme{legacyscheme.Scheme, extensions.Scheme, aggregator.Scheme}

func main() { record.Main(describe, judge) }

func describe() record.Component {
	c := record.Command(app.NewAPIServerCommand())
	c.Names["admission"] = record.Set(options.NewAdmissionOptions().GenericAdmission.Plugins.Registered())

	var apis []string
	for _, scheme := range schemes {
		for _, version := range scheme.PrioritizedVersionsAllGroups() {
			apis = append(apis, version.Group+"/"+version.Version)
		}
	}
	c.Names["apis"] = record.Set(apis)
	return c
}
