// Package k0s finds the settings in the config of k0s, and in the files of k0sctl and k0smotron that hold one.
package k0s

import (
	"slices"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/ownkeys"
)

var k0s = ownkeys.Host{Name: "k0s"}

// Finder returns the finder of a ClusterConfig, and of what holds one.
func Finder() check.Finder {
	return check.Finder{
		Name:    k0s.Name,
		Find:    find,
		MayFind: func(g check.Glance) bool { return g.Has("k0sproject.io", "k0smotron.io") || g.HasKind("K0s") },
		Signs:   []string{"k0sproject.io/"},
	}
}

func find(doc *check.Document) bool {
	// k0s reads its file whatever kind that names. The group's only other kind is a list of these.
	if doc.Group == "k0s.k0sproject.io" && doc.Kind != "ClusterConfigList" {
		addConfig(doc, doc.Root, releaseOfSiblings(doc))
		return true
	}
	return findInTools(doc)
}

// programs are the components whose flags are in a ClusterConfig, with their keys under "spec".
var programs = []struct {
	name string
	keys []string
}{
	{name: "kube-apiserver", keys: []string{"api"}},
	{name: "kube-controller-manager", keys: []string{"controllerManager"}},
	{name: "kube-scheduler", keys: []string{"scheduler"}},
	{name: "kube-proxy", keys: []string{"network", "kubeProxy"}},
}

// addConfig takes a ClusterConfig, which need not have its header.
func addConfig(doc *check.Document, config check.Value, release string) {
	spec := config.Get("spec")
	k0s.ReportMisspelt(spec, "api", "controllerManager", "scheduler", "network", "workerProfiles", "featureGates")
	k0s.ReportMisspelt(spec.Get("network"), "kubeProxy")
	var gates []check.Value
	if k0s.IsList(spec.Get("featureGates")) {
		gates = spec.Get("featureGates").Items()
	}

	for _, program := range programs {
		section := spec.Get(program.keys...)
		if section.Get("disabled").Text() == "true" {
			continue
		}
		flags, gateFlags := flagsIn(section), gatesFor(program.name, gates)
		if program.name == "kube-proxy" && len(flags) > 0 {
			// k0s writes a config file with the gates in it, beside which kube-proxy ignores most of its flags.
			file := check.Word{Text: "--config=/var/lib/kube-proxy/config.conf", At: spec.Given(k0s.Name, "{}")}
			doc.Add(check.Setup{Kind: program.name, Flags: append(flags, file), Release: release, Partial: true})
			flags = nil
		}
		doc.Add(check.Setup{Kind: program.name, Flags: slices.Concat(flags, gateFlags), Release: release, Partial: true})
	}

	kubeletGates := gatesFor("kubelet", gates)
	doc.Add(check.Setup{Kind: "kubelet", Flags: kubeletGates, Release: release, Partial: true})
	if k0s.IsList(spec.Get("workerProfiles")) {
		for _, profile := range spec.Get("workerProfiles").Items() {
			addProfile(doc, profile, kubeletGates, release)
		}
	}
}

func flagsIn(section check.Value) []check.Word {
	k0s.ReportMisspelt(section, "extraArgs", "rawArgs")
	var flags []check.Word
	if k0s.IsMap(section.Get("extraArgs")) {
		flags = check.FlagsOf(section.Get("extraArgs"))
	}
	if k0s.IsList(section.Get("rawArgs")) {
		for _, item := range section.Get("rawArgs").Items() {
			flags = append(flags, check.Word{Text: item.Text(), At: item})
		}
	}
	return flags
}

// gatesFor returns the gates of a component as flags. A gate that names no components is for all of them.
func gatesFor(component string, gates []check.Value) []check.Word {
	var flags []check.Word
	for _, gate := range gates {
		name, enabled, components := gate.Get("name"), gate.Get("enabled"), gate.Select("components[]")
		isNamed := slices.ContainsFunc(components, func(v check.Value) bool { return v.Text() == component })
		if name.Text() == "" || len(components) > 0 && !isNamed {
			continue
		}
		value := "false"
		if enabled.Exists() {
			value = enabled.Text()
		}
		flags = append(flags, check.Word{Text: "--feature-gates=" + name.Text() + "=" + value, At: name, ValueAt: name})
	}
	return flags
}
