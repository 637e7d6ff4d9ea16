// Package codecs reads and writes one versioned configuration document.
//
// A [Factory] gives a document the meaning that apimachinery's codec gives it,
// in a single parse, and reports every fault with its line. Unknown and
// duplicate fields are warnings in v1beta1 and errors in every other version.
//
// For layers, flags and validation, see package loader.
package codecs

import (
	"fmt"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/decode"
	"github.com/componentconfig/componentconfig/internal/encode"
	"github.com/componentconfig/componentconfig/internal/header"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/report"
	"github.com/componentconfig/componentconfig/internal/suggest"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Factory decodes and encodes the kinds of a scheme. It is safe for concurrent use.
type Factory catalog.Catalog

// NewFactory returns a factory over a scheme, which must not change once the factory is in use.
func NewFactory(scheme *runtime.Scheme, opts Options) *Factory {
	return (*Factory)(catalog.New(scheme, opts.policy()))
}

func (f *Factory) catalog() *catalog.Catalog { return (*catalog.Catalog)(f) }

// Decode reads the first YAML or JSON document of data, which name names in
// diagnostics. The object is defaulted in the file's version, and converted to
// the internal type if the scheme has one.
//
// If the file is refused, err is a [diag.List] with all its errors and warnings.
func (f *Factory) Decode(name string, data []byte) (obj runtime.Object, warnings diag.List, err error) {
	out, err := f.decode(name, data, schema.GroupVersionKind{}, nil)
	if err == nil {
		err = out.faults.Err()
	}
	if err != nil {
		return nil, nil, err
	}
	return out.obj, out.faults, nil
}

// decoded has an object if every value could be read, even if a strict version refuses it.
type decoded struct {
	obj    runtime.Object
	gvk    schema.GroupVersionKind
	faults diag.List
}

func (f *Factory) decode(name string, data []byte, assumed schema.GroupVersionKind, into runtime.Object) (out decoded, err error) {
	r := new(report.Report)
	defer func() { out.faults = r.List() }()

	file := tree.Parse(name, data, f.catalog().Limits())
	root := decode.First(file)
	if root == nil {
		r.Syntax(file, diag.Error, f.plans())
		return out, nil
	}
	h := header.Read(root).Or(assumed)
	out.gvk = h.GroupVersionKind
	version, err := f.catalog().Identify(h, r)
	if version == nil {
		return out, err
	}
	out.gvk = version.GVK
	obj := into
	if into == nil || reflect.TypeOf(into).Elem() != version.Plan.Go {
		obj = version.New()
	}
	d := decode.Decoder{Version: version, Report: r}
	d.Into(root, obj)
	decode.IgnoreRest(file, r)
	if r.Incomplete() || !f.decodeNested(obj, version, root, r) {
		return out, nil
	}
	version.Default(obj)
	d.NoteDefaults(root, reflect.ValueOf(obj))

	switch hub := version.Kind.Hub; {
	case into == obj:
	case into != nil:
		obj, err = into, f.catalog().Scheme().Convert(obj, into, runtime.InternalGroupVersioner)
	case hub.GVK.Version == runtime.APIVersionInternal:
		obj, err = version.Convert(obj, hub)
	default:
		obj.GetObjectKind().SetGroupVersionKind(version.GVK)
	}
	if err != nil {
		r.AtValue(root, diag.Diagnostic{Code: diag.InvalidValue, Message: r.Scrub(err.Error())})
		return out, nil
	}
	out.obj = obj
	return out, nil
}

// plans returns the plan of every served kind.
func (f *Factory) plans() (plans []*plan.Type) {
	for _, gvk := range f.catalog().Served().Kinds {
		kind, err := f.catalog().Kind(gvk.GroupKind())
		if err != nil {
			return nil
		}
		plans = append(plans, kind.Version(gvk.Version).Plan)
	}
	return plans
}

// Format is the syntax of a document.
type Format string

// The formats.
const (
	YAML Format = "yaml"
	JSON Format = "json"
)

// Encode writes an object of any version, the internal one included, as a
// document of the named version. Secrets are written as they are. It refuses
// an object that holds what that version can't.
func (f *Factory) Encode(obj runtime.Object, version string, format Format) ([]byte, error) {
	from, err := f.catalog().VersionOf(obj)
	if err != nil {
		return nil, err
	}
	to, err := from.Kind.Named(version)
	if err != nil {
		return nil, err
	}
	if lost, err := from.Lost(obj, to); err != nil {
		return nil, err
	} else if len(lost) > 0 {
		var names []string
		for _, path := range lost {
			names = append(names, from.Name(path))
		}
		return nil, fmt.Errorf("%s can't hold %s", to.APIVersion(), suggest.Join(slices.Compact(names), "or"))
	}
	doc, err := from.Tree(obj, to)
	if err != nil {
		return nil, err
	}
	if doc = encode.Prune(doc, nil); format == JSON {
		return tree.JSON(doc), nil
	}
	return tree.YAML(doc, nil), nil
}
