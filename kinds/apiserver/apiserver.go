// Package apiserver describes the files that kube-apiserver reads. Each spec is for a release such as
// "1.36" or "v1.35.2-eks-1", or "" for the newest. For a release that isn't known, loader.New returns an error.
package apiserver

import (
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apiserver/pkg/apis/apiserver"
	"k8s.io/apiserver/pkg/apis/apiserver/install"
	v1 "k8s.io/apiserver/pkg/apis/apiserver/v1"
	"k8s.io/apiserver/pkg/apis/apiserver/v1alpha1"
	"k8s.io/apiserver/pkg/apis/apiserver/v1beta1"

	"github.com/componentconfig/componentconfig/codecs"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
	"github.com/componentconfig/componentconfig/kinds/internal/rules"
	"github.com/componentconfig/componentconfig/loader"
)

// description is what sets one of the API server's kinds apart from the others.
type description[T runtime.Object] struct {
	kind schema.GroupKind
	// strictSince is the minor number of the first release that refuses unknown fields. Zero means all.
	strictSince int
	// codecSince is that of the first release that looks at the apiVersion, and at the letter case of keys. Zero means all.
	codecSince int
	fields     codecs.Fields
	check      func(rules.Rules, T)
	// crossFields are the fields that the rules which span fields read.
	crossFields []string
}

func (d description[T]) spec(kubernetesVersion string) loader.Spec[T] {
	r, err := release.Get(kubernetesVersion)
	if err != nil {
		return loader.Spec[T]{Err: err}
	}
	opts := r.Options(d.kind.Kind, d.fields)
	if !r.Since(d.strictSince) {
		opts.Lenient = []string{"v1", "v1beta1", "v1alpha1"}
	}
	return loader.Spec[T]{
		Scheme:        schemeOf(r, d.kind),
		Codecs:        opts,
		Check:         func(config T, findings *loader.Checker) { d.check(rules.New(findings, r, nil), config) },
		CrossFields:   r.Present(d.kind.Kind, d.crossFields),
		DropIns:       loader.DropIns{None: true},
		AnyAPIVersion: !r.Since(d.codecSince),
		AnyKeyCase:    !r.Since(d.codecSince),
		Docs:          docsFor(r, d.kind),
	}
}

// schemeOf returns a scheme with the versions of one kind that a release serves.
func schemeOf(r *release.Release, kind schema.GroupKind) *runtime.Scheme {
	all := runtime.NewScheme()
	install.Install(all)
	// Kubernetes registers the oldest header of all for v1 alone.
	all.AddKnownTypeWithName(legacyEncryptionKind.WithVersion(runtime.APIVersionInternal), &apiserver.EncryptionConfiguration{})

	scheme := r.Narrow(all, kind)
	functions := runtime.NewSchemeBuilder(
		v1.RegisterConversions, v1.RegisterDefaults,
		v1beta1.RegisterConversions, v1beta1.RegisterDefaults,
		v1alpha1.RegisterConversions, v1alpha1.RegisterDefaults,
	)
	utilruntime.Must(functions.AddToScheme(scheme))
	return scheme
}

// judgedByKubernetes declares the values of fields that a published validator
// holds to them. They are then shown by "explain", and aren't refused twice.
func judgedByKubernetes(allowed map[string][]string) codecs.Fields {
	return codecs.Fields{Allowed: allowed, Conditional: rules.Keys(allowed)}
}
