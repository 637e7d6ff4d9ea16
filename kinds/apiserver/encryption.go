package apiserver

import (
	"cmp"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/apis/apiserver"
	"k8s.io/apiserver/pkg/apis/apiserver/validation"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/kinds/internal/rules"
	"github.com/componentconfig/componentconfig/loader"
)

var legacyEncryptionKind = schema.GroupKind{Kind: "EncryptionConfig"}

// Encryption describes EncryptionConfiguration.
func Encryption(kubernetesVersion string) loader.Spec[*apiserver.EncryptionConfiguration] {
	return encryption(schema.GroupKind{Group: apiserver.GroupName, Kind: "EncryptionConfiguration"}).spec(kubernetesVersion)
}

// LegacyEncryption describes the same under its first header, v1 EncryptionConfig.
func LegacyEncryption(kubernetesVersion string) loader.Spec[*apiserver.EncryptionConfiguration] {
	return encryption(legacyEncryptionKind).spec(kubernetesVersion)
}

func encryption(kind schema.GroupKind) description[*apiserver.EncryptionConfiguration] {
	fields := judgedByKubernetes(map[string][]string{"resources.providers.kms.apiVersion": {"v1", "v2"}})
	fields.Secret = []string{
		"resources.providers.aesgcm.keys.secret",
		"resources.providers.aescbc.keys.secret",
		"resources.providers.secretbox.keys.secret",
	}
	return description[*apiserver.EncryptionConfiguration]{
		kind:        kind,
		strictSince: 31,
		fields:      fields,
		check:       checkEncryption,
		crossFields: []string{"resources"},
	}
}

func checkEncryption(r rules.Rules, c *apiserver.EncryptionConfiguration) {
	r.Refuse(validation.ValidateEncryptionConfiguration(c, false)...)
	checkMasking(r, c)
	for i, entry := range c.Resources {
		providers := rules.Item("resources", i) + ".providers"
		for j, provider := range entry.Providers {
			if provider.KMS != nil && provider.KMS.APIVersion == "v1" {
				reportKMSv1(r, rules.Item(providers, j)+".kms.apiVersion")
			}
		}
	}
}

// reportKMSv1 is an error only if the gate is known to be off. Seen alone, such a file is of a cluster that has it on.
func reportKMSv1(r rules.Rules, path string) {
	fault := diag.Diagnostic{
		Severity: diag.Warning,
		Code:     diag.Deprecated,
		Path:     path,
		Message:  "this provider speaks KMS v1, with which the API server starts only if it has --feature-gates=KMSv1=true",
		Hint:     "move to a plugin for apiVersion: v2",
	}
	switch {
	case r.Gates.On("KMSv1"):
		fault.Message = "this provider speaks KMS v1, which is deprecated"
	case r.OuterGates().Complete:
		fault.Severity = diag.Error
		fault.Code = diag.FeatureGate
	}
	r.Report(fault)
}

// checkMasking refuses a resource that a wildcard of an earlier entry covers. The validator compares only within an entry.
func checkMasking(r rules.Rules, c *apiserver.EncryptionConfiguration) {
	earlier := map[schema.GroupResource]string{}
	for i, entry := range c.Resources {
		list := rules.Item("resources", i) + ".resources"
		for j, name := range entry.Resources {
			wholeGroup := schema.GroupResource{Group: schema.ParseGroupResource(name).Group, Resource: "*"}
			everything := schema.GroupResource{Group: "*", Resource: "*"}
			if wildcard := cmp.Or(earlier[wholeGroup], earlier[everything]); wildcard != "" {
				const message = "a wildcard in an earlier entry covers this resource"
				r.Conflict(rules.Item(list, j), message, "move this entry above that one", wildcard)
			}
		}
		for j, name := range entry.Resources {
			earlier[schema.ParseGroupResource(name)] = rules.Item(list, j)
		}
	}
}
