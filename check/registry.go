package check

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/header"
	"github.com/componentconfig/componentconfig/internal/suggest"
	"github.com/componentconfig/componentconfig/internal/tree"
	"github.com/componentconfig/componentconfig/loader"
)

// registry holds a suite's kinds, and the parts of its containers.
type registry struct {
	kinds     []*knownKind
	unchecked []schema.GroupKind
	// programs are the kinds that are only flags. No document is one, so they are known by name alone.
	programs []*knownKind
	// words are what a glance looks for. A file that has none of them has no config of these kinds.
	words []string
}

// knownKind is a kind whose GroupKind is filled in. Its spec for a release is built when it is first needed.
type knownKind struct {
	Kind
	compiled specsByRelease
	// onWindows is nil unless the kind differs there.
	onWindows specsByRelease
	// releases are the suite's, and descriptions holds a *describe.Kind by variant.
	releases     []string
	descriptions sync.Map
}

type specsByRelease map[string]func() (*loader.Compiled, error)

// newRegistry builds the specs that don't declare their kind, since only they can name it.
func newRegistry(suite Suite, limits tree.Limits) (*registry, error) {
	releases := suite.Releases
	if len(releases) == 0 {
		releases = []string{""}
	}
	r := &registry{unchecked: suite.Unchecked}
	for _, kind := range suite.Kinds {
		known := newKnownKind(kind, releases, limits)
		if !kind.HasConfig() {
			r.programs = append(r.programs, known)
			continue
		}
		r.kinds = append(r.kinds, known)
		if !kind.GroupKind.Empty() {
			continue
		}
		compiled, err := known.compiled[releases[len(releases)-1]]()
		if err != nil {
			return nil, err
		}
		known.GroupKind = component.Of(compiled).Kind().GroupKind
		for _, member := range compiled.Members() {
			part := KindOf(member)
			part.GroupKind = component.Of(member).Kind().GroupKind
			part.Example = kind.Example
			component.Of(member).Catalog.Override(limits)
			r.kinds = append(r.kinds, newKnownKind(part, releases, tree.Limits{}))
		}
	}
	r.words = wordsOf(r.kinds)
	return r, nil
}

func newKnownKind(kind Kind, releases []string, limits tree.Limits) *knownKind {
	known := &knownKind{Kind: kind, releases: releases, compiled: compileLazily(kind.specIn, releases, limits)}
	if kind.Windows != nil {
		known.onWindows = compileLazily(kind.Windows.Spec, releases, limits)
	}
	return known
}

func compileLazily(specIn func(release string) loader.AnySpec, releases []string, limits tree.Limits) specsByRelease {
	specs := make(specsByRelease, len(releases))
	for _, release := range releases {
		specs[release] = sync.OnceValues(func() (*loader.Compiled, error) {
			compiled, err := specIn(release).Compile()
			if err == nil && limits != (tree.Limits{}) {
				component.Of(compiled).Catalog.Override(limits)
			}
			return compiled, err
		})
	}
	return specs
}

// component returns the kind in one of the suite's releases. The error is a mistake in its spec.
func (k *knownKind) component(release string) (*component.Component, error) {
	compiled, err := k.compiled[release]()
	if err != nil {
		return nil, err
	}
	return component.Of(compiled), nil
}

// label returns the shortest name that choose takes for the kind.
func (k *knownKind) label() string {
	if k.Name != "" {
		return k.Name
	}
	return k.GroupKind.Group + "/" + k.GroupKind.Kind
}

// exact returns a kind by its group and name, or nil.
func (r *registry) exact(groupKind schema.GroupKind) *knownKind {
	for _, kind := range r.kinds {
		if kind.GroupKind == groupKind {
			return kind
		}
	}
	return nil
}

// where returns the kinds that match. Examples count only if nothing else does.
func (r *registry) where(matches func(*knownKind) bool) []*knownKind {
	var stock, examples []*knownKind
	for _, kind := range r.kinds {
		switch {
		case !matches(kind):
		case kind.Example:
			examples = append(examples, kind)
		default:
			stock = append(stock, kind)
		}
	}
	if stock == nil {
		return examples
	}
	return stock
}

func (r *registry) all() []*knownKind { return r.where(func(*knownKind) bool { return true }) }

// meant returns the kinds that a header which is none of them was probably meant for.
func (r *registry) meant(h header.Header) []*knownKind {
	if slices.Contains(r.unchecked, h.GroupKind()) {
		return nil
	}
	group := writtenGroup(h)
	inGroup := r.where(func(k *knownKind) bool { return group != "" && k.GroupKind.Group == group })
	hasName := func(k *knownKind) bool { return strings.EqualFold(k.GroupKind.Kind, h.Kind) }
	if inGroup != nil {
		// A kind may be under the name of a neighbouring group, as with apiserver.k8s.io and apiserver.config.k8s.io.
		named := r.where(func(k *knownKind) bool { return hasName(k) && !k.Example })
		if len(named) == 1 && !slices.Contains(inGroup, named[0]) && isNeighbour(group, named[0].GroupKind.Group) {
			return named
		}
		return inGroup
	}
	misspelt := r.where(func(k *knownKind) bool { return hasName(k) && isSlipFor(group, k.GroupKind.Group) })
	if misspelt != nil {
		return misspelt
	}
	// Real projects have kinds that are named as the examples are.
	return r.where(func(k *knownKind) bool { return hasName(k) && !k.Example && mayMeanGroup(group, k.GroupKind) })
}

// writtenGroup returns a header's group, also if its apiVersion has no version, or a slash too many.
func writtenGroup(h header.Header) string {
	hasOnlyGroup := h.Group == "" && strings.Contains(h.Version, ".")
	if h.APIVersionNode != nil && (hasOnlyGroup || h.Malformed != nil) {
		group, _, _ := strings.Cut(h.APIVersionNode.Text, "/")
		return group
	}
	return h.Group
}

func isSlipFor(written, group string) bool {
	closest, _ := suggest.Closest(written, []string{group})
	return closest != ""
}

// mayMeanGroup reports whether a document with the name of one of our kinds, and another group, is
// still meant as ours. Other projects have a Policy, and a few a TracingConfiguration, under groups of their own.
func mayMeanGroup(written string, ours schema.GroupKind) bool {
	firstWord, _, _ := strings.Cut(ours.Group, ".")
	if written == firstWord {
		return true
	}
	isNobodys := !strings.Contains(written, ".") || strings.HasSuffix(written, ".k8s.io")
	return isDistinctive(ours.Kind) && (isNobodys || strings.HasPrefix(written, firstWord+"."))
}

// isDistinctive reports whether a kind's name has several words.
func isDistinctive(kind string) bool { return strings.LastIndexFunc(kind, unicode.IsUpper) > 0 }

// mentionedIn returns the kinds that a text names, for when it doesn't parse.
func (r *registry) mentionedIn(text string) []*knownKind {
	text = withoutNULs(text)
	var mentioned []*knownKind
	for _, kind := range r.kinds {
		if mentions(text, kind.GroupKind) {
			mentioned = append(mentioned, kind)
		}
	}
	return mentioned
}

// withoutNULs brings out the words of a text that is in UTF-16, and has no byte order mark to say so.
func withoutNULs(text string) string { return strings.ReplaceAll(text, "\x00", "") }

func mentions(text string, groupKind schema.GroupKind) bool {
	name := groupKind.Kind
	if !strings.Contains(text, name) {
		return false
	}
	if groupKind.Group != "" && strings.Contains(text, groupKind.Group+"/") {
		return true
	}
	forms := []string{"kind: " + name, "kind:" + name, `"` + name + `"`}
	return isDistinctive(name) && slices.ContainsFunc(forms, func(form string) bool { return strings.Contains(text, form) })
}

// choice is a kind as someone named it. The version is empty unless that was named too.
type choice struct {
	*knownKind
	version string
}

// choose reads a short name, "GROUP/VERSION/Kind", "GROUP/Kind", or a kind's name where only one has it.
func (r *registry) choose(name string) (choice, error) {
	for _, program := range r.programs {
		if program.Name == name {
			return choice{knownKind: program}, nil
		}
	}
	parts := strings.Split(name, "/")
	kinds := r.where(func(k *knownKind) bool { return k.Name != "" && k.Name == name })
	if kinds == nil {
		kinds = r.where(func(k *knownKind) bool { return answersTo(k.GroupKind, parts) })
	}
	if len(kinds) != 1 {
		return choice{}, r.noSuchKind(name, kinds)
	}
	if len(parts) == 3 {
		return choice{knownKind: kinds[0], version: parts[1]}, nil
	}
	return choice{knownKind: kinds[0]}, nil
}

// answersTo reports whether a kind is named by the parts of "GROUP/VERSION/Kind".
// Alone, its name may lack "Kube" before it and "Configuration" after it.
func answersTo(groupKind schema.GroupKind, parts []string) bool {
	name := parts[len(parts)-1]
	if len(parts) > 1 {
		return groupKind.Group == parts[0] && strings.EqualFold(groupKind.Kind, name)
	}
	stem := suggest.Squash(strings.TrimSuffix(groupKind.Kind, "Configuration"))
	return strings.EqualFold(groupKind.Kind, name) || stem == suggest.Squash(name) || stem == "kube"+suggest.Squash(name)
}

func (r *registry) noSuchKind(name string, candidates []*knownKind) error {
	problem := "is ambiguous"
	if len(candidates) == 0 {
		problem = "is no known kind"
		candidates = append(r.all(), r.programs...)
	}
	return fmt.Errorf("%q %s; write GROUP/VERSION/Kind, or one of %s", name, problem, labels(candidates))
}

// labels lists kinds as alternatives.
func labels(kinds []*knownKind) string {
	var names []string
	for _, kind := range kinds {
		if !slices.Contains(names, kind.label()) {
			names = append(names, kind.label())
		}
	}
	return suggest.Join(names, "or")
}

// versionIn returns the version that was named, or else the kind's newest.
func (c choice) versionIn(compiled *component.Component) (*catalog.Version, error) {
	if c.version == "" {
		return compiled.Kind().Versions[0], nil
	}
	return compiled.Kind().Named(c.version)
}

// isNeighbour reports whether two groups differ only in that one has ".config" in its name.
func isNeighbour(a, b string) bool {
	return strings.Replace(a, ".config.", ".", 1) == strings.Replace(b, ".config.", ".", 1)
}
