// Package lost records what an object loses on a trip through another version, and puts it back.
//
// A record is JSON in the shape of the object, and stored objects depend on it:
//
//   - a struct or a map is an object of its entries' records;
//   - any other value is itself, and null stands for none;
//   - a list is an array of {"was": ID, "add": RECORD}. The ID names an item that
//     survived the trip, by a hash of its key or else of its content. An entry
//     with no ID is an item that didn't, and one whose record is null is an item
//     that the trip made up.
package lost

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Record is what one object has and another lacks.
type Record struct {
	// JSON is empty if nothing is lost.
	JSON []byte
	// Largest is the lost value that takes the most room, and Secret a lost secret, if any.
	Largest, Secret tree.Path
}

// Between compares an object with what is left of it after a trip. Headers and metadata are passed over.
func Between(t *plan.Type, left, full reflect.Value) (Record, error) {
	var w writer
	w.entries(t, left.Elem(), full.Elem(), nil, true)
	return Record{w.out, w.largest, w.secret}, w.err
}

// IsMetadata reports whether a field of an object is part of its header or its metadata.
func IsMetadata(t *plan.Type, f *plan.Field) bool {
	if f.Index == nil {
		return true
	}
	holder := t.Go.Field(f.Index[0]).Type
	return holder == reflect.TypeFor[metav1.ObjectMeta]() || holder == reflect.TypeFor[metav1.TypeMeta]()
}

func isLeaf(t *plan.Type) bool {
	return t.Marshals || t.Kind != plan.Struct && t.Kind != plan.Map && t.Kind != plan.List
}

type writer struct {
	out             []byte
	err             error
	path            tree.Path
	largest, secret tree.Path
	size            int
	skipSecrets     bool
}

// value writes the record of full against left, either of which may be invalid, and reports whether there is one.
func (w *writer) value(t *plan.Type, f *plan.Field, left, full reflect.Value) bool {
	left, full = plan.Follow(left), plan.Follow(full)
	start := len(w.out)
	switch {
	case !full.IsValid() && !left.IsValid():
		return false
	case !full.IsValid():
		w.out = append(w.out, "null"...)
	case isLeaf(t):
		if !w.leaf(t, left, full) {
			return false
		}
	case t.Kind == plan.List:
		if !w.items(t, f, left, full) {
			return false
		}
	default:
		return w.entries(t, left, full, f, false)
	}
	if size := len(w.out) - start; size > w.size {
		w.largest, w.size = append(w.largest[:0], w.path...), size
	}
	return true
}

func (w *writer) leaf(t *plan.Type, left, full reflect.Value) bool {
	if left.IsValid() && (t.Kind != plan.Opaque && t.Go.Comparable() && left.Equal(full) || reflect.DeepEqual(left.Interface(), full.Interface())) {
		return false
	}
	start := len(w.out)
	w.scalar(t, full)
	if end := len(w.out); left.IsValid() {
		// Values can differ in memory and be written alike, as times and quantities do.
		w.scalar(t, left)
		if same := bytes.Equal(w.out[start:end], w.out[end:]); same {
			w.out = w.out[:start]
			return false
		}
		w.out = w.out[:end]
	}
	return true
}

func (w *writer) scalar(t *plan.Type, v reflect.Value) {
	var err error
	switch {
	case t.Kind == plan.String && !t.Marshals:
		w.out, err = jsontext.AppendQuote(w.out, v.String())
	case t.Kind == plan.Int && !t.Marshals:
		w.out = strconv.AppendInt(w.out, v.Int(), 10)
	default:
		pointer := reflect.New(v.Type()) // a marshaler may need one
		pointer.Elem().Set(v)
		var data []byte
		if own, ok := pointer.Interface().(json.Marshaler); ok {
			data, err = own.MarshalJSON()
		} else {
			data, err = json.Marshal(pointer.Interface())
		}
		w.out = append(w.out, data...)
	}
	if w.err == nil {
		w.err = err
	}
}

func (w *writer) entries(t *plan.Type, left, full reflect.Value, holder *plan.Field, root bool) bool {
	start, existed := len(w.out), left.IsValid()
	if !existed {
		left = reflect.Zero(t.Go)
	}
	w.out = append(w.out, '{')
	member, chosen := false, false
	for _, f := range t.Fields {
		if (!root || !IsMetadata(t, f)) && w.entry(tree.Field(f.Name), f.Type, f, f.In(left), f.In(full), start) {
			member, chosen = member || f.Member != "", chosen || f.Discriminator
		}
	}
	// A union's member is stored with the choice that it goes with.
	if f := t.Discriminator(); member && !chosen && f != nil {
		w.entry(tree.Field(f.Name), f.Type, f, reflect.Value{}, f.In(full), start)
	}
	if t.Kind == plan.Map && left.Len()+full.Len() > 0 {
		keys := slices.Concat(left.MapKeys(), full.MapKeys())
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		for _, key := range slices.CompactFunc(keys, reflect.Value.Equal) {
			w.entry(tree.Key(key.String()), t.Elem, holder, left.MapIndex(key), full.MapIndex(key), start)
		}
	}
	if existed && len(w.out) == start+1 {
		w.out = w.out[:start]
		return false
	}
	w.out = append(w.out, '}')
	return true
}

func (w *writer) entry(step tree.Step, t *plan.Type, f *plan.Field, left, full reflect.Value, start int) (written bool) {
	if w.skipSecrets && f != nil && f.Secret {
		return false
	}
	mark := len(w.out)
	if mark > start+1 {
		w.out = append(w.out, ',')
	}
	w.out, _ = jsontext.AppendQuote(w.out, step.Name) // what isn't UTF-8 is replaced, as in all JSON
	w.out, w.path = append(w.out, ':'), append(w.path, step)
	if !w.value(t, f, left, full) {
		w.out = w.out[:mark]
	} else if f != nil && f.Secret && w.secret == nil {
		w.secret = slices.Clone(w.path)
	}
	w.path = w.path[:len(w.path)-1]
	return len(w.out) > mark
}

// identify names an item by its key, or else by all that it holds but its secrets,
// which a hash would let others guess. Zero fields don't count, so the name stays
// the same when a type gains one.
func identify(t *plan.Type, list *plan.Field, item reflect.Value) string {
	w := writer{skipSecrets: true}
	if isKeyed(t, list) {
		for _, name := range list.Keys {
			if f := t.Field(name); f != nil {
				w.entry(tree.Field(name), f.Type, f, reflect.Value{}, t.Get(item, tree.Path{tree.Field(name)}), -1)
			}
		}
	} else {
		w.value(t, nil, reflect.Value{}, item)
	}
	sum := sha256.Sum256(w.out)
	return base64.RawURLEncoding.EncodeToString(sum[:9])
}

func isKeyed(item *plan.Type, list *plan.Field) bool {
	return list != nil && list.Keys != nil && item.Kind == plan.Struct
}
