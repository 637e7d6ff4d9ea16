// Package nodeadm finds the kubelet's settings in the NodeConfig of an EKS node, alone or in user data.
package nodeadm

import (
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/mime"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/nodeconfig"
)

// Finder returns the finder of NodeConfigs.
// It must be asked before one that takes any MIME message, since those of a message merge.
func Finder() check.Finder {
	return check.Finder{
		Name:     "nodeadm",
		Find:     find,
		FindText: findInMessage,
		MayFind:  func(g check.Glance) bool { return g.Has(nodeconfig.Group) },
		Signs:    []string{nodeconfig.Group},
	}
}

func find(doc *check.Document) bool {
	if !nodeconfig.Is(doc) {
		return false
	}
	node := nodeconfig.Node{Release: doc.Release(), Partial: doc.IsPatch() || strings.Contains(doc.Name(), nodeconfig.Folder)}
	node.Read(doc.Root)
	node.Add(doc.Root)
	return true
}

func findInMessage(doc *check.Document) bool {
	if !strings.Contains(doc.Root.Text(), nodeconfig.MediaType) || !mime.Is(doc.Root.Blanked()) {
		return false
	}
	node := nodeconfig.Node{Release: doc.Release()}
	node.ReadMessage(doc.Root)
	node.Add(doc.Root)
	return true
}
