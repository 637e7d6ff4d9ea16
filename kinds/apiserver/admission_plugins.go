package apiserver

import (
	"fmt"
	"path"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	quotav1 "k8s.io/apiserver/pkg/admission/plugin/resourcequota/apis/resourcequota/v1"
	webhookv1 "k8s.io/apiserver/pkg/admission/plugin/webhook/config/apis/webhookadmission/v1"
	"k8s.io/apiserver/pkg/apis/apiserver"
	podsecurity "k8s.io/pod-security-admission/admission/api"
	podsecurityscheme "k8s.io/pod-security-admission/admission/api/scheme"
	podsecurityvalidation "k8s.io/pod-security-admission/admission/api/validation"

	"github.com/componentconfig/componentconfig/codecs"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
	"github.com/componentconfig/componentconfig/kinds/internal/rules"
	"github.com/componentconfig/componentconfig/loader"
)

// This file describes the configs of the admission plugins.

var (
	podSecurityKind    = schema.GroupKind{Group: podsecurity.GroupName, Kind: "PodSecurityConfiguration"}
	eventRateLimitKind = schema.GroupKind{Group: "eventratelimit.admission.k8s.io", Kind: "Configuration"}
	quotaKind          = schema.GroupKind{Group: apiserver.GroupName, Kind: "ResourceQuotaConfiguration"}
	legacyQuotaKind    = schema.GroupKind{Group: "resourcequota.admission.k8s.io", Kind: "Configuration"}
	webhookKind        = schema.GroupKind{Group: apiserver.GroupName, Kind: "WebhookAdmissionConfiguration"}
	legacyWebhookKind  = schema.GroupKind{Group: apiserver.GroupName, Kind: "WebhookAdmission"}
)

// webhooksReworkedIn is the release from which the webhook plugins refuse unknown
// fields and v1alpha1, have staticManifestsDir, and can do without a kubeconfig.
const webhooksReworkedIn = 36

// pluginSpec returns the spec of a plugin's config that has one Go type in all its versions.
func pluginSpec[T runtime.Object](
	r *release.Release, kind schema.GroupKind, empty T, versions []string, check func(rules.Rules, T),
) loader.Spec[T] {
	scheme := runtime.NewScheme()
	for _, version := range versions {
		scheme.AddKnownTypeWithName(kind.WithVersion(version), empty)
	}
	return loader.Spec[T]{
		Scheme:      scheme,
		Codecs:      codecs.Options{Lenient: []string{}},
		Check:       func(config T, findings *loader.Checker) { check(rules.New(findings, r, nil), config) },
		CrossFields: []string{},
		DropIns:     loader.DropIns{None: true},
		Docs:        docsFor(r, kind),
	}
}

func podSecuritySpec(r *release.Release) loader.AnySpec {
	scheme := runtime.NewScheme()
	podsecurityscheme.AddToScheme(scheme)
	levels := []string{"privileged", "baseline", "restricted"}
	fields := judgedByKubernetes(map[string][]string{
		"defaults.enforce": levels, "defaults.audit": levels, "defaults.warn": levels,
	})
	return loader.Spec[*podsecurity.PodSecurityConfiguration]{
		Scheme: scheme,
		Codecs: codecs.Options{Strict: true, Fields: map[string]codecs.Fields{podSecurityKind.Kind: fields}},
		Check: func(config *podsecurity.PodSecurityConfiguration, findings *loader.Checker) {
			for _, err := range podsecurityvalidation.ValidatePodSecurityConfiguration(config) {
				// Our own message for a level names the one that was meant.
				if fields.Allowed[err.Field] == nil || findings.Allowed(err.Field) {
					findings.Refuse(err)
				}
			}
		},
		CrossFields: []string{},
		DropIns:     loader.DropIns{None: true},
		Docs:        docsFor(r, podSecurityKind),
	}
}

// eventRateLimits is the config of EventRateLimit, whose own type is in no module that can be imported.
type eventRateLimits struct {
	metav1.TypeMeta `json:",inline"`
	Limits          []eventRateLimit `json:"limits"`
}

type eventRateLimit struct {
	Type      string `json:"type" config:"allowed=Server|Namespace|User|SourceAndObject"`
	QPS       int32  `json:"qps"`
	Burst     int32  `json:"burst"`
	CacheSize int32  `json:"cacheSize,omitempty"`
}

// DeepCopyObject implements runtime.Object.
func (c *eventRateLimits) DeepCopyObject() runtime.Object {
	return &eventRateLimits{TypeMeta: c.TypeMeta, Limits: slices.Clone(c.Limits)}
}

func eventRateLimitSpec(r *release.Release) loader.AnySpec {
	versions := []string{"v1alpha1"}
	spec := pluginSpec(r, eventRateLimitKind, new(eventRateLimits), versions, checkEventRateLimits)
	spec.Codecs.Lenient = versions
	return spec
}

func checkEventRateLimits(r rules.Rules, c *eventRateLimits) {
	if len(c.Limits) == 0 {
		r.Missing("limits", "the plugin needs at least one")
	}
	for i, limit := range c.Limits {
		at := rules.Item("limits", i)
		r.Required(limit.Type != "", at+".type")
		requirePositive(r, at+".qps", limit.QPS)
		requirePositive(r, at+".burst", limit.Burst)
		switch {
		case limit.Type == "Server" && limit.CacheSize != 0:
			r.Warn(diag.IgnoredValue, at+".cacheSize", "cacheSize is ignored in a limit of type Server", "remove it")
		case limit.CacheSize < 0:
			r.Invalid(at+".cacheSize", limit.CacheSize, "must not be negative")
		}
	}
}

func requirePositive(r rules.Rules, path string, value int32) {
	switch {
	case value > 0:
	case r.IsSet(path):
		r.Invalid(path, value, "must be positive")
	default:
		r.Missing(path, "")
	}
}

func quotaSpec(kind schema.GroupKind, versions ...string) func(*release.Release) loader.AnySpec {
	const strictSince = 32
	return func(r *release.Release) loader.AnySpec {
		spec := pluginSpec(r, kind, new(quotav1.Configuration), versions, checkQuota)
		if !r.Since(strictSince) {
			spec.Codecs.Lenient = versions
		}
		return spec
	}
}

func checkQuota(r rules.Rules, c *quotav1.Configuration) {
	for i, limited := range c.LimitedResources {
		r.Required(limited.Resource != "", rules.Item("limitedResources", i)+".resource")
	}
}

func webhookSpec(kind schema.GroupKind, version string) func(*release.Release) loader.AnySpec {
	return func(r *release.Release) loader.AnySpec {
		check := checkWebhook
		if kind == legacyWebhookKind && r.Since(webhooksReworkedIn) {
			check = refuseLegacyWebhook
		}
		spec := pluginSpec(r, kind, new(webhookv1.WebhookAdmission), []string{version}, check)
		if !r.Since(webhooksReworkedIn) {
			advice := fmt.Sprintf("it was added in 1.%d, and this is checked for %s", webhooksReworkedIn, r)
			spec.Codecs.Fields = map[string]codecs.Fields{kind.Kind: {Removed: map[string]string{"staticManifestsDir": advice}}}
			spec.Codecs.Lenient = []string{version}
		} else {
			spec.CrossFields = []string{"staticManifestsDir"}
		}
		return spec
	}
}

func checkWebhook(r rules.Rules, c *webhookv1.WebhookAdmission) {
	if c.KubeConfigFile == "" && !r.Since(webhooksReworkedIn) {
		r.Missing("kubeConfigFile", "")
	}
	requireAbsolute(r, "kubeConfigFile", c.KubeConfigFile)
	requireAbsolute(r, "staticManifestsDir", c.StaticManifestsDir)
	r.Gated(c.StaticManifestsDir != "", "staticManifestsDir", "ManifestBasedAdmissionControlConfig")
}

func requireAbsolute(r rules.Rules, field, name string) {
	if name != "" && !path.IsAbs(name) {
		r.Invalid(field, name, "must be an absolute path")
	}
}

func refuseLegacyWebhook(r rules.Rules, _ *webhookv1.WebhookAdmission) {
	r.Report(diag.Diagnostic{
		Code:    diag.UnknownVersion,
		Path:    "apiVersion",
		Message: fmt.Sprintf("WebhookAdmission in v1alpha1 was removed in 1.%d", webhooksReworkedIn),
		Hint:    "write apiVersion: " + webhookKind.Group + "/v1 and kind: " + webhookKind.Kind,
	})
}
