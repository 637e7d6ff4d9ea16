package codecs

import (
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer/json"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/report"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Decoder returns the factory as a stand-in for apimachinery's UniversalDecoder.
// If warn isn't nil, it gets each warning.
//
// A document that is refused only for unknown or duplicate fields is returned
// along with an error that satisfies [runtime.IsStrictDecodingError].
func (f *Factory) Decoder(warn func(diag.Diagnostic)) runtime.Decoder { return adapter{f, warn} }

type adapter struct {
	factory *Factory
	warn    func(diag.Diagnostic)
}

func (a adapter) Decode(data []byte, defaults *schema.GroupVersionKind, into runtime.Object) (runtime.Object, *schema.GroupVersionKind, error) {
	var assumed schema.GroupVersionKind
	if defaults != nil {
		assumed = *defaults
	}
	if into != nil && assumed.Empty() {
		gvks, _, err := a.factory.catalog().Scheme().ObjectKinds(into)
		if err != nil {
			return nil, nil, err
		}
		if assumed.Kind = gvks[0].Kind; gvks[0].Version != runtime.APIVersionInternal {
			assumed = gvks[0]
		}
	}
	out, err := a.factory.decode("config", data, assumed, into)
	if err != nil {
		return nil, &out.gvk, err
	}
	if out.obj == nil {
		return nil, &out.gvk, out.faults
	}
	var strict []error
	for _, d := range out.faults {
		if d.Severity == diag.Error {
			strict = append(strict, diag.List{d})
		} else if a.warn != nil {
			a.warn(d)
		}
	}
	if strict != nil {
		return out.obj, &out.gvk, runtime.NewStrictDecodingError(strict)
	}
	return out.obj, &out.gvk, nil
}

// decodeNested lets a type decode the objects within it, as apimachinery does,
// and reports whether all could be read. The type passes on bytes and no
// positions, so their faults are shown at the start of the document.
func (f *Factory) decodeNested(obj runtime.Object, version *catalog.Version, root *tree.Node, r *report.Report) bool {
	nested, ok := obj.(runtime.NestedObjectDecoder)
	if !ok {
		return true
	}
	scheme := f.catalog().Scheme()
	inner := json.NewSerializerWithOptions(json.DefaultMetaFactory, scheme, scheme, json.SerializerOptions{Strict: true})
	err := nested.DecodeNestedObjects(runtime.WithoutVersionDecoder{Decoder: inner})
	if err == nil {
		return true
	}
	fault, errs := diag.Diagnostic{Code: diag.InvalidValue}, []error{err}
	strict, readable := runtime.AsStrictDecodingError(err)
	if readable {
		if fault.Code, errs = diag.UnknownField, slices.Clone(strict.Errors()); version.Lenient {
			fault.Severity = diag.Warning
		}
	}
	fault.Message = r.Scrub(errors.Join(errs...).Error())
	r.AtValue(root, fault)
	return readable
}
