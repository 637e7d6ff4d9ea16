package apiserver

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/apis/apiserver"

	"github.com/componentconfig/componentconfig/codecs"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/hint"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
	"github.com/componentconfig/componentconfig/kinds/internal/rules"
	"github.com/componentconfig/componentconfig/loader"
)

// Admission describes AdmissionConfiguration in apiserver.config.k8s.io.
// A loader leaves the plugins' own configs as they are, and the linter checks them: see [ConfigKinds].
func Admission(kubernetesVersion string) loader.Spec[*apiserver.AdmissionConfiguration] {
	return admission(apiserver.GroupName).spec(kubernetesVersion)
}

// LegacyAdmission describes AdmissionConfiguration in the older group, apiserver.k8s.io.
func LegacyAdmission(kubernetesVersion string) loader.Spec[*apiserver.AdmissionConfiguration] {
	return admission(apiserver.LegacyGroupName).spec(kubernetesVersion)
}

func admission(group string) description[*apiserver.AdmissionConfiguration] {
	return description[*apiserver.AdmissionConfiguration]{
		kind:        schema.GroupKind{Group: group, Kind: "AdmissionConfiguration"},
		strictSince: 32,
		fields:      codecs.Fields{RelativePath: []string{"plugins.path"}},
		check:       checkAdmission,
		crossFields: []string{"plugins"},
	}
}

func checkAdmission(r rules.Rules, c *apiserver.AdmissionConfiguration) {
	firstPaths := map[string]string{}
	for i, plugin := range c.Plugins {
		at := rules.Item("plugins", i)
		if first, repeated := firstPaths[plugin.Name]; repeated {
			r.Warn(diag.IgnoredValue, at+".name", "only the first entry for a plugin is read", "merge the two", first)
		} else {
			firstPaths[plugin.Name] = at + ".name"
		}
		checkPluginName(r, at+".name", plugin.Name)
		if plugin.Name == eventRateLimitPlugin && plugin.Path == "" && plugin.Configuration == nil && !r.Partial() {
			const message = "EventRateLimit has no config, so the API server won't start if the plugin is enabled"
			r.Warn(diag.SuspectValue, at+".name", message, "give it a configuration or a path")
		}
		if plugin.Path != "" && plugin.Configuration != nil {
			const message = "the path is ignored, because the plugin has a configuration here"
			r.Warn(diag.IgnoredValue, at+".path", message, "keep one of them")
		}
	}
}

// configurablePlugins are Kubernetes' own plugins that read a config.
var configurablePlugins = []string{
	eventRateLimitPlugin, podSecurityPlugin, resourceQuotaPlugin, mutatingWebhookPlugin, validatingWebhookPlugin,
	imagePolicyPlugin, "MutatingAdmissionPolicy", "PodNodeSelector", "PodTolerationRestriction", "ValidatingAdmissionPolicy",
}

// configurablePluginsOf returns those that a release has, in order.
func configurablePluginsOf(r *release.Release) []string {
	known := r.Command(release.APIServer).Names(release.AdmissionSection)
	isLacking := func(name string) bool {
		_, exists := known[name]
		return !exists
	}
	return slices.DeleteFunc(slices.Sorted(slices.Values(configurablePlugins)), isLacking)
}

// checkPluginName warns of a slip in a name. Any other name may be that of a plugin which a distribution adds.
func checkPluginName(r rules.Rules, path, name string) {
	if name == "" || slices.Contains(configurablePlugins, name) {
		return
	}
	if meant, _ := hint.Closest(name, configurablePlugins); meant != "" {
		r.Report(diag.Diagnostic{
			Severity:   diag.Warning,
			Code:       diag.IgnoredValue,
			Path:       path,
			Message:    fmt.Sprintf("no plugin is named %q, so this entry is ignored", name),
			Hint:       hint.DidYouMean(meant),
			Suggestion: meant,
		})
	}
}
