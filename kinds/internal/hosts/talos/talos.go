// Package talos finds the settings in Talos' machine configs and patches, and in the files of talhelper, Omni and Cluster API
// that hold such patches. It merges them as Talos does, and judges what each component gets.
package talos

import (
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/hint"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/ownkeys"
)

var talos = ownkeys.Host{Name: "Talos"}

// Finder returns the finder of Talos' documents.
func Finder() check.Finder {
	return check.Finder{
		Name:    talos.Name,
		Find:    find,
		MayFind: mayFind,
		Signs:   []string{"machine:\n", "machine:\r", "apiServer:\n", "apiServer:\r", "/machine/kubelet/", "/cluster/apiServer/"},
	}
}

// indirectVersions have something between the key and its value: an alias, an anchor, a tag, a comment or a block's sign.
var indirectVersions = []string{
	"apiVersion: *", "apiVersion: &", "apiVersion: !", "apiVersion: #", "apiVersion: |", "apiVersion: >",
}

func mayFind(g check.Glance) bool {
	mayBeMain := g.HasKey("machine") || mayHaveCluster(g)
	mayBeJSONPatch := g.HasKey("op") && g.Has("/machine/", "/cluster/")
	mayBeOtherDocument := g.Has("apiVersion: v1alpha1") || g.Has("v1alpha1") && g.Has(indirectVersions...)
	mayBeTalhelpers := g.HasKey("talosVersion") || g.HasKey("clusterName") && g.HasKey("ipAddress")
	mayBeOtherTools := g.HasSection("talos") || g.HasKind("TalosCon")
	return mayBeMain || mayBeJSONPatch || mayBeOtherDocument || mayBeTalhelpers || mayBeOtherTools
}

// mayHaveCluster tells Talos' section from the label of that name, which many files have.
// Where one of its own sections is there too, a word after the key is a slip, and the file must be parsed to say so.
func mayHaveCluster(g check.Glance) bool {
	return g.HasSection("cluster") || g.HasKey("cluster") && g.HasSection(clusterKeys...)
}

func find(doc *check.Document) bool {
	if !isTalos(doc) {
		return findInTools(doc)
	}

	// The first of Talos' documents takes its siblings along. Only a second machine's config starts afresh.
	var patches []check.Value
	hasMachine := false
	for _, sibling := range doc.Siblings() {
		if !isTalos(sibling) && !hasTalosHeader(sibling) {
			continue
		}
		sibling.Take()
		if namesMachine(sibling.Root) {
			if hasMachine {
				judgeLoose(doc, patches)
				patches = nil
			}
			hasMachine = true
		}
		inspect(sibling.Root)
		patches = append(patches, sibling.Root)
	}
	judgeLoose(doc, patches)
	return true
}

func namesMachine(root check.Value) bool {
	return root.Get("machine", "type").Exists() && root.Get("machine", "token").Exists()
}

func isTalos(doc *check.Document) bool {
	if hasTalosHeader(doc) {
		meant, _ := documentKinds.Meant(doc.Root.Get("kind"))
		return strings.HasSuffix(doc.Kind, "Config") || meant != ""
	}
	return isMainDocument(doc.Root) || isJSONPatch(doc.Root)
}

// hasTalosHeader reports whether a document has a version and no group, as all of Talos' have but the main one.
func hasTalosHeader(doc *check.Document) bool {
	return doc.Group == "" && doc.Version == "v1alpha1" && doc.Kind != ""
}

// isMainDocument recognises the document that has "machine" and "cluster". It has no header, and other tools have those keys too.
func isMainDocument(root check.Value) bool {
	machine, cluster := root.Get("machine"), root.Get("cluster")
	if !machine.IsMap() && !cluster.IsMap() || root.Get("kind").Exists() {
		return false
	}
	if root.Get("version").Text() == "v1alpha1" {
		return true
	}
	if !hasMostly(root, rootKeys) {
		return false
	}
	if machine.IsMap() {
		return hasMostly(machine, machineKeys)
	}
	isOthers := func(key string) bool {
		return cluster.Get(key).Exists() && !hasMostly(cluster.Get(key), sectionKeys["cluster."+key])
	}
	return hasMostly(cluster, clusterKeys) && !isOthers("proxy") && !isOthers("scheduler")
}

// hasMostly reports whether more than half of a map's keys are among some, or are slips for them.
func hasMostly(v check.Value, keys []string) bool {
	const most = 100 // far more than any of Talos' maps has
	entries := v.Items()
	if len(entries) > most {
		return false
	}
	known := 0
	for _, entry := range entries {
		if slices.Contains(keys, entry.Key()) || isDirective(entry.Key()) || isSlip(entry.Key(), keys) {
			known++
		}
	}
	return 2*known > len(entries)
}

func isSlip(key string, keys []string) bool {
	meant, _ := hint.Closest(key, keys)
	return meant != ""
}
