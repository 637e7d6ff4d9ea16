// Package karpenter finds the kubelet's settings in Karpenter's EC2NodeClass and NodePool.
package karpenter

import (
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/mime"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/nodeconfig"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/ownkeys"
)

const host = "Karpenter"

// Finder returns the finder of an EC2NodeClass, and of a NodePool that has kubelet settings.
func Finder() check.Finder {
	return check.Finder{
		Name:    host,
		Find:    find,
		MayFind: func(g check.Glance) bool { return g.HasKind("EC2NodeClass", "NodePool") },
		Signs:   []string{"EC2NodeClass"},
	}
}

var karpenter = ownkeys.Host{Name: host, IsLenient: true}

func find(doc *check.Document) bool {
	switch {
	case doc.Group == "karpenter.k8s.aws" && doc.Kind == "EC2NodeClass":
		readNodeClass(doc, doc.Root.Get("spec"))
		return true
	case doc.Group == "karpenter.sh" && doc.Kind == "NodePool":
		return readNodePool(doc, doc.Root.Get("spec", "template", "spec", "kubelet"))
	}
	return false
}

func readNodePool(doc *check.Document, kubelet check.Value) bool {
	switch {
	case !kubelet.Exists():
		return false
	case doc.Version == "v1":
		doc.Report(kubelet, diag.Diagnostic{
			Severity: diag.Warning,
			Code:     diag.UnknownField,
			Message:  "a NodePool has no kubelet settings in v1, so these are refused or dropped",
			Hint:     "move them to spec.kubelet of the EC2NodeClass",
		})
	default:
		addAlone(doc, readKubelet(kubelet), "")
	}
	return true
}

func readNodeClass(doc *check.Document, spec check.Value) {
	karpenter.ReportMisspelt(spec, "kubelet", "userData")
	kubelet := readKubelet(spec.Get("kubelet"))
	userData := spec.Get("userData")

	switch family := familyOf(spec); {
	case family == "al2023":
		addWithNodeadm(doc, kubelet, userData)
	case family == "bottlerocket":
		addAlone(doc, kubelet, "linux")
		if strings.Contains(userData.Text(), "settings.kubernetes") {
			doc.NotChecked(userData, "Bottlerocket has its own names for the kubelet's settings")
		}
	case strings.HasPrefix(family, "windows"):
		addAlone(doc, kubelet, "windows")
	default:
		addAlone(doc, kubelet, "")
		doc.SearchText(userData, check.Embedded{Release: doc.Release()})
	}
}

// familyOf returns the family of a class's machine images in lower case, which decides how the kubelet is set up.
func familyOf(spec check.Value) string {
	if family := spec.Get("amiFamily"); family.Exists() {
		return strings.ToLower(family.Text())
	}
	for _, alias := range spec.Select("amiSelectorTerms[].alias") {
		if family, _, hasVersion := strings.Cut(alias.Text(), "@"); hasVersion {
			return family
		}
	}
	return ""
}

// addAlone adds kubelet settings whose base isn't known.
func addAlone(doc *check.Document, kubelet kubeletSettings, os string) {
	kubelet.checkOwnCrossFields()
	doc.Add(check.Setup{Kind: "kubelet", Layers: []check.Layer{{Value: kubelet.Value}}, Partial: true, OS: os})
}

// addWithNodeadm adds what an AL2023 node gets: the NodeConfigs of the user data, and then Karpenter's own.
func addWithNodeadm(doc *check.Document, kubelet kubeletSettings, userData check.Value) {
	node := nodeconfig.Node{Release: doc.Release(), Partial: kubelet.lacksValues}
	switch text := strings.TrimSpace(userData.Blanked()); {
	case mime.Is(text):
		node.ReadMessage(userData)
	case strings.Contains(text, nodeconfig.Group) && !strings.HasPrefix(text, "#!"):
		node.ReadText(userData)
	case userData.IsUnknown() && len(userData.Fields()) == 1:
		doc.NotChecked(userData, "the user data comes from a template")
		node.Partial = true
	default:
		node.Partial = node.Partial || strings.Contains(text, nodeconfig.Folder)
		doc.SearchText(userData, check.Embedded{Release: doc.Release()})
	}

	for i, config := range node.Configs {
		node.Configs[i] = withoutOverwritten(config, kubelet.Value)
	}
	warnOfTaintFlag(doc, node.Flags)
	if kubelet.Exists() {
		node.AddConfig(kubelet.Value)
	}
	if node.Partial {
		kubelet.checkOwnCrossFields()
	}
	node.Add(doc.Root)
}

// withoutOverwritten warns of the values of the user data that Karpenter's own NodeConfig replaces, and takes out the taints.
func withoutOverwritten(config, kubelet check.Value) check.Value {
	warnOfDiffering(config, kubelet)
	if maxPods := config.Get("maxPods"); maxPods.Exists() && !kubelet.Get("maxPods").Exists() && !kubelet.IsText() {
		warnOfOverwritten(maxPods, "Karpenter overwrites maxPods with its own number for the instance", "set it in spec.kubelet")
	}
	if taints := config.Get("registerWithTaints"); taints.Exists() {
		warnOfOverwritten(taints, "Karpenter overwrites registerWithTaints with the NodePool's taints", taintsAdvice)
	}
	return config.Without("registerWithTaints")
}

func warnOfDiffering(lower, upper check.Value) {
	for _, entry := range lower.Items() {
		winner := upper.Get(entry.Key())
		switch {
		case !winner.Exists() || winner.IsUnknown() || entry.IsUnknown():
		case entry.IsMap():
			warnOfDiffering(entry, winner)
		case entry.Text() != winner.Text():
			warnOfOverwritten(entry, entry.Key()+" is overwritten by the one in spec.kubelet", "keep one of them")
		}
	}
}

func warnOfOverwritten(v check.Value, message, advice string) {
	v.Document().Report(v, diag.Diagnostic{Severity: diag.Warning, Code: diag.Overridden, Message: message, Hint: advice})
}

const taintsAdvice = "set taints or startupTaints in the NodePool"

func warnOfTaintFlag(doc *check.Document, flags []check.Word) {
	const flag, ownTaint = "--register-with-taints", "karpenter.sh/unregistered"
	var first check.Value
	for _, word := range flags {
		if strings.Contains(word.Text, ownTaint) {
			return
		}
		isLiteral := !word.Unknown && !word.At.IsUnknown()
		if name, _, _ := strings.Cut(word.Text, "="); name == flag && isLiteral && !first.Exists() {
			first = word.At
		}
	}
	if first.Exists() {
		doc.Report(first, diag.Diagnostic{
			Severity: diag.Warning,
			Code:     diag.Overridden,
			Message:  flag + " replaces the taints that Karpenter gives the node, so it registers without " + ownTaint,
			Hint:     taintsAdvice,
		})
	}
}
