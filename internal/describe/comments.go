package describe

import (
	"cmp"
	"maps"
	"reflect"
	"strings"

	"github.com/componentconfig/componentconfig/internal/doccomment"
	"github.com/componentconfig/componentconfig/internal/lazy"
	"github.com/componentconfig/componentconfig/internal/plan"
)

// This file reads what Go types say of themselves.

// generated is a type for which config-docs has written a method. That has the comments by the fields' names in Go.
// Those of a struct that has no name are under "Outer.Inner". The key "" is the type itself.
type generated interface{ DocComments() map[string]string }

// swaggered is a type for which Kubernetes' generator has. That goes by the names in a file.
type swaggered interface{ SwaggerDoc() map[string]string }

// comments are those of one type.
type comments struct{ byGoName, byName map[string]string }

func (d *document) commentsOf(t reflect.Type) comments {
	if d.docs.NoComments || t == nil {
		return comments{}
	}
	return d.comments.get(t, func() comments {
		return comments{byGoName: ownTable(t, generated.DocComments), byName: ownTable(t, swaggered.SwaggerDoc)}
	})
}

// ownTable calls a method of a type, unless the type only has it from one that it embeds.
// Otherwise every config would have the comments of metav1.TypeMeta.
func ownTable[Interface any](t reflect.Type, method func(Interface) map[string]string) map[string]string {
	table := tableOf(t, method)
	if table == nil || t.Kind() != reflect.Struct {
		return table
	}
	for field := range t.Fields() {
		if field.Anonymous && maps.Equal(table, tableOf(withoutPointer(field.Type), method)) {
			return nil
		}
	}
	return table
}

// tableOf calls a method on a type's zero value. It returns nil if the type has no such method.
func tableOf[Interface any](t reflect.Type, method func(Interface) map[string]string) map[string]string {
	value, hasMethod := reflect.TypeAssert[Interface](reflect.New(t))
	if !hasMethod {
		return nil
	}
	defer func() { _ = recover() }() // a method that comes from an embedded pointer panics, since that is nil
	return method(value)
}

func withoutPointer(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

// commentOfType returns the comment of a type, or else that of the items in it.
func (d *document) commentOfType(t *plan.Type) doccomment.Comment {
	for _, goType := range []reflect.Type{t.Go, t.Item().Go} {
		own := d.commentsOf(goType)
		if text := cmp.Or(own.byGoName[""], own.byName[""]); text != "" {
			comment, _ := doccomment.Parse(text) // the generator has refused markers that can't be read
			return comment
		}
	}
	return doccomment.Comment{}
}

// commentKey says where the comments of a struct's fields are: with which type, and under which start of a key.
type commentKey struct {
	owner  reflect.Type
	prefix string
}

// commentOfField returns the comment of one of a section's fields, with what its type's comment adds.
// It also returns where the comments of that field's own fields are, if its struct has no name.
func (d *document) commentOfField(section *Field, field *plan.Field) (doccomment.Comment, commentKey) {
	if field.Index == nil {
		return doccomment.Comment{}, commentKey{}
	}
	key := section.unnamed
	if declarer := declarerOf(section.Plan.Go, field); declarer.Name() != "" {
		key = commentKey{owner: declarer}
	}
	table := d.commentsOf(key.owner)
	comment, _ := doccomment.Parse(cmp.Or(table.byGoName[key.prefix+field.GoName], table.byName[key.prefix+field.Name]))

	ofType := d.commentOfType(field.Type)
	// The comment of a duration or a quantity is about Go, and not about the field.
	if comment.Text == "" && field.Type.Item().Kind != plan.Opaque && field.Type.Item().Kind != plan.Duration {
		comment.Text = ofType.Text
	}
	comment.Text = inFileNames(comment.Text, section.Plan, field)
	if comment.Enum == nil {
		comment.Enum = ofType.Enum
	}
	if comment.Range.IsZero() {
		comment.Range = ofType.Range
	}
	return comment, commentKey{owner: key.owner, prefix: key.prefix + field.GoName + "."}
}

// declarerOf returns the struct that declares a field: the section itself, or one that it embeds.
func declarerOf(section reflect.Type, field *plan.Field) reflect.Type {
	for _, i := range field.Index[:len(field.Index)-1] {
		section = withoutPointer(section.Field(i).Type)
	}
	return section
}

var (
	firstWord = lazy.Regexp(`^\w+`)
	// goName matches a name of several words, which can't be mistaken for English.
	goName = lazy.Regexp(`\b[A-Z]+[a-z0-9]+[A-Z]\w*`)
)

// inFileNames replaces the Go names in a field's comment, its own and its siblings', by those that a file has.
func inFileNames(text string, section *plan.Type, field *plan.Field) string {
	if firstWord().FindString(text) == field.GoName {
		text = field.Name + strings.TrimPrefix(text, field.GoName)
	}
	return goName().ReplaceAllStringFunc(text, func(word string) string {
		if sibling := section.Fold(word); sibling != nil && sibling.GoName == word {
			return sibling.Name
		}
		return word
	})
}
