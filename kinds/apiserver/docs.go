package apiserver

import (
	"embed"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/kinds/internal/release"
	"github.com/componentconfig/componentconfig/kinds/internal/texts"
	"github.com/componentconfig/componentconfig/loader"
)

//go:embed docs
var docFiles embed.FS

// docsFor returns the Docs of a spec.
func docsFor(r *release.Release, kind schema.GroupKind) func() loader.Docs {
	return func() loader.Docs {
		name := shortName(kind)
		docs := texts.Docs(docFiles, name)
		switch name {
		case "admission":
			docs.Values = map[string][]string{"plugins.name": configurablePluginsOf(r)}
		case "audit":
			docs.ValuesHold = []string{"rules.level", "rules.omitStages", "omitStages"}
		case "authentication":
			docs.Values = map[string][]string{
				"jwt.issuer.audienceMatchPolicy": {"MatchAny"},
				"jwt.issuer.egressSelectorType":  {"controlplane", "cluster"},
			}
		case "authorization":
			docs.Values = map[string][]string{
				"authorizers.webhook.connectionInfo.type":                      {"KubeConfigFile"},
				"authorizers.webhook.matchConditionSubjectAccessReviewVersion": {"v1"},
			}
			docs.ValuesHold = []string{"authorizers.type"}
		case "pod-security":
			docs.ValuesHold = []string{"defaults.enforce", "defaults.audit", "defaults.warn"}
		case "event-rate-limit":
			docs.Ranges = map[string]loader.Range{"limits.qps": {Min: "1"}, "limits.burst": {Min: "1"}}
		case "tracing":
			docs.Ranges = map[string]loader.Range{"samplingRatePerMillion": {Min: "0", Max: "1000000"}}
		}
		return docs
	}
}

// shortName returns the name of a kind's file in docs, which its older headers share.
func shortName(kind schema.GroupKind) string {
	// This and the older header of ResourceQuota's config are both called Configuration.
	if kind == eventRateLimitKind {
		return "event-rate-limit"
	}
	return map[string]string{
		"AdmissionConfiguration":      "admission",
		"AuthenticationConfiguration": "authentication",
		"AuthorizationConfiguration":  "authorization",
		"EgressSelectorConfiguration": "egress-selector",
		"EncryptionConfiguration":     "encryption",
		"Policy":                      "audit",
		"TracingConfiguration":        "tracing",
		legacyEncryptionKind.Kind:     "encryption",
		podSecurityKind.Kind:          "pod-security",
		quotaKind.Kind:                "resource-quota",
		legacyQuotaKind.Kind:          "resource-quota",
		webhookKind.Kind:              "admission-webhook",
		legacyWebhookKind.Kind:        "admission-webhook",
	}[kind.Kind]
}
