// Package nodeconfig works out what the kubelet gets from EKS's nodeadm, which Karpenter and eksctl also use.
package nodeconfig

import (
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/mime"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/ownkeys"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/shell"
)

const (
	// Group is that of a NodeConfig.
	Group = "node.eks.aws"
	// MediaType is that of a part of a MIME message that holds one.
	MediaType = "application/" + Group
	// Folder holds further NodeConfigs on a node.
	Folder = "nodeadm.d"

	host = "nodeadm"
)

// Node gathers the kubelet's settings from the NodeConfigs of one machine, in order.
type Node struct {
	// Release is that of Kubernetes, if the host says one.
	Release string
	// Partial says that the machine has further settings, which can't be seen.
	Partial bool
	// Configs are laid over each other, and over nodeadm's own.
	Configs []check.Value
	// Flags follow nodeadm's own.
	Flags []check.Word
}

// Is reports whether a document is a NodeConfig.
func Is(doc *check.Document) bool { return doc.Group == Group && doc.Kind == "NodeConfig" }

var nodeadm = ownkeys.Host{Name: host, IsLenient: true}

// ReadMessage takes the NodeConfigs of a MIME message, and shows its other parts to all finders.
func (n *Node) ReadMessage(message check.Value) {
	doc := message.Document()
	parts, err := mime.Parts(message)
	if err != nil {
		doc.NotChecked(message, err.Error())
		n.Partial = true
	}
	for _, part := range parts {
		if part.Type == MediaType {
			n.ReadText(part.Body)
			continue
		}
		n.Partial = n.Partial || strings.Contains(part.Body.Text(), Folder)
		doc.SearchText(part.Body, check.Embedded{Name: part.Name, Release: n.Release})
	}
}

// ReadText takes the NodeConfig in a string. As in nodeadm, that is its first document.
func (n *Node) ReadText(text check.Value) {
	docs := text.Parse()
	if len(docs) == 0 {
		n.Partial = true
		return
	}
	n.Read(docs[0].Root)
}

// Read takes one NodeConfig.
func (n *Node) Read(root check.Value) {
	spec := root.Get("spec")
	kubelet := spec.Get("kubelet")
	nodeadm.ReportMisspelt(root, "spec")
	nodeadm.ReportMisspelt(spec, "kubelet")
	if !n.hasMap(root, "a NodeConfig") || !n.hasMap(spec, "spec") || !n.hasMap(kubelet, "kubelet") {
		return
	}
	nodeadm.ReportMisspelt(kubelet, "config", "flags")
	if config := kubelet.Get("config"); n.hasMap(config, "kubelet.config") {
		n.AddConfig(config)
	}
	n.readFlags(kubelet.Get("flags"))
}

// hasMap reports whether a value is a map, and says why not if it is something else.
func (n *Node) hasMap(v check.Value, what string) bool {
	if v.Exists() && !v.IsMap() {
		n.refuseType(v, what, "a map")
	}
	return v.IsMap()
}

func (n *Node) refuseType(v check.Value, what, wanted string) {
	n.Partial = true
	if v.IsUnknown() {
		v.Document().NotChecked(v, what+" comes from a template")
		return
	}
	v.Document().Report(v, diag.Diagnostic{Code: diag.WrongType, Message: "nodeadm needs " + what + " to be " + wanted})
}

// AddConfig lays some of the kubelet's fields over those before.
func (n *Node) AddConfig(config check.Value) {
	// nodeadm fills in whichever half of the header is missing.
	if !config.Get("apiVersion").Exists() || !config.Get("kind").Exists() {
		config = config.Without("apiVersion").Without("kind")
	}
	n.Configs = append(n.Configs, config)
}

func (n *Node) readFlags(flags check.Value) {
	if flags.Exists() && !flags.IsList() {
		n.refuseType(flags, "kubelet.flags", "a list")
		return
	}
	for _, item := range flags.Items() {
		if item.IsText() {
			n.readFlag(item)
		} else if item.Exists() {
			n.refuseType(item, "each item of kubelet.flags", "a string")
		}
	}
}

// readFlag splits an item as systemd does, to which only spaces and quotes mean anything.
func (n *Node) readFlag(item check.Value) {
	if !strings.ContainsAny(item.Blanked(), `"'`) {
		for _, field := range item.Fields() {
			// A script that writes the NodeConfig fills in its variables.
			n.Flags = append(n.Flags, check.Word{Text: field.Text(), At: field, Unknown: strings.Contains(field.Text(), "$")})
		}
		return
	}
	words, err := shell.Split(item)
	if err != nil {
		item.Document().NotChecked(item, "these flags can't be split into words: "+err.Error())
		n.Partial = true
		return
	}
	n.Flags = append(n.Flags, words...)
}

// Add adds the kubelet's setup to a host's document. The base has the place of a value of that document.
func (n *Node) Add(at check.Value) {
	if len(n.Configs)+len(n.Flags) == 0 {
		return
	}
	doc := at.Document()
	release, _ := doc.ReleaseFor(n.Release)
	setup := check.Setup{
		Kind:    "kubelet",
		Layers:  []check.Layer{{Role: check.MainFile, Value: at.Given(host, baseFor(release))}},
		Release: n.Release,
		Partial: n.Partial,
		OS:      "linux",
		Adjust:  n.adjust,
	}
	for _, config := range n.Configs {
		setup.Layers = append(setup.Layers, check.Layer{Role: check.DropIn, Value: config})
	}
	if len(n.Flags) > 0 {
		const own = "--cloud-provider=external"
		setup.Flags = slices.Concat([]check.Word{{Text: own, At: at.Given(host, own)}}, n.Flags)
	}
	if policy := n.Last("memoryManagerPolicy"); policy.Text() == "Static" && !n.knowsReservedMemory() {
		doc.NotChecked(policy, "the sum of reservedMemory, since the memory that nodeadm reserves depends on the instance")
	}
	doc.Add(setup)
}

// Last returns the value under some keys in the last config that has one.
func (n *Node) Last(keys ...string) check.Value {
	for _, config := range slices.Backward(n.Configs) {
		if v := config.Get(keys...); v.Exists() {
			return v
		}
	}
	return check.Value{}
}

func (n *Node) hasFlag(name string) bool {
	return slices.ContainsFunc(n.Flags, func(word check.Word) bool {
		return word.Text == name || strings.HasPrefix(word.Text, name+"=")
	})
}

func (n *Node) knowsReservedMemory() bool {
	return n.Last("kubeReserved", "memory").Exists() || n.hasFlag("--kube-reserved")
}

func (n *Node) adjust(d *diag.Diagnostic) bool {
	switch {
	case d.Code == diag.DuplicateField:
		d.Severity = diag.Warning // nodeadm writes only the last one
	case d.Code == diag.DroppedDefault:
		return n.hasFlag("--eviction-hard") // a drop-in adds to the base's thresholds, and only a flag replaces them
	case d.Path == "cpuManagerPolicy" && strings.Contains(d.Message, "to be reserved"):
		return n.Last("kubeReserved", "cpu").Exists() || n.hasFlag("--kube-reserved")
	case d.Path == "reservedMemory" && strings.Contains(d.Message, "adds up to"):
		return n.knowsReservedMemory()
	}
	return true
}
