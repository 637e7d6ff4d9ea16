// Package kind finds the components' settings in the config of a kind cluster.
package kind

import (
	"maps"
	"slices"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/kubeadmrun"
	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
)

const (
	host  = "kind"
	group = "kind.x-k8s.io"
)

// Finder returns the finder of a kind Cluster.
func Finder() check.Finder {
	return check.Finder{
		Name:    host,
		Find:    find,
		MayFind: func(g check.Glance) bool { return g.Has(group) },
		Signs:   []string{group + "/"},
	}
}

// The keys of the cluster and of a node. kind refuses any other.
var (
	clusterKeys = kubeadmrun.Keys{
		Leading: []string{"nodes", "featureGates", "runtimeConfig", mergeKey, jsonKey},
		Others:  []string{"kind", "name", "networking", "containerdConfigPatches", "containerdConfigPatchesJSON6902"},
	}
	nodeKeys = kubeadmrun.Keys{Leading: []string{"image", "labels", mergeKey, jsonKey}, Others: []string{"role"}}

	homes = map[string]string{
		"featureGates":  "it belongs at the top of the Cluster",
		"runtimeConfig": "it belongs at the top of the Cluster",
		"image":         "it belongs to a node",
	}
)

// cluster is a config of kind's.
type cluster struct {
	doc *check.Document
	// patches are those for all nodes.
	patches []patch
	// first is the node that runs "kubeadm init", and others are those that join it.
	first  node
	others []node
}

type node struct {
	// value doesn't exist for the one node of a cluster that lists none.
	value   check.Value
	patches []patch
	// release is the one in its image's tag, or "".
	release string
}

func find(doc *check.Document) bool {
	const mostNodes = 100 // each is worked out by itself
	if doc.Group != group || doc.Kind != "Cluster" {
		return false
	}
	clusterKeys.CheckWith(doc.Root, diag.Error, homes)
	c := cluster{doc: doc, patches: patchesOf(doc.Root)}

	nodes := doc.Root.Select("nodes[]")
	if len(nodes) > mostNodes {
		doc.NotChecked(nodes[mostNodes], "the cluster has too many nodes, so this one and those after it were left out")
		nodes = nodes[:mostNodes]
	}
	first := slices.IndexFunc(nodes, func(n check.Value) bool { return n.Get("role").Text() != "worker" })
	for i, value := range nodes {
		if value.IsMap() {
			nodeKeys.CheckWith(value, diag.Error, homes)
		}
		n := node{value: value, patches: patchesOf(value), release: releaseOf(value.Get("image"))}
		if i == first {
			c.first = n
		} else {
			c.others = append(c.others, n)
		}
	}
	c.add()
	return true
}

// releaseTag matches the tag of an image such as kindest/node:v1.35.0, which may have a digest after it.
var releaseTag = lazy.Regexp(`:(v1\.\d+\.\d+)[^/]*$`)

func releaseOf(image check.Value) string {
	if match := releaseTag().FindStringSubmatch(image.Text()); match != nil {
		return match[1]
	}
	return ""
}

// add adds the setups of all nodes. Only the first node's file says anything
// about the cluster. Each other node takes just its JoinConfiguration from its own.
func (c cluster) add() {
	initial := c.configOf(c.first)
	maps.Copy(initial.args, c.controlPlaneArgs())
	for _, p := range slices.Concat(c.patches, c.first.patches) {
		if p.kind != kubeadmrun.JoinKind {
			initial.apply(p)
		}
	}
	initial.addInit()
	c.addOthers(initial)

	for _, p := range c.first.patches {
		if p.kind == kubeadmrun.JoinKind {
			initial.ignore(p, "the first control plane joins no cluster", "patch its InitConfiguration")
		}
	}
	for _, p := range c.patches {
		if p.kind == kubeadmrun.JoinKind && len(c.others) == 0 {
			initial.addUnused(p)
		}
	}
}

func (c cluster) addOthers(initial *config) {
	// Further nodes have only their flags judged, so that a large config isn't judged once for each.
	const mostWithConfig = 8
	count := 0
	// Nodes that have nothing of their own are all alike.
	plainReleases := map[string]bool{}
	for _, n := range c.others {
		if len(n.patches) == 0 && !n.value.Get("labels").Exists() {
			if plainReleases[n.release] {
				continue
			}
			plainReleases[n.release] = true
		}
		c.joiningConfig(n).addJoin(initial, count < mostWithConfig)
		count++
	}
}

// joiningConfig returns the config of a node that joins, and warns of its patches that have no effect.
func (c cluster) joiningConfig(n node) *config {
	joining := c.configOf(n)
	for _, p := range c.patches {
		if p.kind == kubeadmrun.JoinKind {
			joining.apply(p)
		}
	}
	for _, p := range n.patches {
		switch {
		case p.kind == kubeadmrun.JoinKind || !slices.Contains(kinds, p.kind):
			joining.apply(p)
		case p.kind == kubeadmrun.InitKind:
			joining.ignore(p, "only the first control plane runs kubeadm init", "patch its JoinConfiguration")
		case slices.ContainsFunc(c.first.patches, p.isSameAs) || slices.ContainsFunc(c.patches, p.isSameAs):
			// The node gets the same from the cluster.
		default:
			joining.ignore(p, "a node that joins takes its "+p.kind+" from the first control plane",
				"move it to the top of the Cluster; for one node's kubelet, set flags in a JoinConfiguration")
		}
	}
	return joining
}
