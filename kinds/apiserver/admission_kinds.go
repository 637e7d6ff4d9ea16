package apiserver

import (
	"fmt"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/apis/apiserver"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
	"github.com/componentconfig/componentconfig/loader"
)

// This file leads the linter from an AdmissionConfiguration to its plugins' configs.

const (
	podSecurityPlugin       = "PodSecurity"
	eventRateLimitPlugin    = "EventRateLimit"
	resourceQuotaPlugin     = "ResourceQuota"
	mutatingWebhookPlugin   = "MutatingAdmissionWebhook"
	validatingWebhookPlugin = "ValidatingAdmissionWebhook"
)

// admissionReader gives these configs the API server's feature gates.
var admissionReader = check.Reader{Kind: "kube-apiserver", Flag: "admission-control-config-file"}

// admissionKinds returns AdmissionConfiguration and the configs of its plugins, for a linter.
// A plugin's config is checked in an entry, in the file that an entry names, and in a file by itself.
func admissionKinds() []check.Kind {
	return []check.Kind{
		admissionKind("admission", apiserver.GroupName),
		admissionKind("", apiserver.LegacyGroupName),
		pluginKind("pod-security", podSecurityKind, podSecuritySpec),
		pluginKind("event-rate-limit", eventRateLimitKind, eventRateLimitSpec),
		pluginKind("resource-quota", quotaKind, quotaSpec(quotaKind, "v1")),
		pluginKind("", legacyQuotaKind, quotaSpec(legacyQuotaKind, "v1beta1", "v1alpha1")),
		pluginKind("admission-webhook", webhookKind, webhookSpec(webhookKind, "v1")),
		pluginKind("", legacyWebhookKind, webhookSpec(legacyWebhookKind, "v1alpha1")),
	}
}

func admissionKind(name, group string) check.Kind {
	described := admission(group)
	return check.Kind{
		Name:      name,
		GroupKind: described.kind,
		Spec:      func(kubernetesVersion string) loader.AnySpec { return described.spec(kubernetesVersion) },
		Security:  true,
		Follow:    followPlugins,
		Reader:    admissionReader,
	}
}

func pluginKind(name string, kind schema.GroupKind, specFor func(*release.Release) loader.AnySpec) check.Kind {
	spec := func(kubernetesVersion string) loader.AnySpec {
		r, err := release.Get(kubernetesVersion)
		if err != nil {
			return loader.Spec[runtime.Object]{Err: err}
		}
		return specFor(r)
	}
	return check.Kind{Name: name, GroupKind: kind, Spec: spec, Security: true, Reader: admissionReader}
}

// pluginHeaders are those that a plugin reads. The legacy one may be empty.
type pluginHeaders struct {
	current schema.GroupVersionKind
	legacy  schema.GroupKind
}

var headersByPlugin = map[string]pluginHeaders{
	podSecurityPlugin:       {current: podSecurityKind.WithVersion("v1")},
	eventRateLimitPlugin:    {current: eventRateLimitKind.WithVersion("v1alpha1")},
	resourceQuotaPlugin:     {current: quotaKind.WithVersion("v1"), legacy: legacyQuotaKind},
	mutatingWebhookPlugin:   {current: webhookKind.WithVersion("v1"), legacy: legacyWebhookKind},
	validatingWebhookPlugin: {current: webhookKind.WithVersion("v1"), legacy: legacyWebhookKind},
}

func followPlugins(outer check.Setup) {
	seen := map[string]bool{}
	for _, layer := range outer.Layers {
		for _, entry := range layer.Value.Select("plugins[]") {
			name := entry.Get("name").Text()
			if !seen[name] { // only a plugin's first entry is read
				pluginEntry{Value: entry, name: name, outer: outer}.follow()
			}
			seen[name] = true
		}
	}
}

// pluginEntry is an item of an AdmissionConfiguration's plugins.
type pluginEntry struct {
	check.Value
	name  string
	outer check.Setup
}

func (e pluginEntry) follow() {
	inline, path := e.Get("configuration"), e.Get("path")
	_, isKnown := headersByPlugin[e.name]
	switch {
	case !inline.Exists() && path.Text() == "":
	case !isKnown && e.name != imagePolicyPlugin:
		e.Document().NotChecked(e.Value, "the config of this admission plugin is not known")
	case inline.IsUnknown(): // it is listed with the other unknown values
	case inline.Exists():
		// The plugin gets this as JSON, so a key that is written twice is the outer config's fault.
		e.addConfig(inline, func(d *diag.Diagnostic) bool { return d.Code != diag.DuplicateField })
	default:
		e.followPath(path)
	}
}

func (e pluginEntry) followPath(path check.Value) {
	text := path.ReadFile()
	docs := text.Parse()
	switch {
	case len(docs) > 0:
		e.addConfig(docs[0].Root, nil)
	case e.name == imagePolicyPlugin: // it has no header to ask for
	case text.IsText() && text.Text() == "" && e.name != podSecurityPlugin: // which takes its defaults then
		e.refuseHeader(path, "the file that holds the config of "+e.name+" is empty")
	}
}

func (e pluginEntry) addConfig(config check.Value, adjust func(*diag.Diagnostic) bool) {
	if e.name == imagePolicyPlugin {
		checkImagePolicy(config)
		// A host such as Gardener adds the kubeconfig itself.
		if !e.outer.Partial {
			warnOfNoBackend(config)
		}
		return
	}
	if !config.IsMap() {
		e.refuseHeader(config, "the config of "+e.name+" is no map")
		return
	}
	kind := headersByPlugin[e.name].kindOf(config)
	apiVersion, kindName := config.Get("apiVersion"), config.Get("kind")
	switch {
	case apiVersion.IsUnknown() || kindName.IsUnknown():
		config = config.Without("apiVersion").Without("kind")
	case kindName.Text() == "AdmissionConfiguration":
		config.Document().Report(kindName, diag.Diagnostic{
			Code:    diag.UnknownKind,
			Message: e.name + " needs its own config here, and can't read another AdmissionConfiguration",
			Hint:    "keep only the " + kind.Kind + " that this one holds",
		})
		return
	case !apiVersion.Exists() || !kindName.Exists():
		if !e.outer.Partial {
			e.refuseHeader(config, "the config of "+e.name+" needs an apiVersion and a kind of its own")
		}
		config = config.Without("apiVersion").Without("kind")
	}
	config.Document().Add(check.Setup{
		Kind:    kind.Group + "/" + kind.Kind,
		Layers:  []check.Layer{{Value: config}},
		Release: e.outer.Release,
		Partial: e.outer.Partial,
		Adjust:  adjust,
	})
}

func (e pluginEntry) refuseHeader(at check.Value, message string) {
	current := headersByPlugin[e.name].current
	at.Document().Report(at, diag.Diagnostic{
		Code:    diag.MissingHeader,
		Message: message,
		Hint:    fmt.Sprintf("start it with apiVersion: %s and kind: %s", current.GroupVersion(), current.Kind),
	})
}

// kindOf returns the kind that a config is judged as. If its header is neither, the current kind explains that.
func (h pluginHeaders) kindOf(config check.Value) schema.GroupKind {
	written := schema.FromAPIVersionAndKind(config.Get("apiVersion").Text(), config.Get("kind").Text())
	if !h.legacy.Empty() && written.GroupKind() == h.legacy {
		return h.legacy
	}
	return h.current.GroupKind()
}
