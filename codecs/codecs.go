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
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/encode"
	"github.com/componentconfig/componentconfig/internal/pipeline"
	"github.com/componentconfig/componentconfig/internal/suggest"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Factory decodes and encodes the kinds of a scheme. It is safe for concurrent use.
type Factory struct{ handle }

type handle = catalog.Handle

// NewFactory returns a factory over a scheme, which must not change once the factory is in use.
func NewFactory(scheme *runtime.Scheme, opts Options) *Factory {
	return &Factory{handle: catalog.HandleOf(catalog.New(scheme, opts.policy()))}
}

// Decode reads the first YAML or JSON document of data, which name names in
// diagnostics. The object is defaulted in the file's version, and converted to
// the internal type if the scheme has one.
//
// If the file is refused, err is a [diag.List] with all its errors and warnings.
func (f *Factory) Decode(name string, data []byte) (obj runtime.Object, warnings diag.List, err error) {
	decoded, err := f.decode(name, data, schema.GroupVersionKind{}, nil)
	if err != nil {
		return nil, nil, err
	}
	if decoded.Faults.HasErrors() {
		return nil, nil, decoded.Faults
	}
	return decoded.Object, decoded.Faults, nil
}

func (f *Factory) decode(
	name string, data []byte, assumed schema.GroupVersionKind, into runtime.Object,
) (decoded pipeline.Decoded, err error) {
	kinds := catalog.Of(f)
	tree.Borrow(name, data, kinds.Limits(), func(file *tree.File) {
		decoded, err = pipeline.Decode(kinds, file, assumed, into)
	})
	return decoded, err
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
	from, err := catalog.Of(f).VersionOf(obj)
	if err != nil {
		return nil, err
	}
	to, err := from.Kind.Named(version)
	if err != nil {
		return nil, err
	}
	if err := checkFit(obj, from, to); err != nil {
		return nil, err
	}
	doc, err := from.Tree(obj, to)
	if err != nil {
		return nil, err
	}
	doc = encode.Prune(doc, nil)
	if format == JSON {
		return tree.JSON(doc), nil
	}
	return tree.YAML(doc, nil), nil
}

// checkFit returns an error that names the values of an object which a version can't hold.
func checkFit(obj runtime.Object, from, to *catalog.Version) error {
	lost, err := from.Lost(obj, to)
	if err != nil || len(lost) == 0 {
		return err
	}
	var names []string
	for _, path := range lost {
		names = append(names, from.Name(path))
	}
	return fmt.Errorf("%s can't hold %s", to.APIVersion(), suggest.Join(slices.Compact(names), "or"))
}
