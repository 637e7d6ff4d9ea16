package catalog

import (
	"fmt"
	"reflect"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/internal/fieldmap"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Version is one version of a kind.
type Version struct {
	fieldmap.Side
	GVK     schema.GroupVersionKind
	Kind    *Kind
	Lenient bool
	// HoldsSecret says whether any field is a secret.
	HoldsSecret bool
	// HoldsRaw says whether any field is a runtime.RawExtension that isn't marked Nested.
	HoldsRaw bool
	// Enumerations are the fields that are always held to their allowed values.
	Enumerations []tree.Path
	// Gated are the fields that need a feature gate.
	Gated []tree.Path
}

func (v *Version) isInternal() bool { return v.GVK.Version == runtime.APIVersionInternal }

// APIVersion returns the version as a file names it.
func (v *Version) APIVersion() string { return v.GVK.GroupVersion().String() }

// Header returns a document that holds only the version's header.
func (v *Version) Header() *tree.Node {
	apiVersion := tree.NewString("apiVersion", v.APIVersion())
	kind := tree.NewString("kind", v.GVK.Kind)
	return &tree.Node{Kind: tree.Map, Children: []*tree.Node{apiVersion, kind}}
}

// New returns an empty object.
func (v *Version) New() runtime.Object { return reflect.New(v.Plan.Go).Interface().(runtime.Object) }

// Default fills in an object of this version.
func (v *Version) Default(obj runtime.Object) { v.Kind.catalog.scheme.Default(obj) }

// PathIn returns where a path is in another version. If that has no such
// place it returns the nearest parent that it has, and false.
func (v *Version) PathIn(other *Version, path tree.Path) (tree.Path, bool) {
	if v == other {
		return path, true
	}
	hub := &v.Kind.Hub.Side
	hubPath, inHub := v.ToHub(hub, path)
	otherPath, inOther := other.FromHub(hub, hubPath)
	return otherPath, inHub && inOther
}

// Convert returns an object of this version in another, by way of the hub.
// The result may share memory with obj.
func (v *Version) Convert(obj runtime.Object, to *Version) (runtime.Object, error) {
	if v == to {
		return obj, nil
	}
	hub := v.Kind.Hub
	inHub, err := v.convertDirectly(obj, hub)
	if err != nil {
		return nil, err
	}
	return hub.convertDirectly(inHub, to)
}

// convertDirectly makes one step of a conversion, to or from the hub.
func (v *Version) convertDirectly(obj runtime.Object, to *Version) (runtime.Object, error) {
	if v == to {
		return obj, nil
	}
	var out runtime.Object
	if v.Plan.Go == to.Plan.Go { // one type can serve several versions
		out = obj.DeepCopyObject()
	} else {
		out = to.New()
		if err := v.runConversion(obj, out, to); err != nil {
			return nil, err
		}
	}
	if to.isInternal() {
		out.GetObjectKind().SetGroupVersionKind(schema.GroupVersionKind{})
	} else {
		out.GetObjectKind().SetGroupVersionKind(to.GVK)
	}
	return out, nil
}

// runConversion calls the component's conversion function. One that is written by hand
// may count on a default that the object lacks, so a panic is returned as an error.
func (v *Version) runConversion(in, out runtime.Object, to *Version) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the conversion of %s from %s to %s panicked: %v", v.GVK.Kind, v.GVK.Version, to.GVK.Version, cause)
		}
	}()
	return v.Kind.catalog.scheme.Convert(in, out, nil)
}

// Name returns a path of this version as people know it: an internal type's is given in the newest version that has it.
func (v *Version) Name(path tree.Path) string {
	path = v.Plan.Spell(path)
	if !v.isInternal() {
		return path.String()
	}
	for _, served := range v.Kind.Versions {
		if there, ok := v.PathIn(served, path); ok {
			return there.String()
		}
	}
	return path.String()
}
