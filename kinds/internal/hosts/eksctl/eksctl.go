// Package eksctl finds the kubelet's settings in the node groups of an eksctl ClusterConfig.
package eksctl

import (
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/nodeconfig"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/ownkeys"
)

const (
	host        = "eksctl"
	configKey   = "kubeletExtraConfig"
	overrideKey = "overrideBootstrapCommand"
)

// Finder returns the finder of a ClusterConfig.
func Finder() check.Finder {
	return check.Finder{
		Name:    host,
		Find:    find,
		MayFind: func(g check.Glance) bool { return g.Has("eksctl.io") },
		Signs:   []string{"eksctl.io/v1"},
	}
}

var eksctl = ownkeys.Host{Name: host}

var forbiddenFields = []string{
	"kind", "apiVersion", "address", "clusterDomain", "authentication", "authorization", "serverTLSBootstrap",
}

func find(doc *check.Document) bool {
	if doc.Group != "eksctl.io" || doc.Kind != "ClusterConfig" {
		return false
	}
	release := doc.Root.Get("metadata", "version").Text()
	for _, v := range doc.Root.Select("nodeGroups[]") {
		nodeGroup{Value: v, release: release}.add()
	}
	for _, v := range doc.Root.Select("managedNodeGroups[]") {
		nodeGroup{Value: v, release: release, isManaged: true}.add()
	}
	return true
}

type nodeGroup struct {
	check.Value
	release   string
	isManaged bool
}

// get finds a key in any letter case, as eksctl does.
func (g nodeGroup) get(key string) check.Value {
	for _, entry := range g.Items() {
		if strings.EqualFold(entry.Key(), key) {
			return entry
		}
	}
	return check.Value{}
}

func (g nodeGroup) add() {
	doc := g.Document()
	eksctl.ReportMisspelt(g.Without(g.get(configKey).Key()).Without(g.get(overrideKey).Key()), configKey, overrideKey)
	config, override := g.config(), g.get(overrideKey)
	if g.usesNodeadm() {
		g.addWithNodeadm(config, override)
		return
	}

	doc.Add(check.Setup{Kind: "kubelet", Layers: []check.Layer{{Value: config}}, Release: g.release, Partial: true, OS: "linux"})
	if !g.isWindows() {
		// One that is a NodeConfig is laid over the rest.
		doc.SearchText(override, check.Embedded{Release: g.release, Patch: strings.Contains(override.Text(), nodeconfig.Group)})
	}
}

func (g nodeGroup) family() string  { return strings.ToLower(g.get("amiFamily").Text()) }
func (g nodeGroup) isWindows() bool { return strings.HasPrefix(g.family(), "windows") }

// usesNodeadm reports whether the group surely runs AL2023. Older versions of eksctl took AL2 by default.
func (g nodeGroup) usesNodeadm() bool {
	const firstWithoutAL2 = 33
	override := g.get(overrideKey)
	if override.Exists() && !strings.Contains(override.Text(), nodeconfig.Group) {
		return false
	}
	if g.family() != "" {
		return g.family() == "amazonlinux2023"
	}
	release, _ := g.Document().ReleaseFor(g.release)
	return override.Exists() || nodeconfig.IsSince(release, firstWithoutAL2)
}

// config returns the group's kubelet settings, less those that eksctl refuses.
func (g nodeGroup) config() check.Value {
	config := g.get(configKey)
	switch {
	case !config.Exists():
	case g.isManaged:
		const advice = "put a NodeConfig in " + overrideKey
		g.refuse(config, diag.UnknownField, "eksctl refuses "+configKey+" in a managed node group", advice)
	case g.isWindows() || strings.HasPrefix(g.family(), "bottlerocket"):
		g.refuse(config, diag.InvalidValue, "eksctl refuses "+configKey+" for Windows and Bottlerocket", "remove it")
	default:
		return g.withoutForbidden(config)
	}
	return check.Value{}
}

func (g nodeGroup) withoutForbidden(config check.Value) check.Value {
	for _, field := range forbiddenFields {
		if entry := config.Get(field); entry.Exists() || entry.IsNull() {
			g.refuse(entry, diag.InvalidValue, "eksctl refuses "+field+" in "+configKey, "remove it")
			config = config.Without(field)
		}
	}
	return config
}

func (g nodeGroup) refuse(v check.Value, code diag.Code, message, advice string) {
	g.Document().Report(v, diag.Diagnostic{Code: code, Message: message, Hint: advice})
}

func (g nodeGroup) addWithNodeadm(config, override check.Value) {
	config = g.withoutOverwritten(config, "clusterDNS", "the cluster's own address", "set the node group's clusterDNS")
	maxPods := g.get("maxPodsPerNode")
	isDecided := maxPods.Exists() && maxPods.Text() != "0" && !maxPods.IsUnknown()
	if isDecided && maxPods.Text() != config.Get("maxPods").Text() {
		config = g.withoutOverwritten(config, "maxPods", "maxPodsPerNode", "keep one of them")
	}

	node := nodeconfig.Node{Release: g.release}
	for _, command := range g.get("preBootstrapCommands").Items() {
		node.Partial = node.Partial || strings.Contains(command.Text(), nodeconfig.Folder)
	}
	if config.Exists() {
		node.AddConfig(config)
	}
	if override.Exists() {
		node.ReadText(override)
	}
	node.Add(g.Value)
}

func (g nodeGroup) withoutOverwritten(config check.Value, field, winner, advice string) check.Value {
	if entry := config.Get(field); entry.Exists() {
		g.Document().Report(entry, diag.Diagnostic{
			Severity: diag.Warning,
			Code:     diag.Overridden,
			Message:  "eksctl overwrites " + field + " with " + winner,
			Hint:     advice,
		})
	}
	return config.Without(field)
}
