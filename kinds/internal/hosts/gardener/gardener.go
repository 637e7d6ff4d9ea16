// Package gardener finds the settings that a Shoot passes to the components as they are. Its other keys are Gardener's own.
package gardener

import (
	"cmp"
	"slices"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/ownkeys"
)

// Whether an unknown key is refused depends on the client. It is never applied.
var gardener = ownkeys.Host{Name: "Gardener", IsLenient: true}

// Finder returns the finder of a Shoot.
func Finder() check.Finder {
	return check.Finder{
		Name:    gardener.Name,
		Find:    find,
		MayFind: func(g check.Glance) bool { return g.HasKind("Shoot") },
		Signs:   []string{"core.gardener.cloud/"},
	}
}

var sections = []struct{ key, component string }{
	{key: "kubeAPIServer", component: "kube-apiserver"},
	{key: "kubeControllerManager", component: "kube-controller-manager"},
	{key: "kubeScheduler", component: "kube-scheduler"},
	{key: "kubeProxy", component: "kube-proxy"},
	{key: "kubelet", component: "kubelet"},
}

func find(doc *check.Document) bool {
	if doc.Group != "core.gardener.cloud" || doc.Kind != "Shoot" {
		return false
	}
	kubernetes := doc.Root.Get("spec", "kubernetes")
	release := kubernetes.Get("version").Text()
	for _, section := range sections {
		gardener.ReportMisspelt(kubernetes, section.key)
		settings := kubernetes.Get(section.key)
		flags := slices.Concat(gatesIn(settings), runtimeConfigIn(settings))
		doc.Add(check.Setup{Kind: section.component, Flags: flags, Release: release, Partial: true})
	}
	for _, pool := range doc.Root.Select("spec.provider.workers[].kubernetes") {
		flags := gatesIn(pool.Get("kubelet"))
		doc.Add(check.Setup{Kind: "kubelet", Flags: flags, Release: cmp.Or(pool.Get("version").Text(), release), Partial: true})
	}
	addAdmissionPlugins(doc, kubernetes.Select("kubeAPIServer.admissionPlugins[]"), release)
	return true
}

func gatesIn(settings check.Value) []check.Word {
	gardener.ReportMisspelt(settings, "featureGates", "runtimeConfig", "admissionPlugins")
	if !gardener.IsMap(settings.Get("featureGates")) {
		return nil
	}
	return check.GatesOf(settings.Get("featureGates"))
}

func runtimeConfigIn(settings check.Value) []check.Word {
	if !gardener.IsMap(settings.Get("runtimeConfig")) {
		return nil
	}
	var flags []check.Word
	for _, entry := range settings.Get("runtimeConfig").Items() {
		flags = append(flags, check.Word{Text: "--runtime-config=" + entry.Key() + "=" + entry.Text(), At: entry})
	}
	return flags
}

// addAdmissionPlugins adds the flags that switch the plugins on or off, and the file that has their configs.
func addAdmissionPlugins(doc *check.Document, plugins []check.Value, release string) {
	var flags []check.Word
	var configured []check.Value
	for _, plugin := range plugins {
		name, config := plugin.Get("name"), plugin.Get("config")
		if !name.IsText() {
			continue
		}
		flag := "--enable-admission-plugins="
		if plugin.Get("disabled").Text() == "true" {
			flag = "--disable-admission-plugins="
		} else if config.IsMap() {
			configured = append(configured, plugin.WithItems(name).With(config, "configuration"))
		}
		flags = append(flags, check.Word{Text: flag + name.Text(), At: name, ValueAt: name})
	}
	doc.Add(check.Setup{Kind: "kube-apiserver", Flags: flags, Release: release, Partial: true})

	if len(configured) > 0 {
		at := configured[0]
		file := at.Given(gardener.Name, "{}").With(at.Given(gardener.Name, "[]").WithItems(configured...), "plugins")
		// Gardener fills in parts of some plugins' configs, such as a webhook's kubeconfig.
		doc.Add(check.Setup{Kind: "admission", Layers: []check.Layer{{Value: file}}, Release: release, Partial: true})
	}
}
