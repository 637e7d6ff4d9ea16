package decode

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/componentconfig/componentconfig/internal/fieldmap"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/suggest"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// guess is what an unknown key was probably meant to be.
type guess struct {
	// name replaces the key. It is empty if the key has to move.
	name string
	// certain says that nothing else can be meant.
	certain bool
	// path leads to the field that was meant. It is nil if there is none.
	path tree.Path
	hint string
}

// renameTo is the guess that a key means a field of the struct at here.
func renameTo(here tree.Path, name string, certain bool) guess {
	return guess{name: name, certain: certain, path: here.Child(tree.Field(name)), hint: suggest.DidYouMean(name)}
}

// guess explains an unknown key of the struct that is being read. It tries the likeliest mistakes first.
func (d *Decoder) guess(key string, t *plan.Type) guess {
	path := d.path()
	here := path[:len(path)-1]
	if advice, ok := t.Absent[key]; ok {
		return guess{hint: advice}
	}
	if g, ok := otherSpelling(key, t, here); ok {
		return g
	}
	for _, find := range []func(string, tree.Path) (guess, bool){d.inOtherVersion, d.atOtherDepth, d.asFlag} {
		if g, ok := find(key, here); ok {
			return g.asRename(here)
		}
	}
	if name := closestField(key, t); name != "" {
		return renameTo(here, name, false)
	}
	if key == "metadata" && len(here) == 0 {
		return guess{hint: "this kind has no metadata"}
	}
	if key == Directive {
		return guess{hint: "only an item of a keyed list can be deleted, and only by a later layer"}
	}
	return guess{}
}

// asRename gives a guess its name, if the field that it found is in the struct at here.
func (g guess) asRename(here tree.Path) guess {
	if len(g.path) != len(here)+1 || !g.path.HasPrefix(here) {
		return g
	}
	g.name = g.path[len(here)].Name
	if g.certain {
		g.hint = "that is the flag's name: " + suggest.DidYouMean(g.name)
	}
	return g
}

// otherSpelling explains a key that has the right words, and odd characters, letter case or dots.
func otherSpelling(key string, t *plan.Type, here tree.Path) (guess, bool) {
	trimmed := strings.TrimLeftFunc(key, unicode.IsSpace)
	if trimmed != key && !strings.HasPrefix(key, " ") {
		const hint = "the line is indented with non-breaking spaces, which YAML takes as part of the key; " +
			"retype them as ordinary spaces"
		return guess{hint: hint}, true
	}
	oddity := tree.Oddity(key)
	if f := sameWord(key, t); f != nil {
		g := renameTo(here, f.Name, true)
		if oddity != "" {
			g.hint = oddity + ": " + g.hint
		}
		return g, true
	}
	if oddity != "" {
		return guess{hint: oddity}, true
	}
	if !strings.ContainsAny(key, ".[") {
		return guess{}, false
	}
	if path, ok := fieldmap.Resolve(t, key); ok && len(path) > 1 {
		return guess{path: here.Child(path...), hint: fmt.Sprintf("dots don't nest: put %s under %s", path[1:], path[:1])}, true
	}
	return guess{}, false
}

// closestField returns the field whose Go type a key names, or else the one that it is a slip for, or "".
func closestField(key string, t *plan.Type) string {
	const usualFields = 64 // room that stays on the stack
	names := make([]string, 0, usualFields)
	for _, f := range t.Fields {
		if f.Type.Kind == plan.Struct && strings.EqualFold(f.Type.Go.Name(), key) {
			return f.Name
		}
		names = append(names, f.Name)
	}
	name, _ := suggest.Closest(key, names)
	return name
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

// sameLetters reports whether a name is a squashed word, but for letter case and separators.
func sameLetters(squashed, name string) bool {
	if len(name) <= len(squashed) {
		return len(name) == len(squashed) && strings.EqualFold(squashed, name)
	}
	// A longer name has to lose some separators. It is rare for one to have any, so that is looked at first.
	for i := range len(squashed) + 1 {
		if name[i] == '-' || name[i] == '_' {
			return squashed == suggest.Squash(name)
		}
	}
	return false
}

// inOtherVersion looks for the key in the kind's other versions.
func (d *Decoder) inOtherVersion(key string, here tree.Path) (guess, bool) {
	for _, other := range d.Version.Kind.Versions {
		if other == d.Version {
			continue
		}
		parent, ok := d.Version.PathIn(other, here)
		parentType, _ := other.Plan.At(parent)
		if !ok || parentType.Field(key) == nil {
			continue
		}
		theirs, ours := other.GVK.Version, d.Version.GVK.Version
		path, ok := other.PathIn(d.Version, parent.Child(tree.Field(key)))
		if !ok {
			return guess{hint: fmt.Sprintf("it is a field of %s, and this document is %s", theirs, ours)}, true
		}
		return guess{path: path, hint: fmt.Sprintf("that is its name in %s; in %s it is %s", theirs, ours, path)}, true
	}
	return guess{}, false
}

// asFlag looks for the key among the component's flags.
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
	for depth, outer := range slices.Backward(d.stack[:len(here)]) {
		if outer.plan.Field(key) == nil || key == "kind" || key == "apiVersion" {
			continue
		}
		place := "at the top level"
		if depth > 0 {
			place = "in " + here[:depth].String()
		}
		return guess{path: here[:depth].Child(tree.Field(key)), hint: "it is indented too far: it belongs " + place}, true
	}
	return furtherIn(key, d.stack[len(here)].plan, here)
}

// furtherIn looks for the key at any depth within the struct at here.
func furtherIn(key string, t *plan.Type, here tree.Path) (guess, bool) {
	const mostListed = 3
	if t.Within().ByName[strings.ToLower(key)] == nil {
		return guess{}, false
	}
	var places []tree.Path
	t.Walk(func(path tree.Path, f *plan.Field) {
		if f.Name == key {
			places = append(places, here.Child(path...))
		}
	})
	if len(places) == 0 || len(places) > mostListed {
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
