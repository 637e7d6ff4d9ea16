// Package pod finds the components that Pods and workloads run.
package pod

import (
	"path"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/ownkeys"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/program"
)

// Finder returns the finder of a workload that runs a component, and of the ConfigMap that has its config.
func Finder() check.Finder {
	return check.Finder{
		Name:    "Pod",
		Find:    func(doc *check.Document) bool { return findWorkload(doc) || findMiscased(doc) || findConfigMap(doc) },
		MayFind: func(g check.Glance) bool { return g.InOneDocument(mayRunComponent) },
		Signs:   []string{"/kube-apiserver:", "/kube-controller-manager:", "/kube-scheduler:", "/kube-proxy:"},
	}
}

func mayRunComponent(g check.Glance) bool {
	if !g.Has(program.Words...) {
		return false
	}
	for groupKind := range specPaths {
		if g.HasKind(path.Base(groupKind)) {
			return true
		}
	}
	return false
}

func findWorkload(doc *check.Document) bool {
	containers := Containers(doc)
	for _, c := range containers {
		setup := c.Setup
		setup.Layers = program.Layers(c.config(), check.MainFile)
		doc.Add(setup)
	}
	return len(containers) > 0
}

// findMiscased reports a component's workload whose kind is in the wrong letter case, as in "Daemonset".
func findMiscased(doc *check.Document) bool {
	written := doc.Group + "/" + doc.Kind
	for groupKind, keys := range specPaths {
		isSameWord := strings.EqualFold(groupKind, written)
		if isSameWord && slices.ContainsFunc(doc.Root.Get(keys...).Select("containers[]"), runsComponent) {
			kinds := ownkeys.Kinds{Wanted: []string{path.Base(groupKind)}}
			return ownkeys.Host{Name: "Kubernetes"}.ReportMisspeltKind(doc.Root.Get("kind"), kinds)
		}
	}
	return false
}

// findConfigMap keeps a config that a workload beside it reads from being judged a second time,
// without its flags and its release.
func findConfigMap(doc *check.Document) bool {
	entries := doc.Root.Get("data").Items()
	if !isConfigMap(doc) || !slices.ContainsFunc(entries, isConfig) {
		return false
	}
	var configs []check.Value
	for _, sibling := range siblingsOf(doc) {
		for _, c := range Containers(sibling) {
			configs = append(configs, c.config())
		}
	}
	others := slices.DeleteFunc(slices.Clone(entries), func(entry check.Value) bool { return slices.Contains(configs, entry) })
	if len(others) == len(entries) {
		return false
	}
	for _, entry := range others {
		doc.SearchText(entry, check.Embedded{Name: entry.Key()})
	}
	return true
}

func isConfigMap(doc *check.Document) bool { return doc.Group == "" && doc.Kind == "ConfigMap" }

func isConfig(entry check.Value) bool {
	kinds := []string{"KubeletConfiguration", "KubeProxyConfiguration", "KubeSchedulerConfiguration"}
	return slices.ContainsFunc(kinds, func(kind string) bool { return strings.Contains(entry.Text(), kind) })
}

// siblingsOf returns none in a very long file, where each look at all of them would add up. Each is then judged by itself.
func siblingsOf(doc *check.Document) []*check.Document {
	const most = 500
	if siblings := doc.Siblings(); len(siblings) <= most {
		return siblings
	}
	return nil
}

// config returns the text that --config names, if a ConfigMap beside the workload has it.
func (c Container) config() check.Value {
	name, _ := program.ValueOf(c.Setup.Flags, "config")
	found, isMounted := c.mountOf(name)
	if name == "" || !isMounted {
		return check.Value{}
	}
	for _, source := range append(found.volume.Select("configMap"), found.volume.Select("projected.sources[].configMap")...) {
		if entry := c.configMap(source.Get("name").Text()).Get("data", keyAt(source, found.within)); isConfig(entry) {
			return entry
		}
	}
	return check.Value{}
}

// keyAt returns the key of a ConfigMap that its volume has at a path, or "".
func keyAt(source check.Value, within string) string {
	items := source.Select("items[]")
	if len(items) == 0 {
		return within
	}
	for _, item := range items {
		if item.Get("path").Text() == within {
			return item.Get("key").Text()
		}
	}
	return ""
}

func (c Container) configMap(name string) check.Value {
	workload := c.value.Document()
	namespace := workload.Root.Get("metadata", "namespace").Text()
	for _, sibling := range siblingsOf(workload) {
		metadata := sibling.Root.Get("metadata")
		its := metadata.Get("namespace").Text()
		if isConfigMap(sibling) && metadata.Get("name").Text() == name && (its == namespace || its == "" || namespace == "") {
			return sibling.Root
		}
	}
	return check.Value{}
}
