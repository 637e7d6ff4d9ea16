package decode

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/encode"
	"github.com/componentconfig/componentconfig/internal/fieldmap"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/report"
	"github.com/componentconfig/componentconfig/internal/suggest"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// unknown reports a key that is no field of t. It returns the field to read it into even so, or nil.
func (d *Decoder) unknown(n *tree.Node, t *plan.Type, m marks) *plan.Field {
	if d.quiet {
		return nil
	}
	if n.Key == Directive && m.keyed && d.Patch {
		if n.Text != "delete" {
			d.refuse(n, diag.Diagnostic{Code: diag.InvalidValue}, `can only be "delete"`)
		}
		return nil
	}
	var g guess
	if d.Report.Len() < report.Detailed {
		g = d.guess(n.Key, t)
	}
	if d.Version.HoldsSecret {
		d.hideStray(n, g)
	}
	fault := diag.Diagnostic{
		Severity: d.strictness(), Code: diag.UnknownField, Path: d.pathText(),
		Message: fmt.Sprintf("unknown field %q", d.Report.Key(n)), Hint: g.hint, Suggestion: g.name,
	}
	if f := t.Field(g.name); d.Loose && f != nil && strings.EqualFold(f.Name, n.Key) {
		fault.Message += " may or may not be applied"
		fault.Hint += " In a drop-in, a key in the wrong letter case loses if the right one is set or has a default."
		fault.Fixable = true
		d.Report.AtKey(n, fault)
		d.Folded = append(d.Folded, Fold{n, g.path})
		return f
	}
	if fault.Severity == diag.Warning {
		fault.Message += " is ignored"
	}
	// Fixing onto a key that is there would make a duplicate.
	fault.Fixable = g.certain && g.name != "" && d.stack[len(d.stack)-1].node.Get(g.name) == nil
	if added := d.Report.AtKey(n, fault); g.path != nil && fault.Severity == diag.Warning {
		d.Misses = append(d.Misses, Miss{added, g.path})
	}
	if n.Overrides != nil && !n.Source.JSON {
		d.duplicate(n)
	}
	d.duplicatesIn(n)
	return nil
}

// hideStray hides the value of an unknown key, which may be a secret under a
// misspelt or misplaced name, unless the key clearly means a harmless field.
func (d *Decoder) hideStray(n *tree.Node, g guess) {
	if strings.ContainsAny(tree.Plainly(n.Key), ":= ") {
		d.Report.HideKey(n)
	}
	if t, _ := d.Version.Plan.At(g.path); g.path == nil || t == nil || !n.IsScalar() || t.HoldsSecret() || d.Version.Plan.SecretAt(g.path) {
		d.Report.Hide(n)
	}
}

// guess is what an unknown key was probably meant to be.
type guess struct {
	// name replaces the key. It is empty if the key has to move.
	name    string
	certain bool
	path    tree.Path
	hint    string
}

// guess tries the likeliest mistakes first.
func (d *Decoder) guess(key string, t *plan.Type) guess {
	here := d.path()
	here = here[:len(here)-1]
	rename := func(name string, certain bool, reason string) guess {
		return guess{name, certain, here.Child(tree.Field(name)), reason + suggest.DidYouMean(name)}
	}
	if advice, ok := t.Absent[key]; ok {
		return guess{hint: advice}
	}
	if trimmed := strings.TrimLeftFunc(key, unicode.IsSpace); trimmed != key && !strings.HasPrefix(key, " ") {
		return guess{hint: "the line is indented with non-breaking spaces, which YAML takes as part of the key; retype them as ordinary spaces"}
	}
	if f := sameWord(key, t); f != nil {
		if cause := tree.Oddity(key); cause != "" {
			return rename(f.Name, true, cause+": ")
		}
		return rename(f.Name, true, "")
	}
	if cause := tree.Oddity(key); cause != "" {
		return guess{hint: cause}
	}
	if path, ok := fieldmap.Resolve(t, key); ok && len(path) > 1 {
		return guess{path: here.Child(path...), hint: fmt.Sprintf("dots don't nest: put %s under %s", path[1:], path[:1])}
	}
	for _, find := range []func(string, tree.Path) (guess, bool){d.inOtherVersion, d.atOtherDepth, d.asFlag} {
		if g, ok := find(key, here); ok {
			if len(g.path) == len(here)+1 && g.path.HasPrefix(here) {
				if g.name = g.path[len(here)].Name; g.certain {
					g.hint = "that is the flag's name: " + suggest.DidYouMean(g.name)
				}
			}
			return g
		}
	}
	names := make([]string, len(t.Fields))
	for i, f := range t.Fields {
		if names[i] = f.Name; f.Type.Kind == plan.Struct && strings.EqualFold(f.Type.Go.Name(), key) {
			return rename(f.Name, false, "")
		}
	}
	if name, _ := suggest.Closest(key, names); name != "" {
		return rename(name, false, "")
	}
	if key == "metadata" && len(here) == 0 {
		return guess{hint: "this kind has no metadata"}
	}
	if key == Directive {
		return guess{hint: "only an item of a keyed list can be deleted, and only by a later layer"}
	}
	return guess{}
}

// sameWord finds the one field that the key names in another spelling, or by its name in Go.
func sameWord(key string, t *plan.Type) (found *plan.Field) {
	key = suggest.Squash(key)
	for _, f := range t.Fields {
		if sameLetters(key, f.Name) || sameLetters(key, f.GoName) {
			if found != nil {
				return nil
			}
			found = f
		}
	}
	return found
}

func sameLetters(squashed, name string) bool {
	return strings.EqualFold(squashed, name) || strings.ContainsAny(name, "-_") && squashed == suggest.Squash(name)
}

func (d *Decoder) inOtherVersion(key string, here tree.Path) (guess, bool) {
	for _, other := range d.Version.Kind.Versions {
		parent, ok := d.Version.PathIn(other, here)
		if t, _ := other.Plan.At(parent); other == d.Version || !ok || t.Field(key) == nil {
			continue
		}
		if path, ok := other.PathIn(d.Version, parent.Child(tree.Field(key))); ok {
			return guess{path: path, hint: fmt.Sprintf("that is its name in %s; in %s it is %s", other.GVK.Version, d.Version.GVK.Version, path)}, true
		}
		return guess{hint: fmt.Sprintf("it is a field of %s, and this document is %s", other.GVK.Version, d.Version.GVK.Version)}, true
	}
	return guess{}, false
}

func (d *Decoder) asFlag(key string, _ tree.Path) (guess, bool) {
	if d.FlagField == nil {
		return guess{}, false
	}
	path, ok := d.FlagField(key)
	if path == nil {
		return guess{hint: "that is a flag with no field, so it can only be set on the command line"}, ok
	}
	return guess{certain: true, path: path, hint: fmt.Sprintf("that is the flag's name; the field is %s", path)}, ok
}

// atOtherDepth looks for the key further out, and then further in.
func (d *Decoder) atOtherDepth(key string, here tree.Path) (guess, bool) {
	for depth, f := range slices.Backward(d.stack[:len(here)]) {
		if f.plan.Field(key) != nil && key != "kind" && key != "apiVersion" {
			place := "at the top level"
			if depth > 0 {
				place = "in " + here[:depth].String()
			}
			return guess{path: here[:depth].Child(tree.Field(key)), hint: "it is indented too far: it belongs " + place}, true
		}
	}
	var places []tree.Path
	d.stack[len(here)].plan.Walk(func(path tree.Path, f *plan.Field) {
		if f.Name == key {
			places = append(places, here.Child(path...))
		}
	})
	if len(places) == 0 || len(places) > 3 {
		return guess{}, false
	}
	parents := make([]string, len(places))
	for i, path := range places {
		parents[i] = path[:len(path)-1].String()
	}
	g := guess{hint: "it belongs further in, under " + suggest.Join(parents, "or")}
	if len(places) == 1 {
		g.path = places[0]
	}
	return g, true
}

// NoteDefaults tells, for each key that missed its field, which default
// applies instead. The object is the defaulted one that written was decoded into.
func (d *Decoder) NoteDefaults(written *tree.Node, obj reflect.Value) {
	for _, miss := range d.Misses {
		t, _ := d.Version.Plan.At(miss.Path)
		v := d.Version.Plan.Get(obj, miss.Path)
		if t == nil || !v.IsValid() || v.IsZero() || written.Find(miss.Path) != nil || d.Version.Plan.SecretAt(miss.Path) {
			continue
		}
		if n, err := encode.Value(v, t); err == nil && n.IsScalar() {
			if !strings.HasSuffix(miss.Diagnostic.Hint, "?") {
				miss.Diagnostic.Hint += "."
			}
			miss.Diagnostic.Hint += " As written, the default of " + redact.Shorten(tree.Inline(n)) + " applies."
		}
	}
}
