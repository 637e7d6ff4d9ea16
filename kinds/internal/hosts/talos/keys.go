package talos

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/hint"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/ownkeys"
)

// This file looks at one document by itself: at Talos' own keys, and at the files and pods that it carries.

var (
	// rootKeys has the one that SOPS adds too.
	rootKeys    = strings.Fields("version debug persist machine cluster sops")
	machineKeys = strings.Fields(`type token ca acceptedCAs certSANs controlPlane kubelet pods network disks install files env
		time sysctls sysfs registries systemDiskEncryption features udev logging kernel seccompProfiles
		baseRuntimeSpecOverrides nodeLabels nodeAnnotations nodeTaints`)
	clusterKeys = strings.Fields(`id secret controlPlane clusterName network token aescbcEncryptionSecret
		secretboxEncryptionSecret ca acceptedCAs aggregatorCA serviceAccount apiServer controllerManager proxy scheduler
		discovery etcd coreDNS externalCloudProvider extraManifests extraManifestHeaders inlineManifests adminKubeconfig
		allowSchedulingOnMasters allowSchedulingOnControlPlanes`)
)

// sectionKeys has all the keys of the components' sections in the main document. Talos adds no more to those.
var sectionKeys = map[string][]string{
	"machine.kubelet": strings.Fields(`image clusterDNS extraArgs extraMounts extraConfig credentialProviderConfig
		defaultRuntimeSeccompProfileEnabled registerWithFQDN nodeIP skipNodeRegistration disableManifestsDirectory`),
	"cluster.apiServer": strings.Fields(`image extraArgs extraVolumes env certSANs disablePodSecurityPolicy admissionControl
		auditPolicy resources authorizationConfig`),
	"cluster.controllerManager": strings.Fields("image extraArgs extraVolumes env resources"),
	"cluster.scheduler":         strings.Fields("image extraArgs extraVolumes env resources config"),
	"cluster.proxy":             strings.Fields("disabled image mode extraArgs"),
}

// documentKeys has, for each kind of document, the keys of the maps that hold a component's settings.
var documentKeys = map[string][]string{
	"KubeletConfig":                {"config", "extraArgs"},
	"KubeSchedulerConfig":          {"config", "extraArgs"},
	"KubeProxyConfig":              {"config", "extraArgs"},
	"KubeAPIServerConfig":          {"extraArgs"},
	"KubeControllerManagerConfig":  {"extraArgs"},
	"KubeAuditPolicyConfig":        {"configuration"},
	"KubeAuthenticationConfig":     {"configuration"},
	"KubeCredentialProviderConfig": {"configuration"},
	"KubeAdmissionControlConfig":   {"configuration"},
	"KubeAuthorizerConfig":         {"webhook"},
	"KubeEtcdEncryptionConfig":     {"config"},
}

// inspect takes a document or a JSON patch.
func inspect(root check.Value) {
	switch {
	case root.IsList():
		for _, operation := range root.Items() {
			inspectMain(applyOperation(check.Value{}, operation))
		}
	case root.Get("kind").Exists():
		inspectDocument(root)
	default:
		inspectMain(root)
	}
}

func inspectMain(root check.Value) {
	if !root.IsMap() {
		return
	}
	doc := root.Document()
	talos.ReportMisspelt(root, "machine", "cluster")
	talos.ReportMisspelt(root.Get("machine"), "kubelet")
	talos.ReportMisspelt(root.Get("cluster"), "apiServer", "controllerManager", "scheduler", "proxy")
	for _, c := range components {
		if section := root.Get(c.steps()...); talos.IsMap(section) {
			inspectSection(section, c)
		}
	}
	if misplaced := root.Get("cluster", "kubelet"); misplaced.Exists() {
		reportUnknown(misplaced, `it belongs under "machine"`)
	}

	for _, pod := range root.Select("machine.pods[]") {
		doc.Search(pod)
	}
	searchFiles(root.Get("machine", "files"))
	doc.SearchWithin(root.Get("cluster", "inlineManifests"))
}

func inspectSection(section check.Value, c component) {
	keys := sectionKeys[c.path]
	talos.ReportMisspelt(section, keys...)
	for _, entry := range section.Items() {
		key := entry.Key()
		switch {
		case slices.Contains([]string{"admissionControl", "authorizationConfig"}, key) && !isDeletion(entry):
			talos.IsList(entry)
		case slices.Contains([]string{"extraArgs", c.configKey, "credentialProviderConfig", "auditPolicy"}, key):
			talos.IsMap(entry)
		case slices.Contains(keys, key) || isDirective(key) || isSlip(key, keys) || !isPlainKey(key):
		case c.configKey != "":
			reportUnknown(entry, fmt.Sprintf(`put the component's fields under %q, and its flags under "extraArgs"`, c.configKey))
		default:
			reportUnknown(entry, `put the component's flags under "extraArgs"`)
		}
	}
	inspectArguments(section.Get("extraArgs"))
}

// isPlainKey reports whether no template has a part in a key.
func isPlainKey(key string) bool { return !strings.ContainsAny(key, "{$<%_") }

var documentKinds = ownkeys.Kinds{Wanted: slices.Sorted(maps.Keys(documentKeys)), Lookalikes: []string{"KubeAPIServerCAConfig"}}

func inspectDocument(root check.Value) {
	doc := root.Document()
	keys, isKnown := documentKeys[root.Get("kind").Text()]
	if !isKnown {
		talos.ReportMisspeltKind(root.Get("kind"), documentKinds)
		if root.Get("kind").Text() == "KubeStaticPodConfig" {
			doc.Search(root.Get("pod"))
		} else {
			doc.SearchWithin(root)
		}
		return
	}

	talos.ReportMisspelt(root, keys...)
	for _, key := range keys {
		talos.IsMap(root.Get(key))
	}
	// The key for a config differs from one kind to the next.
	names := []string{"config", "configuration", "extraConfig"}
	for _, name := range names {
		if entry := root.Get(name); entry.Exists() && name != keys[0] && slices.Contains(names, keys[0]) {
			reportUnknown(entry, hint.DidYouMean(keys[0]))
		}
	}
	inspectArguments(root.Get("extraArgs"))
}

func reportUnknown(entry check.Value, advice string) {
	message := fmt.Sprintf("Talos refuses the unknown key %q", hint.Shorten(entry.Key()))
	report(entry, diag.Diagnostic{Code: diag.UnknownField, Message: message, Hint: advice})
}

func inspectArguments(arguments check.Value) {
	if !arguments.IsMap() {
		return
	}
	for _, entry := range arguments.Items() {
		if entry.IsMap() && !isDeletion(entry) {
			message := fmt.Sprintf("Talos wants a text, or a list of texts, for the flag %q", hint.Shorten(entry.Key()))
			entry.Document().Report(entry, diag.Diagnostic{Code: diag.WrongType, Message: message})
		}
	}
}

// searchFiles looks into the files that Talos writes on the machine.
func searchFiles(files check.Value) {
	for _, file := range files.Items() {
		content := file.Get("content")
		isReference := strings.HasPrefix(content.Text(), "@")
		if content.IsText() && !isReference && file.Get("op").Text() != "append" {
			content.Document().SearchText(content, check.Embedded{Name: file.Get("path").Text()})
		}
	}
}
