package webhook

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

var (
	// kubernetesJSON gives struct tags the meaning that they have in encoding/json.
	kubernetesJSON = json.JoinOptions(jsonv1.DefaultOptionsV1(), json.MatchCaseInsensitiveNames(false), jsonv1.ReportErrorsWithLegacySemantics(false))
	// A field that the Go type lacks would be lost, so it is refused.
	strictJSON = json.JoinOptions(kubernetesJSON, json.RejectUnknownMembers(true))
)

func (h *Handler) convert(data []byte, apiVersion string) (converted []byte, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("a conversion function panicked: %v", p)
		}
	}()
	meta := typeOf(data)
	gvk := meta.GroupVersionKind()
	obj, err := h.converter.Scheme().New(gvk)
	if wanted, _ := schema.ParseGroupVersion(apiVersion); err != nil || gvk.Version == runtime.APIVersionInternal {
		return nil, fmt.Errorf("the kind %q in %q is not served", meta.Kind, meta.APIVersion)
	} else if wanted.Group != gvk.Group || wanted.Version == runtime.APIVersionInternal {
		return nil, fmt.Errorf("%s can't be converted to %q", gvk.GroupKind(), apiVersion)
	} else if wanted.Version == gvk.Version {
		return data, nil
	}
	if err := decode(data, obj); err != nil {
		return nil, err
	}
	if obj, err = h.converter.Convert(obj, apiVersion); err != nil {
		return nil, err
	}
	return json.Marshal(obj, kubernetesJSON)
}

var decoders = sync.Pool{New: func() any { return new(jsontext.Decoder) }}

// typeOf reads an object only as far as its header.
func typeOf(data []byte) (meta metav1.TypeMeta) {
	d := decoders.Get().(*jsontext.Decoder)
	defer decoders.Put(d)
	d.Reset(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true))
	if start, err := d.ReadToken(); err != nil || start.Kind() != '{' {
		return meta
	}
	for meta.APIVersion == "" || meta.Kind == "" {
		name, err := d.ReadToken()
		if err != nil || name.Kind() != '"' {
			break
		}
		switch name.String() {
		case "apiVersion":
			err = json.UnmarshalDecode(d, &meta.APIVersion)
		case "kind":
			err = json.UnmarshalDecode(d, &meta.Kind)
		default:
			err = d.SkipValue()
		}
		if err != nil {
			break
		}
	}
	return meta
}

func decode(data []byte, obj runtime.Object) error {
	err := json.Unmarshal(data, obj, strictJSON)
	var fault *json.SemanticError
	if !errors.As(err, &fault) {
		return err
	}
	// A newer API server may know more metadata, and it puts that back itself.
	var members map[string]jsontext.Value
	if errors.Is(err, json.ErrUnknownName) && strings.HasPrefix(string(fault.JSONPointer), "/metadata/") && json.Unmarshal(data, &members) == nil {
		delete(members, "metadata")
		rest, _ := json.Marshal(members) // it was just read
		if err := decode(rest, obj); err != nil {
			return err
		}
		return json.Unmarshal(data, obj, kubernetesJSON)
	}
	// The library's own words may quote the value.
	field := strings.ReplaceAll(strings.TrimPrefix(string(fault.JSONPointer), "/"), "/", ".")
	if errors.Is(err, json.ErrUnknownName) {
		return fmt.Errorf("%s is not known to this webhook, and would be lost", field)
	}
	return fmt.Errorf("%s has a value of the wrong type", field)
}

func nameOf(data []byte, index int) string {
	var obj metav1.PartialObjectMetadata
	if json.Unmarshal(data, &obj, kubernetesJSON) != nil || obj.Name == "" {
		return fmt.Sprintf("object %d", index)
	}
	return fmt.Sprintf("%s %q", obj.Kind, path.Join(obj.Namespace, obj.Name))
}
