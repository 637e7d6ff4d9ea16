package talos

import (
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/ownkeys"
)

// This file has the tools that generate a machine's config, and lay patches over it.

func findInTools(doc *check.Document) bool {
	switch {
	case isTalhelpers(doc):
		addTalhelper(doc)
	case strings.HasSuffix(doc.Group, ".cluster.x-k8s.io") && strings.HasPrefix(doc.Kind, "TalosCon"):
		addClusterAPI(doc)
	case isOmnis(doc):
		addOmni(doc)
	default:
		return false
	}
	return true
}

func isTalhelpers(doc *check.Document) bool {
	root := doc.Root
	if doc.Kind != "" || !root.Get("clusterName").Exists() {
		return false
	}
	return root.Get("nodes").Exists() && (root.Get("talosVersion").Exists() || len(root.Select("nodes[].ipAddress")) > 0)
}

// addTalhelper judges each node's patches in talhelper's order: those of its role, its own, and those of all nodes.
func addTalhelper(doc *check.Document) {
	root := doc.Root
	release := root.Get("kubernetesVersion").Text()
	common := patchesOf(root)
	roles := map[bool][]check.Value{true: patchesOf(root.Get("controlPlane")), false: patchesOf(root.Get("worker"))}

	isJudged := map[bool]bool{}
	for _, node := range itemsOf(root.Get("nodes")) {
		isControlPlane := node.Get("controlPlane").Text() == "true"
		own := patchesOf(node)
		switch {
		case node.Get("overridePatches").Text() == "true" && len(own) > 0:
			judge(doc, slices.Concat(own, common), release)
		case len(own) > 0 || !isJudged[isControlPlane]:
			judge(doc, slices.Concat(roles[isControlPlane], own, common), release)
			isJudged[isControlPlane] = isJudged[isControlPlane] || len(own) == 0
		}
	}
	// A role's patches are checked even if no node has that role yet, or a template makes the nodes.
	for _, isControlPlane := range []bool{true, false} {
		hasRole := func(node check.Value) bool { return (node.Get("controlPlane").Text() == "true") == isControlPlane }
		hasNode := slices.ContainsFunc(itemsOf(root.Get("nodes")), hasRole)
		if !hasNode && (len(roles[isControlPlane]) > 0 || isControlPlane) {
			judge(doc, slices.Concat(roles[isControlPlane], common), release)
		}
	}
}

// patchesOf returns the patches of all nodes, of a role or of one node.
func patchesOf(owner check.Value) []check.Value {
	talhelper := ownkeys.Host{Name: "talhelper", IsLenient: true}
	talhelper.ReportMisspelt(owner, "patches")
	searchFiles(owner.Get("machineFiles"))
	return parsePatches(owner.Get("patches"))
}

// parsePatches returns the documents in a list of texts.
// For one that names a file or is broken, it has a value that doesn't exist.
func parsePatches(list check.Value) []check.Value {
	var patches []check.Value
	for _, text := range itemsOf(list) {
		if !text.IsText() || strings.HasPrefix(text.Text(), "@") {
			patches = append(patches, check.Value{})
			continue
		}
		documents := text.Parse()
		if len(documents) == 0 {
			patches = append(patches, check.Value{})
		}
		for _, document := range documents {
			inspect(document.Root)
			patches = append(patches, document.Root)
		}
	}
	return patches
}

// addClusterAPI takes a TalosControlPlane, a TalosConfig, or a template of one.
func addClusterAPI(doc *check.Document) {
	for _, path := range []string{"spec", "spec.template.spec"} {
		for _, spec := range doc.Root.Select(path) {
			for _, owner := range append(spec.Select("controlPlaneConfig[]"), spec) {
				var patches []check.Value
				if operations := owner.Get("configPatches"); operations.IsList() {
					inspect(operations)
					patches = append(patches, operations)
				}
				judge(doc, append(patches, parsePatches(owner.Get("strategicPatches"))...), spec.Get("version").Text())
			}
		}
	}
}

func isOmnis(doc *check.Document) bool {
	if doc.Version != "" || !slices.Contains([]string{"Cluster", "ControlPlane", "Workers", "Machine"}, doc.Kind) {
		return false
	}
	return doc.Root.Get("talos", "version").Exists() || slices.ContainsFunc(doc.Root.Select("patches[].inline"), isMainDocument)
}

// addOmni takes a document of a cluster template. Its other documents have patches too, so each is only a part.
func addOmni(doc *check.Document) {
	release := ""
	for _, sibling := range doc.Siblings() {
		if sibling.Kind == "Cluster" {
			release = sibling.Root.Get("kubernetes", "version").Text()
			break
		}
	}
	patches := doc.Root.Select("patches[].inline")
	for _, patch := range patches {
		inspect(patch)
	}
	notAtHand := check.Value{}
	judge(doc, append(patches, notAtHand), release)
}
