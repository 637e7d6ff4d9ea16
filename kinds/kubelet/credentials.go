package kubelet

import (
	"encoding/json"
	"net/url"
	"strings"

	"k8s.io/apimachinery/pkg/conversion"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/kubelet/config/v1"
	"k8s.io/kubelet/config/v1alpha1"
	"k8s.io/kubelet/config/v1beta1"
	"k8s.io/utils/ptr"

	"github.com/componentconfig/componentconfig/codecs"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
	"github.com/componentconfig/componentconfig/kinds/internal/rules"
	"github.com/componentconfig/componentconfig/loader"
)

const (
	providersKind = "CredentialProviderConfig"
	// execAPI is the group in which the kubelet talks to a provider.
	execAPI = "credentialprovider.kubelet.k8s.io/"
)

// CredentialProviderSpec describes CredentialProviderConfig in a release, which is named as for [Spec].
// The files of a folder are its drop-ins.
func CredentialProviderSpec(kubernetesVersion string) loader.Spec[*v1.CredentialProviderConfig] {
	r, err := release.Get(kubernetesVersion)
	if err != nil {
		return loader.Spec[*v1.CredentialProviderConfig]{Err: err}
	}
	opts := r.Options(providersKind, codecs.Fields{
		Secret:   []string{"providers.env.value"},
		ListKeys: map[string][]string{"providers": {"name"}},
		Allowed: map[string][]string{
			"providers.apiVersion":                {execAPI + "v1", execAPI + "v1beta1", execAPI + "v1alpha1"},
			"providers.tokenAttributes.cacheType": {"ServiceAccount", "Token"},
		},
	})
	if !r.Since(32) {
		opts.Lenient = []string{"v1", "v1beta1", "v1alpha1"}
	}
	return loader.Spec[*v1.CredentialProviderConfig]{
		Scheme: providersScheme(),
		Codecs: opts,
		Check: func(c *v1.CredentialProviderConfig, findings *loader.Checker) {
			checkProviders(rules.New(findings, r, nil), c)
		},
		CrossFields: r.Present(providersKind, []string{
			"providers.name", "providers.apiVersion", "providers.matchImages",
			"providers.defaultCacheDuration", "providers.tokenAttributes",
		}),
		DropIns: loader.DropIns{Extensions: []string{".json", ".yaml", ".yml"}},
		Docs:    credentialProviderDocs,
	}
}

func providersScheme() *runtime.Scheme {
	scheme := runtime.NewScheme()
	hub := &v1.CredentialProviderConfig{}
	scheme.AddKnownTypes(v1.SchemeGroupVersion, hub)
	addOlder := func(version schema.GroupVersion, older runtime.Object) {
		scheme.AddKnownTypes(version, older)
		utilruntime.Must(scheme.AddConversionFunc(older, hub, convertByName))
		utilruntime.Must(scheme.AddConversionFunc(hub, older, convertByName))
	}
	addOlder(v1beta1.SchemeGroupVersion, &v1beta1.CredentialProviderConfig{})
	addOlder(v1alpha1.SchemeGroupVersion, &v1alpha1.CredentialProviderConfig{})
	return scheme
}

// convertByName converts between versions that differ only in which fields they have.
func convertByName(in, out any, _ conversion.Scope) error {
	data, err := json.Marshal(in)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, out)
}

func checkProviders(r rules.Rules, c *v1.CredentialProviderConfig) {
	written := r.Written("apiVersion")
	if written != "" && written != v1.SchemeGroupVersion.String() {
		const message = "this version still loads, and was superseded by v1 in 1.26"
		r.Warn(diag.Deprecated, "apiVersion", message, `"config-lint migrate FILE --to v1" rewrites the file`)
	}
	r.Required(len(c.Providers) > 0, "providers")
	if !r.Since(34) && r.Layered("providers[0].name") {
		const message = "before 1.34 the kubelet reads the providers from one file, and not from a folder"
		r.Conflict("providers[0].name", message, "put all the providers in one file, and name that")
	}
	for i, provider := range c.Providers {
		checkProvider(r, rules.Item("providers", i), provider)
	}
}

func checkProvider(r rules.Rules, at string, p v1.CredentialProvider) {
	checkProviderName(r, at+".name", p.Name)
	rules.Chosen(r, at+".apiVersion", p.APIVersion)
	r.Required(len(p.MatchImages) > 0, at+".matchImages")
	for i, image := range p.MatchImages {
		if _, err := url.Parse("https://" + image); err != nil {
			const detail = "must be a host, with an optional port and path, as in *.example.com:5000/team"
			r.Invalid(rules.Item(at+".matchImages", i), image, detail)
		}
	}
	r.Required(p.DefaultCacheDuration != nil, at+".defaultCacheDuration")
	r.NotNegative(at+".defaultCacheDuration", p.DefaultCacheDuration)
	if p.TokenAttributes == nil {
		return
	}
	if p.APIVersion != execAPI+"v1" {
		r.Invalid(at+".apiVersion", p.APIVersion, "tokenAttributes needs "+execAPI+"v1")
	}
	r.Gated(true, at+".tokenAttributes", "KubeletServiceAccountTokenForCredentialProviders")
	checkToken(r, at+".tokenAttributes", p.TokenAttributes)
}

func checkProviderName(r rules.Rules, path, name string) {
	if name == "" || name == "." || name == ".." || strings.ContainsAny(name, "/ ") {
		r.Invalid(path, name, "must be the name of a file in the providers' folder, with no slash or space")
	}
	// The loader merges providers by name, where the kubelet refuses the second.
	overridden := r.Origin(path).Overrode
	if len(overridden) > 0 {
		r.Report(diag.Diagnostic{
			Code:    diag.DuplicateField,
			Path:    path,
			Message: "two files of the folder have a provider of this name",
			Hint:    "keep one of them",
			Related: []diag.Related{{Position: overridden[0], Message: "the other one is here"}},
		})
	}
}

func checkToken(r rules.Rules, at string, t *v1.ServiceAccountTokenAttributes) {
	r.Required(t.ServiceAccountTokenAudience != "", at+".serviceAccountTokenAudience")
	r.Required(t.RequireServiceAccount != nil, at+".requireServiceAccount")
	rules.Chosen(r, at+".cacheType", t.CacheType) // it asks nothing of a release that lacks the field

	required := at + ".requiredServiceAccountAnnotationKeys"
	accountIsOptional := !ptr.Deref(t.RequireServiceAccount, true)
	if accountIsOptional && len(t.RequiredServiceAccountAnnotationKeys) > 0 {
		const message = "annotations can't be required while requireServiceAccount is false"
		r.Conflict(required, message, "", at+".requireServiceAccount")
	}

	seen := rules.Seen{}
	checkKeys := func(list string, keys []string) {
		for i, key := range keys {
			r.QualifiedName(rules.Item(list, i), strings.ToLower(key))
			r.Once(seen, rules.Item(list, i), key)
		}
	}
	checkKeys(required, t.RequiredServiceAccountAnnotationKeys)
	checkKeys(at+".optionalServiceAccountAnnotationKeys", t.OptionalServiceAccountAnnotationKeys)
}
