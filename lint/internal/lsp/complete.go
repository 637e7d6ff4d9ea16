package lsp

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/describe"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

func (s *server) complete(ctx context.Context, params positionParams) ([]completionItem, error) {
	none := []completionItem{}
	doc, isOpen, err := s.documentOf(params.documentParams)
	if !isOpen {
		return none, err
	}
	text := s.textOf(doc)
	for _, p := range probesAt(text, text.offsetOf(params.Position)) {
		if choices := s.headerChoices(ctx, doc, p); len(choices) > 0 {
			return completer{probe: p, text: text}.valueItems(choices, true), nil
		}
		for _, spot := range s.spotsOfMarker(ctx, doc, p) {
			c := completer{probe: p, Spot: spot, text: text}
			if items, isUnderstood := c.items(); isUnderstood {
				return append(none, items...), nil
			}
		}
	}
	return none, nil
}

func (s *server) spotsOfMarker(ctx context.Context, doc document, p probe) []check.Spot {
	marked, offset := p.in(doc.content, marker)
	defer s.try(doc, marked)()
	// The check for diagnostics reports an error.
	spots, _ := s.trials.SpotsAt(ctx, newText(marked, s.encoding).placeOf(doc.name, offset))
	return spots
}

// headerChoices leaves the value empty, since a marker there would hide whose document it is.
func (s *server) headerChoices(ctx context.Context, doc document, p probe) []string {
	if !p.isHeader {
		return nil
	}
	emptied, offset := p.in(doc.content, "")
	defer s.try(doc, emptied)()
	// The check for diagnostics reports an error.
	choices, _ := s.trials.HeaderChoicesAt(ctx, newText(emptied, s.encoding).placeOf(doc.name, offset))
	return choices
}

// completer lists what can stand where the marker of a probe has landed.
type completer struct {
	probe
	check.Spot
	text *text
}

// items reports false if the marker has landed where nothing of its shape belongs. Another probe may do better.
func (c completer) items() (items []completionItem, isUnderstood bool) {
	if len(c.Values) == 0 {
		return c.onCommandLine(describe.Of(c.Result.Target))
	}
	last := c.Values[len(c.Values)-1]
	switch {
	case c.OnKey && last.Key() == marker && len(c.Values) > 1:
		return c.keys(c.Values[:len(c.Values)-1])
	case !c.OnKey && last.Text() == marker:
		return c.values()
	}
	return nil, false
}

// keys lists those that the last of some values lacks.
func (c completer) keys(values []check.Value) ([]completionItem, bool) {
	section, _ := fieldAt(c.Result, values)
	if section == nil || section.Plan.Kind != plan.Struct && section.Plan.Kind != plan.Map {
		return nil, false
	}
	// A host may have merged in its own values, and those of other patches.
	parent := values[len(values)-1]
	isWritten := func(key string) bool {
		entry := parent.Get(key)
		return entry.Key() == key && !entry.IsGiven() && entry.Position().File == parent.Get(marker).Position().File
	}
	isMissingHeader := func(d diag.Diagnostic) bool { return d.Code == diag.MissingHeader }
	wantsHeader := isWritten("apiVersion") || isWritten("kind") || slices.ContainsFunc(c.Result.Diagnostics, isMissingHeader)

	var items []completionItem
	for _, field := range section.Keys() {
		if isWritten(field.Name) || field.Locked || field.IsHeader() && !wantsHeader {
			continue
		}
		items = append(items, c.nameItem(field.Entry, field.Name, c.colonOf(field)))
	}
	return items, true
}

// colonOf returns what the line lacks after a key. The items of a map or a list will start on the next line.
func (c completer) colonOf(field *describe.Field) string {
	switch {
	case !c.needsColon:
		return ""
	case hasItems(field):
		return ":"
	}
	return ": "
}

func hasItems(field *describe.Field) bool {
	return field.Plan.Kind == plan.Struct || field.Plan.Elem != nil
}

func (c completer) values() ([]completionItem, bool) {
	field, _ := fieldAt(c.Result, c.Values)
	if field == nil || hasItems(field) {
		return nil, false
	}
	var listed []string
	if parent := c.Values[max(len(c.Values)-2, 0)]; parent.IsList() {
		for _, item := range parent.Items() {
			listed = append(listed, item.Text())
		}
	}
	return c.valueItems(without(field.Choices(), listed), field.Plan.Kind == plan.String), true
}

func without(choices, taken []string) []string {
	return slices.DeleteFunc(slices.Clone(choices), func(choice string) bool { return slices.Contains(taken, choice) })
}

func (c completer) onCommandLine(kind *describe.Kind) ([]completionItem, bool) {
	if kind == nil {
		return nil, false
	}
	if c.Flag == nil {
		name, _, _ := strings.Cut(strings.TrimLeft(c.Word, "-"), "=")
		if name != marker {
			return nil, false
		}
		return c.flags(kind), true
	}
	if !kind.IsGatesFlag(c.Flag.Name) {
		flag, _ := kind.Flag(c.Flag.Name)
		return c.flagValues(flag)
	}
	for name, value := range gatesIn(c.Flag.Value) {
		if name == marker {
			return c.gates(kind), true
		}
		if value == marker {
			gate, _ := kind.Gate(name)
			return c.valueItems(gate.Choices(), false), true
		}
	}
	return nil, false
}

// flagValues lists the values of a flag, or the items that its list lacks.
func (c completer) flagValues(flag describe.Entry) ([]completionItem, bool) {
	listed := []string{c.Flag.Value}
	if flag.IsList() {
		listed = strings.Split(c.Flag.Value, ",")
	}
	choices := flag.Choices()
	// Where "*" turns all on, a dash before a name turns that one off.
	if slices.Contains(listed, "-"+marker) && slices.Contains(choices, "*") {
		choices = without(choices, []string{"*"})
		for i, name := range choices {
			choices[i] = "-" + name
		}
	} else if !slices.Contains(listed, marker) {
		return nil, false
	}
	// Hosts want a string, where a flag's value has a key of its own.
	needsQuotes := c.followsKey && len(listed) == 1
	return c.valueItems(without(choices, listed), needsQuotes), true
}

// takenFlags returns the names of those that the user has written, and has no reason to write again.
func (c completer) takenFlags() map[string]bool {
	var specs map[string]check.FlagSpec
	if target := c.Result.Target; target.Kind.CommandLine != nil {
		specs = target.Kind.CommandLine(target.Release).Flags
	}
	taken := map[string]bool{}
	for _, word := range c.Result.Setup.Flags {
		name, _, _ := strings.Cut(strings.TrimLeft(word.Text, "-"), "=")
		isKey := word.At.Key() == name
		if !word.At.IsGiven() && (isKey || !specs[name].Adds) {
			taken[name] = true
		}
	}
	return taken
}

// flags lists them in the form that the host has them in.
func (c completer) flags(kind *describe.Kind) []completionItem {
	taken := c.takenFlags()
	dashes := "--"
	if hostAddsDashes := strings.HasPrefix(c.Word, "--") && c.dashes == ""; hostAddsDashes {
		dashes = ""
	}

	var items []completionItem
	for _, flag := range kind.Flags() {
		if taken[flag.Name] {
			continue
		}
		suffix := c.beforeValue()
		if suffix == "=" && flag.IsSwitch() {
			suffix = "" // the flag alone turns it on
		}
		items = append(items, c.nameItem(flag, dashes+flag.Name, suffix))
	}
	return items
}

// gates lists those that can be changed, and that the command line doesn't set.
func (c completer) gates(kind *describe.Kind) []completionItem {
	set := map[string]string{}
	for _, use := range c.Result.Flags.Get(c.Flag.Name) {
		maps.Copy(set, gatesIn(use.Value))
	}
	var items []completionItem
	for _, gate := range kind.Gates() {
		if _, isSet := set[gate.Name]; !isSet && !gate.Locked {
			items = append(items, c.nameItem(gate, gate.Name, c.beforeValue()))
		}
	}
	return items
}

// beforeValue returns what the line lacks between the name of a flag or a gate and its value.
func (c completer) beforeValue() string {
	hasOwnKey := c.followsKey && strings.Contains(c.Word, marker+"=") // as in "name: max-pods"
	switch {
	case c.needsColon:
		return ": "
	case c.hasSeparator || hasOwnKey:
		return ""
	}
	return "="
}

// nameItem returns that of a key, a flag or a gate. The suffix leads on to its value.
func (c completer) nameItem(entry describe.Entry, name, suffix string) completionItem {
	written := c.opening + name + c.closing + suffix
	if !c.needsColon {
		written = c.opening + name + suffix + c.closing
	}
	item := c.item(name, written)
	item.Kind = itemProperty
	item.Detail = diag.Printable(entry.Type)
	item.Documentation = markdown(entry.Timeless().Markdown())
	if entry.Deprecated != "" {
		item.Deprecated = true
		item.Tags = []int{itemTagDeprecated}
	}
	return item
}

// valueItems puts a text in quotes where it would otherwise be read as something else.
func (c completer) valueItems(choices []string, areTexts bool) []completionItem {
	var items []completionItem
	for _, choice := range choices {
		written := choice
		switch {
		case c.opening != "" && (areTexts || c.Flag != nil):
			written = strconv.Quote(choice)
		case c.opening != "":
			// JSON needed quotes around the marker, and has none around true or false.
		case c.isQuoted:
			written += c.closing
		case areTexts:
			written = tree.QuoteYAML(choice)
		}
		items = append(items, c.item(cmp.Or(choice, `""`), written))
	}
	return items
}

func (c completer) item(name, written string) completionItem {
	return completionItem{
		Label:      diag.Printable(name),
		Kind:       itemValue,
		FilterText: name,
		TextEdit:   textEdit{Range: c.text.spanOf(c.from, c.to), NewText: written},
	}
}
