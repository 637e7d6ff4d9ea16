package clusterapi

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/jsonpatch"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/kubeadmrun"
)

// addClassPatches judges each operation that a ClusterClass has for kubeadm's templates.
// Each is judged by itself, since a cluster's variables decide which of them apply.
func addClassPatches(doc *check.Document) {
	run := kubeadmrun.Run{Doc: doc, Release: clusterRelease(doc), Partial: true}
	for _, external := range doc.Root.Select("spec.patches[].external") {
		doc.NotChecked(external, "an extension makes this patch")
	}
	for _, definition := range doc.Root.Select("spec.patches[].definitions[]") {
		apiVersion := definition.Get("selector", "apiVersion")
		group, _, _ := strings.Cut(apiVersion.Text(), "/")
		path, ok := specPaths[schema.GroupKind{Group: group, Kind: definition.Get("selector", "kind").Text()}]
		if !ok {
			continue
		}
		for _, item := range definition.Select("jsonPatches[]") {
			addOperation(run, formatOf(apiVersion), path, item)
		}
	}
}

func addOperation(run kubeadmrun.Run, format kubeadmrun.Format, path []string, item check.Value) {
	op, ok := jsonpatch.Read(item)
	if !ok || !op.Sets() || !mayReachSettings(op, len(path)) {
		return
	}
	if op.IsWithinItem() {
		run.Doc.NotChecked(item, "this operation changes a part of a list's item, so it was not followed")
		return
	}
	addSpec(run, format, specIn(op.Place(valueOf(item)), path))
}

// unrelated are the keys, in a spec and in its configurations, under which there is nothing for a component.
var unrelated = []string{
	"bootCommands", "preKubeadmCommands", "postKubeadmCommands", "users", "ntp", "diskSetup", "mounts", "ignition", "format",
	"etcd", "dns", "imageRepository", "certSANs", "extraVolumes", "extraEnvs", "taints", "ignorePreflightErrors", "discovery",
}

// mayReachSettings takes the number of keys that lead to the spec.
func mayReachSettings(op jsonpatch.Operation, depth int) bool {
	within := op.Keys[min(depth, len(op.Keys)):]
	return !slices.ContainsFunc(within, func(key string) bool { return slices.Contains(unrelated, key) })
}

// valueOf returns what an operation writes: a value, a template of YAML, or a variable.
func valueOf(item check.Value) check.Value {
	if item.Get("valueFrom", "variable").Exists() {
		// It stands for a value as a template's action does.
		unknown, _ := item.Get("path").Decode(strings.NewReader("{{ .variable }}")) // reading a string can't fail
		return unknown
	}
	if docs := item.Get("valueFrom", "template").Parse(); len(docs) > 0 {
		return docs[0].Root
	}
	return item.Get("value")
}
