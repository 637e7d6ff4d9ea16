package lsp

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/describe"
	"github.com/componentconfig/componentconfig/internal/loaded"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// effectsIn says, in Markdown, which values are in effect in a result and who set them. Secrets are masked.
// Each method returns "" if that isn't known.
type effectsIn struct {
	*check.Result
	// seenFrom is the absolute name of the file from whose folder others are named.
	seenFrom string
}

func (e effectsIn) ofField(res *loaded.Result, described *describe.Field, path tree.Path) string {
	isSection := described.Plan.Item().Kind == plan.Struct || described.Nest() != nil
	if isSection || described.IsHeader() || e.isUnreadable(path) {
		return ""
	}
	field := res.Field(path.String())
	holder := field.Holder
	if !field.Found || holder.Locate(field.Version, field.Path).IsUnknown() {
		return ""
	}
	doc, err := holder.Component.Config.Tree(holder.Config, field.Version)
	if err != nil || hasShiftedItems(field, doc) {
		return ""
	}
	value := "not set"
	if node := res.Secrets.Tree(holder.Secrets.Tree(doc)).Find(field.Path); node != nil && node.Kind != tree.Null {
		value = asCode(tree.Inline(node))
	}
	origin, _ := res.Origin(path.String())
	return e.sentence(value, origin)
}

// isUnreadable reports whether a value is of the wrong type. The config then has a default that will never be in effect.
func (e effectsIn) isUnreadable(path tree.Path) bool {
	return slices.ContainsFunc(e.Diagnostics, func(d diag.Diagnostic) bool {
		return d.Code == diag.WrongType && d.Path == path.String()
	})
}

// hasShiftedItems reports whether defaults have changed the length of a list on the way
// to a field. An index in the file may then name another item in the config.
func hasShiftedItems(field loaded.Field, doc *tree.Node) bool {
	for i, step := range field.Path {
		if step.Kind != tree.IndexStep {
			continue
		}
		written := field.Holder.InFiles(field.Version, field.Path[:i])
		if len(written.Node.Items()) != len(doc.Find(field.Path[:i]).Items()) {
			return true
		}
	}
	return false
}

func (e effectsIn) ofFlag(kind *describe.Kind, flag describe.Entry) string {
	isIgnored := func(use check.Flag) bool { return use.Name == flag.Name && use.Ignored }
	if slices.ContainsFunc(e.Flags.All, isIgnored) {
		return "**Not in effect:** the component has a config file, and so ignores this flag."
	}
	uses := e.Flags.Get(flag.Name)
	if len(uses) == 0 {
		return "" // a later patch has removed it
	}
	var values []string
	for _, use := range uses {
		if use.Unknown {
			return ""
		}
		values = append(values, use.Value)
	}
	value := strings.Join(values, ",")
	if holdsSecret(kind, flag, value) {
		value = redact.Mask
	}
	if res := loaded.Of(e.Result); res != nil {
		value = res.Secrets.Unshare(value)
	}
	return e.sentence(asCode(value), component.Origin{Position: uses[len(uses)-1].Position})
}

func holdsSecret(kind *describe.Kind, flag describe.Entry, value string) bool {
	argument := "--" + flag.Name + "=" + value
	if redact.Word(argument) != argument || redact.Text(argument) != argument {
		return true
	}
	if flag.Sets == "" || kind.Component == nil {
		return false
	}
	field, err := kind.Root(nil).Resolve(flag.Sets)
	return err != nil || field.Version().Plan.SecretAt(field.Path)
}

func (e effectsIn) ofGate(flag, gate string) string {
	for _, use := range slices.Backward(e.Flags.Get(flag)) {
		value, isSet := gatesIn(use.Value)[gate]
		if isSet && use.Unknown {
			return ""
		}
		if isSet {
			return e.sentence(asCode(value), component.Origin{Position: use.Position})
		}
	}
	return ""
}

// gatesIn returns the values in a list such as "A=true,B=false", by name.
func gatesIn(list string) map[string]string {
	values := map[string]string{}
	for item := range strings.SplitSeq(list, ",") {
		name, value, _ := strings.Cut(item, "=")
		values[strings.TrimSpace(name)] = strings.TrimSpace(value)
	}
	return values
}

// sentence takes a value that is Markdown already.
func (e effectsIn) sentence(value string, origin component.Origin) string {
	origin.Position = e.shortened(origin.Position)
	origin.Overrode = slices.Clone(origin.Overrode)
	for i, loser := range origin.Overrode {
		origin.Overrode[i] = e.shortened(loser)
	}
	text := "**In effect:** " + value + ", from " + describe.MarkdownCode(origin.String())
	if e.Setup.Partial {
		return text + ", unless a layer that isn't known here says otherwise."
	}
	return text + "."
}

// shortened names a place's file from the folder of the open one. A place with no line names a host, and no file.
func (e effectsIn) shortened(p diag.Position) diag.Position {
	if p.Line == 0 {
		return p
	}
	if relative, err := filepath.Rel(filepath.Dir(e.seenFrom), absolute(p.File)); err == nil {
		p.File = filepath.ToSlash(relative)
	}
	return p
}

// asCode returns a user's value as a code span, cut if it is long.
func asCode(value string) string {
	const longest = 200
	if characters := []rune(value); len(characters) > longest {
		value = string(characters[:longest]) + "…"
	}
	return describe.MarkdownCode(cmp.Or(value, `""`))
}
