package scheduler

import (
	"crypto/tls"
	"crypto/x509"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	v1 "k8s.io/kube-scheduler/config/v1"

	"github.com/componentconfig/componentconfig/kinds/internal/rules"
)

// extenders holds the rules for the services that the scheduler consults.
func (c checker) extenders() {
	managed := rules.Seen{}
	earlierBinder := ""
	for i, extender := range c.Extenders {
		at := rules.Item("extenders", i)
		if extender.PrioritizeVerb != "" && extender.Weight <= 0 {
			c.Conflict(at+".weight", "an extender with a prioritizeVerb needs a weight above zero", "", at+".prioritizeVerb")
		}
		if extender.BindVerb != "" {
			if earlierBinder != "" {
				c.Conflict(at+".bindVerb", "only one extender can bind", "", earlierBinder)
			}
			earlierBinder = at + ".bindVerb"
		}
		c.extenderTLS(at+".tlsConfig", extender.TLSConfig)
		for j, item := range extender.ManagedResources {
			path := rules.Item(at+".managedResources", j) + ".name"
			if !isExtendedResource(item.Name) {
				c.Invalid(path, item.Name, "must be an extended resource, such as example.com/gpu")
			}
			c.Once(managed, path, item.Name)
			if item.IgnoredByScheduler {
				c.ignoredResource(rules.Item(at+".managedResources", j) + ".ignoredByScheduler")
			}
		}
	}
}

func (c checker) extenderTLS(at string, settings *v1.ExtenderTLSConfig) {
	if settings == nil {
		return
	}
	if settings.Insecure && (settings.CAFile != "" || len(settings.CAData) > 0) {
		c.Conflict(at+".insecure", "insecure can't be used along with caFile or caData", "keep one of them")
	}
	if len(settings.CAData) > 0 && !x509.NewCertPool().AppendCertsFromPEM(settings.CAData) {
		c.Invalid(at+".caData", nil, "must be a certificate's PEM file, encoded as base64")
	}
	if len(settings.CertData) > 0 && len(settings.KeyData) > 0 {
		// The error is left out, since it may quote the key.
		if _, err := tls.X509KeyPair(settings.CertData, settings.KeyData); err != nil {
			const advice = "give each its PEM file, encoded as base64"
			c.Conflict(at+".certData", "certData and keyData aren't a certificate and its key", advice, at+".keyData")
		}
	}
}

// ignoredResource checks that each profile has the args to which the scheduler adds a resource that it is to ignore.
func (c checker) ignoredResource(path string) {
	isFit := func(entry v1.PluginConfig) bool { return entry.Name == "NodeResourcesFit" }
	for i, profile := range c.Profiles {
		if !slices.ContainsFunc(profile.PluginConfig, isFit) {
			const advice = "enable that plugin, or list it in the profile's pluginConfig"
			c.Conflict(path, "ignoredByScheduler needs NodeResourcesFit in every profile", advice, rules.Item("profiles", i))
			return
		}
	}
}

func isExtendedResource(name string) bool {
	const quotaPrefix = "requests."
	isNative := !strings.Contains(name, "/") || strings.Contains(name, "kubernetes.io/")
	if isNative || strings.HasPrefix(name, quotaPrefix) {
		return false
	}
	// A quota must be able to name it too.
	return len(validation.IsQualifiedName(name)) == 0 && len(validation.IsQualifiedName(quotaPrefix+name)) == 0
}
