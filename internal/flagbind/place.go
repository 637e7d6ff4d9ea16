package flagbind

import (
	"reflect"

	"k8s.io/apimachinery/pkg/runtime"
)

// place is the memory that a leaf of one config takes up.
type place struct {
	leaf *leaf
	// spans are those of the field and of what it points to. itemSpans are those of its list's or its map's items.
	spans, itemSpans []span
}

// span is a range of addresses. They are only compared, and the config that has them is on the heap, where nothing moves.
type span struct{ start, end uintptr }

func (s span) overlaps(other span) bool { return s.start < other.end && other.start < s.end }

// spanOfReferent returns the memory that a pointer points to, or the byte that tells a map from all others.
func spanOfReferent(ref reflect.Value) span {
	size := uintptr(1)
	if ref.Kind() == reflect.Pointer {
		size = ref.Type().Elem().Size()
	}
	return span{start: ref.Pointer(), end: ref.Pointer() + size}
}

func placesOf(config runtime.Object, leaves []leaf) []place {
	places := make([]place, len(leaves))
	for i := range leaves {
		field := leaves[i].in(config)
		places[i] = place{leaf: &leaves[i], spans: spansOf(field), itemSpans: appendItemSpans(nil, field, false, 0)}
	}
	return places
}

// spansOf returns the memory of a value that has an address, and of what it points to.
func spansOf(v reflect.Value) []span {
	spans := []span{spanOfReferent(v.Addr())}
	switch {
	case v.Kind() == reflect.Map && !v.IsNil():
		spans = append(spans, spanOfReferent(v))
	case v.Kind() == reflect.Pointer && !v.IsNil():
		spans = append(spans, spansOf(v.Elem())...)
	}
	return spans
}

// appendItemSpans adds the memory of the items of the lists and the maps within v.
// inItem says that v is itself such an item, or a part of one.
func appendItemSpans(spans []span, v reflect.Value, inItem bool, depth int) []span {
	const deepest = 6 // a value can hold itself
	if depth > deepest {
		return spans
	}
	if inItem && v.CanAddr() {
		spans = append(spans, spansOf(v)...)
	}
	switch {
	case v.Kind() == reflect.Pointer:
		spans = appendItemSpans(spans, v.Elem(), inItem, depth+1)
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Map:
		for _, item := range v.Seq2() {
			spans = appendItemSpans(spans, item, true, depth+1)
		}
	case v.Kind() == reflect.Struct && inItem:
		for i := range v.NumField() {
			spans = appendItemSpans(spans, v.Field(i), true, depth+1)
		}
	}
	return spans
}
