package pod

import (
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/program"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/shell"
)

// Container is one that runs a component.
type Container struct {
	// Setup has the component's Kind, Release and Flags, and no layers. Its Inspect finds the files that aren't mounted.
	Setup check.Setup

	// value is the container, and spec that of its pod.
	value, spec check.Value
}

// specPaths leads from each kind of workload to the spec of its pods.
var specPaths = map[string][]string{
	"/Pod":                   {"spec"},
	"/PodTemplate":           {"template", "spec"},
	"/ReplicationController": {"spec", "template", "spec"},
	"apps/DaemonSet":         {"spec", "template", "spec"},
	"apps/Deployment":        {"spec", "template", "spec"},
	"apps/ReplicaSet":        {"spec", "template", "spec"},
	"apps/StatefulSet":       {"spec", "template", "spec"},
	"extensions/DaemonSet":   {"spec", "template", "spec"},
	"extensions/Deployment":  {"spec", "template", "spec"},
	"batch/Job":              {"spec", "template", "spec"},
}

// specOf returns the spec of a workload's pods. It doesn't exist for any other document.
func specOf(doc *check.Document) check.Value {
	keys, isWorkload := specPaths[doc.Group+"/"+doc.Kind]
	if !isWorkload {
		return check.Value{}
	}
	return doc.Root.Get(keys...)
}

// Containers returns those of a Pod or a workload that run a component. It reports what is no string in their command lines.
func Containers(doc *check.Document) []Container {
	spec := specOf(doc)
	var containers []Container
	for _, value := range append(spec.Select("initContainers[]"), spec.Select("containers[]")...) {
		starts := startsIn(value)
		if len(starts) > 0 {
			reportShape(value.Get("command"))
			reportShape(value.Get("args"))
		}
		for _, start := range starts {
			c := Container{value: value, spec: spec}
			start.HidesFlags = start.HidesFlags || c.isPatch()
			c.Setup = start.Setup()
			c.Setup.OS = c.os()
			if !start.IsCustom && !start.IsWrapped && !c.isPatch() && c.Setup.OS != "windows" {
				c.Setup.Inspect = c.reportUnmounted
			}
			containers = append(containers, c)
		}
	}
	return containers
}

func startsIn(container check.Value) []program.Start {
	if !namesComponent(container) {
		return nil
	}
	variables := variablesOf(container)
	image := shell.TextOf(container.Get("image"))
	return program.InContainer(image, variables.words(container.Get("command")), variables.words(container.Get("args")))
}

func runsComponent(container check.Value) bool { return len(startsIn(container)) > 0 }

// namesComponent is a cheap test that most containers fail.
func namesComponent(container check.Value) bool {
	values := slices.Concat(container.Select("image"), container.Select("command[]"), container.Select("args[]"))
	return slices.ContainsFunc(values, func(v check.Value) bool { return strings.Contains(v.Text(), "kube") })
}

// isPatch reports whether the container lacks what a whole one must have, and so is laid over another.
func (c Container) isPatch() bool {
	doc := c.value.Document()
	lacksSelector := doc.Group == "apps" && !doc.Root.Get("spec", "selector").Exists()
	return doc.IsPatch() || lacksSelector || !c.value.Get("image").Exists()
}

func (c Container) os() string {
	for _, v := range []check.Value{c.spec.Get("os", "name"), c.spec.Get("nodeSelector", "kubernetes.io/os")} {
		if v.Text() == "windows" || v.Text() == "linux" {
			return v.Text()
		}
	}
	return ""
}
