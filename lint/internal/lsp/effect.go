package lsp

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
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
	// guess is the result's stack if no settings declare it, and otherwise nil.
	guess *check.Stack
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
	node := res.Secrets.Tree(holder.Secrets.Tree(doc)).Find(field.Path)
	value := "not set"
	if node != nil && node.Kind != tree.Null {
		value = asCode(tree.Inline(node))
	}
	if node != nil && defiesLock(described.Entry, node.Text) {
		return lockedGate
	}
	origin, _ := res.Origin(path.String())
	// The default of a part of a config is only what is left for lack of the rest.
	if e.Setup.Partial && origin.Position == (diag.Position{}) {
		return ""
	}
	return e.sentence(value, origin)
}

const lockedGate = "**Not in effect:** the gate is locked to its default."

func defiesLock(gate describe.Entry, value string) bool {
	isOn, err := strconv.ParseBool(value)
	return gate.Locked && err == nil && strconv.FormatBool(isOn) != gate.Default
}

// isUnreadable reports whether a value, or one within it, is of the wrong type.
// The config then has a default or a zero that will never be in effect.
func (e effectsIn) isUnreadable(path tree.Path) bool {
	return slices.ContainsFunc(e.Diagnostics, func(d diag.Diagnostic) bool {
		rest, isUnder := strings.CutPrefix(d.Path, path.String())
		return d.Code == diag.WrongType && isUnder && (rest == "" || rest[0] == '[' || rest[0] == '.')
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

func (e effectsIn) ofGate(flag string, gate describe.Entry) string {
	for _, use := range slices.Backward(e.Flags.Get(flag)) {
		value, isSet := gatesIn(use.Value)[gate.Name]
		switch {
		case !isSet:
			continue
		case use.Unknown:
			return ""
		case defiesLock(gate, value):
			return lockedGate
		}
		return e.sentence(asCode(value), component.Origin{Position: use.Position})
	}
	return ""
}

// gatesIn returns the values in a list such as "A=true,kube:B=false", by name. "kube:" is the component that is meant anyway.
func gatesIn(list string) map[string]string {
	values := map[string]string{}
	for item := range strings.SplitSeq(list, ",") {
		name, value, _ := strings.Cut(item, "=")
		values[strings.TrimPrefix(strings.TrimSpace(name), "kube:")] = strings.TrimSpace(value)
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
	if e.guess != nil {
		config, dir := describe.MarkdownCode(e.relative(e.guess.Config)), describe.MarkdownCode(filepath.Base(e.guess.ConfigDir))
		return text + ", if " + config + " is read with the drop-ins in " + dir + "."
	}
	if e.Setup.Partial {
		return text + ", unless a layer that isn't known here says otherwise."
	}
	return text + "."
}

// shortened names a place's file from the folder of the open one. A place with no line names a host, and no file.
func (e effectsIn) shortened(p diag.Position) diag.Position {
	if p.Line > 0 {
		p.File = e.relative(p.File)
	}
	return p
}

func (e effectsIn) relative(name string) string {
	if relative, err := filepath.Rel(filepath.Dir(e.seenFrom), absolute(name)); err == nil {
		return filepath.ToSlash(relative)
	}
	return name
}

// asCode returns a user's value as a code span, cut if it is long.
func asCode(value string) string {
	const longest = 200
	if characters := []rune(value); len(characters) > longest {
		value = string(characters[:longest]) + "…"
	}
	return describe.MarkdownCode(cmp.Or(value, `""`))
}
