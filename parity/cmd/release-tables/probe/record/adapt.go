//go:build probe

package record

import (
	"reflect"
	"slices"
)

// This file bridges the differences between releases in what they export.

// Call calls a function whose parameters differ by release, and gives each the first of the offered values that fits it.
// It returns the function's first result, and its last, which is an error.
func Call(function any, offered ...any) (any, error) {
	f := reflect.ValueOf(function)
	var args []reflect.Value
	for parameter := range f.Type().Ins() {
		at := slices.IndexFunc(offered, func(value any) bool { return reflect.TypeOf(value).AssignableTo(parameter) })
		if at < 0 {
			panic("nothing was offered for a " + parameter.String())
		}
		args = append(args, reflect.ValueOf(offered[at]))
		offered = slices.Delete(offered, at, at+1)
	}
	results := f.Call(args)
	err, _ := reflect.TypeAssert[error](results[len(results)-1])
	return results[0].Interface(), err
}

// Field returns a field of a struct that is given by its pointer, if this release has that field.
func Field(object any, name string) (field reflect.Value, exists bool) {
	field = reflect.ValueOf(object).Elem().FieldByName(name)
	return field, field.IsValid()
}
