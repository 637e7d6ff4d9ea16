package engine

import (
	"fmt"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/encode"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// zero is a written zero in a field that can't tell it from nothing.
type zero struct {
	path  tree.Path
	node  *tree.Node
	field *plan.Field
}

func isZero(n *tree.Node, f *plan.Field) bool {
	if f.Type.Kind == plan.Duration {
		return n.Text == "0s" || n.Text == "0" || n.Text == "0m" || n.Text == "0h"
	}
	return n.Kind == tree.Number && n.Text == "0" || n.Kind == tree.Bool && n.Text == "false" || n.Kind == tree.String && n.Text == ""
}

func (l *load) writtenZeros(res *Result) (zeros []zero) {
	res.Version.Plan.Visit(res.Written, func(path tree.Path, n *tree.Node, f *plan.Field) bool {
		if f != nil && !f.Pointer && f.Type.Kind != plan.Opaque && isZero(n, f) {
			zeros = append(zeros, zero{slices.Clone(path), n, f})
		}
		return true
	})
	return zeros
}

// generated is how many zeros of the sort that a Go program writes unasked mark a file as written by one.
const generated = 3

// reportReplaced warns of the zeros that a default replaced. Empty text means
// "the default" to everyone, and so do the zeros that a generated file is full of.
func (l *load) reportReplaced(res *Result, zeros []zero, defaulted reflect.Value) {
	unasked := func(z zero) bool { return z.field.Type.Kind == plan.Duration || !z.field.OmitEmpty }
	count := map[*tree.Source]int{}
	for _, z := range zeros {
		if unasked(z) && z.node.Kind != tree.Bool {
			count[z.node.Source]++
		}
	}
	for _, z := range zeros {
		v := res.Version.Plan.Get(defaulted, z.path)
		if !v.IsValid() || v.IsZero() || l.r.Refused(z.node) {
			continue
		}
		if res.replaced == nil {
			res.replaced = map[diag.Position]bool{}
		}
		res.replaced[z.node.Position()] = true
		if z.field.Type.Kind == plan.String || unasked(z) && count[z.node.Source] >= generated {
			continue
		}
		now, _ := encode.Value(v, z.field.Type) // a number, a boolean or a duration always encodes
		name := l.prefix.Child(z.path...).String()
		d := diag.Diagnostic{
			Severity: diag.Warning, Code: diag.IgnoredValue, Path: name,
			Message: fmt.Sprintf("%s: %s counts as not set, so the default of %s applies", name, z.node.Text, tree.Inline(now)),
			Hint:    "remove the line if you mean the default",
		}
		if z.node.Kind != tree.Bool {
			d.Hint += ", or write a value above zero"
		}
		l.r.AtValue(z.node, d)
	}
}

// isDefault reports whether a document only writes out a field's default, as generated and printed files do.
func isDefault(doc document, path tree.Path) bool {
	defaults := doc.decoder.Version.New()
	doc.decoder.Version.Default(defaults)
	return sameAt(doc.decoder.Version, path, defaults, doc.obj)
}

// sameAt reports whether two objects of a version have one value at a path.
func sameAt(version *catalog.Version, path tree.Path, a, b runtime.Object) bool {
	t, _ := version.Plan.At(path)
	first, _ := encode.Value(version.Plan.Get(reflect.ValueOf(a), path), t) // what fails to encode is null
	second, _ := encode.Value(version.Plan.Get(reflect.ValueOf(b), path), t)
	return tree.Equal(first, second)
}

// audit warns of what each document sets in vain or in the wrong place.
func (l *load) audit(docs []document) {
	perInstance := slices.ContainsFunc(l.Layers, func(layer Layer) bool { return layer.Role == Instance })
	for _, doc := range docs {
		if doc.part != nil {
			continue
		}
		doc.decoder.Version.Plan.Visit(doc.root, func(path tree.Path, n *tree.Node, f *plan.Field) bool {
			warn := func(code diag.Code, problem, hint string) diag.Diagnostic {
				name := l.prefix.Child(path...).String()
				return diag.Diagnostic{Severity: diag.Warning, Code: code, Path: name, Message: redact.Shorten(name) + problem, Hint: hint}
			}
			if cause := tree.Oddity(n.Text); cause != "" && !l.noted[n.Position()] && !l.r.Refused(n) && !doc.decoder.Version.Plan.SecretAt(path) {
				l.r.AtValue(n, warn(diag.SuspectValue, " is probably not what was meant", cause))
			}
			if f == nil || n.Kind == tree.Null {
				return true
			}
			if f.Deprecated != "" && (f.Pointer || !isZero(n, f)) && !isDefault(doc, path) {
				l.r.AtKey(n, warn(diag.Deprecated, " is deprecated", f.Deprecated))
			}
			if f.Instance && perInstance && doc.role == Main {
				l.r.AtKey(n, warn(diag.InstanceField, " belongs to one instance, and this file is shared", "move it to the instance file"))
			}
			return true
		})
	}
}
