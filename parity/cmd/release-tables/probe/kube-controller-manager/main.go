//go:build probe

// Command kube-controller-manager prints what a release's controller manager accepts, or its verdicts.
package main

import (
	"maps"

	"k8s.io/kubernetes/cmd/kube-controller-manager/app"

	"github.com/componentconfig/componentconfig/parity/cmd/release-tables/probe/record"
)

func main() { record.Main(describe, judge) }

func describe() record.Component {
	c := record.Command(app.NewControllerManagerCommand())
	controllers := record.Set(app.KnownControllers())
	maps.Copy(controllers, app.ControllerAliases())
	c.Names["controllers"] = controllers
	return c
}
