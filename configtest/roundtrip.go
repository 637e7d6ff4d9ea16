// Package configtest holds the tests that every component's author would otherwise write.
//
// [RoundTrip] and [Spec] prove conversions, deep copies and defaults on random
// values. [Fixtures] holds a folder of faulty files to their expected output.
package configtest

import (
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/codecs"
	"github.com/componentconfig/componentconfig/conversion"
	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/loader"
)

// Options tunes a round-trip test. The zero value is the default.
type Options struct {
	// Kinds names those that [RoundTrip] tests, each as "Kind" or "Kind.group".
	// The default is all but Kubernetes' own, which are those in k8s.io/api.
	Kinds []string
	// Seed is that of the first object, and each later one takes the next. A failure names its own.
	Seed int64
	// Objects is how many are tried in each version. The default is 50.
	Objects int
	// Fillers replace the random values of a type. Each is a func(*T, randfill.Continue).
	Fillers []any
	// Lossy lists, by version, the fields that a trip between it and the hub is
	// meant to lose. A path has no indexes. An object with metadata needs no entry for
	// a field of the hub that the version lacks, since package conversion keeps that.
	Lossy map[string][]string
	// Conversion names the hub of a scheme with no internal type, and marks on fields.
	Conversion conversion.Options
}

// RoundTrip fills every version of a scheme's kinds with random values.
// It checks spoke to hub and back, hub to spoke and back, encoding and decoding,
// deep copies, and that defaulting twice changes nothing.
//
// Among several kinds, one whose versions have no conversions at all is taken to
// be someone else's. It is left out unless Options.Kinds names it.
func RoundTrip(t testing.TB, scheme *runtime.Scheme, opts Options) {
	t.Helper()
	all := catalog.Of(codecs.NewFactory(scheme, codecs.Options{Fields: opts.Conversion.Fields}))
	all.PreferHub(opts.Conversion.Hub)

	var kinds []*catalog.Kind
	for _, name := range chooseKinds(t, all, opts.Kinds) {
		kind, err := all.Kind(name)
		if err != nil {
			t.Fatal(err)
		}
		kinds = append(kinds, kind)
	}
	if len(kinds) == 0 {
		t.Errorf("the scheme has no kinds to test")
	}

	mayLeaveOut := len(opts.Kinds) == 0 && slices.ContainsFunc(kinds, hasConversions)
	for _, kind := range kinds {
		if mayLeaveOut && !hasConversions(kind) {
			t.Logf("%s is left out: the scheme has no conversions between its versions", kind.GroupKind)
			continue
		}
		newTrial(t, kind, opts).run()
	}
}

// chooseKinds returns the kinds that have one of some names. With no names it returns all but Kubernetes' own.
func chooseKinds(t testing.TB, all *catalog.Catalog, names []string) []schema.GroupKind {
	t.Helper()
	types := all.Scheme().AllKnownTypes()
	var chosen []schema.GroupKind
	for _, gvk := range all.Served().Kinds {
		isNamed := slices.ContainsFunc(names, func(name string) bool { return hasName(gvk.GroupKind(), name) })
		isBuiltIn := strings.HasPrefix(types[gvk].PkgPath(), "k8s.io/api/")
		if isNamed || len(names) == 0 && !isBuiltIn {
			chosen = append(chosen, gvk.GroupKind())
		}
	}
	for _, name := range names {
		if !slices.ContainsFunc(chosen, func(kind schema.GroupKind) bool { return hasName(kind, name) }) {
			t.Errorf("the scheme has no kind %q", name)
		}
	}
	return slices.Compact(chosen)
}

func hasName(kind schema.GroupKind, name string) bool {
	return name == kind.Kind || name == kind.String()
}

// hasConversions reports whether a kind needs no conversion, or has at least one of those that it needs.
func hasConversions(kind *catalog.Kind) bool {
	if len(kind.All()) == 1 {
		return true
	}
	return slices.ContainsFunc(kind.Versions, func(spoke *catalog.Version) bool {
		return spoke != kind.Hub && (isRegistered(spoke, kind.Hub) || isRegistered(kind.Hub, spoke))
	})
}

// isRegistered reports whether the scheme has a conversion. It has no other way to say so than its error's words.
func isRegistered(from, to *catalog.Version) (registered bool) {
	defer func() {
		if recover() != nil {
			registered = true // it is there, and the trial will report its panic
		}
	}()
	_, err := from.Convert(from.New(), to)
	return err == nil || !strings.HasSuffix(err.Error(), "unknown conversion")
}

// Spec is [RoundTrip] for a spec's kind and those of its parts.
// It also proves that each field which moved is listed in Fields.Moved, and that each path in its Docs names a field.
func Spec(t testing.TB, spec loader.AnySpec, opts Options) {
	t.Helper()
	c, err := component.Compile(spec)
	if err != nil {
		t.Fatal(err)
	}
	for _, mistake := range c.DocsMistakes() {
		t.Errorf("%v", mistake)
	}
	kinds := []*catalog.Kind{c.Kind()}
	for _, part := range c.Members() {
		kinds = append(kinds, part.Component.Kind())
	}
	for _, kind := range kinds {
		trial := newTrial(t, kind, opts)
		trial.moves = moves{}
		trial.run()
	}
}
