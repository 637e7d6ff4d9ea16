// Package node follows a machine's start, from systemd's units to each component's files.
package node

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	kubeletv1beta1 "k8s.io/kubelet/config/v1beta1"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/program"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/pod"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/systemd"
)

// unitFolders are where systemd looks. Of two files of one name, the first wins.
var unitFolders = []string{
	"/etc/systemd/system", "/run/systemd/system", "/usr/local/lib/systemd/system", "/usr/lib/systemd/system", "/lib/systemd/system",
}

// otherUnits start the components by themselves, and pass flags on to them.
var otherUnits = []string{"k3s", "k3s-agent", "rke2-server", "rke2-agent"}

// usualFolders are searched even if nothing leads there, as in a copy that lacks the units.
var usualFolders = []string{
	"/var/lib/kubelet", "/etc/kubernetes", "/etc/kubernetes/kubelet",
	"/etc/rancher/k3s", "/etc/rancher/k3s/config.yaml.d", "/etc/rancher/rke2", "/etc/rancher/rke2/config.yaml.d",
}

const usualManifests = "/etc/kubernetes/manifests"

// node is one walk through a machine.
type node struct {
	*check.Machine
	// folders are those of the files that components read.
	folders []string
	// pods holds the containers of each folder of static pods that has been read.
	pods map[string][]pod.Container
}

// Boot is a [check.Suite.Boot] for the machines of a Kubernetes cluster.
func Boot(machine *check.Machine) {
	n := &node{Machine: machine, pods: map[string][]pod.Container{}}
	// A kubelet doesn't say its release in any file, and is upgraded along with its static pods.
	for _, container := range n.staticPods(usualManifests) {
		n.Release = cmp.Or(n.Release, container.Setup.Release)
	}

	manifests := usualManifests
	for _, name := range slices.Concat(program.Kinds, otherUnits) {
		for _, result := range n.startUnit(name + ".service") {
			if kubelet, ok := result.Config.(*kubeletv1beta1.KubeletConfiguration); ok {
				manifests = kubelet.StaticPodPath
			}
		}
	}
	for _, container := range n.staticPods(manifests) {
		n.start(container.Setup, container.HostPath)
	}
	n.JudgeAdded()

	for _, folder := range slices.Concat(n.folders, usualFolders) {
		n.SearchFolder(folder)
	}
}

// startUnit starts the components of a unit, if the machine has it or any drop-in for it.
func (n *node) startUnit(unit string) []*check.Result {
	texts := n.unitTexts(unit)
	if len(texts) == 0 {
		return nil
	}
	service := systemd.Load(texts, n.Read)
	service.AddRest(texts[0].Document())

	var results []*check.Result
	onHost := func(name string) (string, bool) { return path.Join("/", name), true }
	for _, setup := range service.Setups() {
		if result := n.start(setup, onHost); result != nil {
			results = append(results, result)
		}
	}
	if len(service.CommandLine()) == 0 {
		texts[0].Document().NotChecked(texts[0], "no ExecStart was found for "+unit+", so its flags are not known")
	}
	return results
}

// unitTexts returns a unit and then its drop-ins, in the order in which systemd reads them.
func (n *node) unitTexts(unit string) []check.Value {
	main := ""
	dropIns := map[string]string{}
	for _, folder := range unitFolders {
		if main == "" && n.Has(path.Join(folder, unit)) {
			main = path.Join(folder, unit)
		}
		for _, name := range n.List(path.Join(folder, unit+".d")) {
			if base := path.Base(name); path.Ext(base) == ".conf" {
				dropIns[base] = cmp.Or(dropIns[base], name)
			}
		}
	}

	var names []string
	if main != "" {
		names = append(names, main)
	}
	for _, base := range slices.Sorted(maps.Keys(dropIns)) {
		names = append(names, dropIns[base])
	}
	var texts []check.Value
	for _, name := range names {
		if text := n.Read(name); text.Exists() {
			texts = append(texts, text)
		}
	}
	return texts
}

// staticPods returns the components in a folder of manifests, or in a single one.
func (n *node) staticPods(folder string) []pod.Container {
	if containers, isRead := n.pods[folder]; isRead || folder == "" {
		return containers
	}
	names := []string{folder}
	if n.IsFolder(folder) {
		names = n.List(folder)
	}
	var containers []pod.Container
	for _, name := range names {
		if strings.HasPrefix(path.Base(name), ".") {
			continue // the kubelet reads every other file, whatever its extension
		}
		if docs := n.Read(name).Parse(); len(docs) > 0 {
			containers = append(containers, pod.Containers(docs[0])...)
		}
	}
	n.pods[folder] = containers
	return containers
}
