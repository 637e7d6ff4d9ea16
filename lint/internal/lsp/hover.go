package lsp

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/internal/describe"
	"github.com/componentconfig/componentconfig/internal/loaded"
	"github.com/componentconfig/componentconfig/internal/redact"
)

// subject is what the cursor is on.
type subject struct {
	title string
	entry describe.Entry
	// effect is Markdown that gives the value in effect. It is empty if that isn't known.
	effect string
}

func (s *server) hover(ctx context.Context, params positionParams) (*hover, error) {
	doc, isOpen, err := s.documentOf(params.documentParams)
	if !isOpen {
		return nil, err
	}
	text := s.textOf(doc)
	offset := text.offsetOf(params.Position)
	start, end := text.wordAround(offset)
	if offset == end && start < end {
		offset-- // the cursor is just after the word
	}
	spots, _ := s.trials.SpotsAt(ctx, text.placeOf(doc.name, offset)) // the check for diagnostics reports an error

	// A file may be in several stacks, and have another effect in each.
	var first *subject
	var effects []string
	for _, spot := range spots {
		for _, in := range s.effectsOf(ctx, doc, spot.Result) {
			spot.Result = in.Result
			found := subjectOf(spot, text.content[start:end], in)
			first = cmp.Or(first, found)
			if found != nil && found.title == first.title && !slices.Contains(effects, found.effect) {
				effects = append(effects, found.effect)
			}
		}
	}
	if first == nil {
		return nil, nil
	}
	blocks := slices.Concat([]string{describe.MarkdownCode(first.title), first.entry.Markdown()}, effects)
	blocks = slices.DeleteFunc(blocks, func(block string) bool { return block == "" })
	return &hover{Contents: markdown(strings.Join(blocks, "\n\n")), Range: text.spanOf(start, end)}, nil
}

// effectsOf returns the results that say what is in effect. For a file that
// was checked alone, those are the ones of the stacks that its neighbours suggest.
func (s *server) effectsOf(ctx context.Context, doc document, res *check.Result) []effectsIn {
	const mostGuesses = 4
	isDocument := func(layer check.Layer) bool { return absolute(layer.Value.Position().File) == doc.name }
	stacks := s.trials.LikelyStacks(res)
	var effects []effectsIn
	for _, stack := range stacks[:min(len(stacks), mostGuesses)] {
		report, err := s.trials.CheckStack(ctx, stack)
		if err != nil || len(report.Results) == 0 {
			continue
		}
		// A drop-in that has never been saved is no part of its stack yet.
		if whole := report.Results[0]; whole.Config != nil && slices.ContainsFunc(whole.Setup.Layers, isDocument) {
			effects = append(effects, effectsIn{Result: whole, seenFrom: doc.name, guess: &stack})
		}
	}
	if effects == nil {
		return []effectsIn{{Result: res, seenFrom: doc.name}}
	}
	return effects
}

// subjectOf returns nil if nothing is known of a spot. The word is the one under the cursor.
func subjectOf(spot check.Spot, word string, effects effectsIn) *subject {
	if len(spot.Values) > 0 {
		return fieldSubject(spot, effects)
	}
	kind := describe.Of(spot.Result.Target)
	if spot.Flag == nil || kind == nil {
		return nil
	}
	name := spot.Flag.Name
	if gate, isGate := kind.Gate(word); isGate && kind.IsGatesFlag(name) {
		return &subject{title: gate.Name, entry: gate, effect: effects.ofGate(name, gate)}
	}
	flag, isFlag := kind.Flag(name)
	if !isFlag {
		return nil
	}
	return &subject{title: "--" + name, entry: flag, effect: effects.ofFlag(kind, flag)}
}

func fieldSubject(spot check.Spot, effects effectsIn) *subject {
	field, path := fieldAt(spot.Result, spot.Values)
	if field == nil {
		return nil
	}
	if len(path) == 0 {
		// This is the host's key under which the whole config stands.
		return &subject{title: field.Version().GVK.Kind, entry: field.Entry}
	}
	// An alias can make a secret the key of a map, and only a config that has been loaded knows.
	title := path.String()
	res := loaded.Of(spot.Result)
	if res == nil || redact.Word(res.Secrets.Unshare(title)) != title {
		return &subject{title: path.Fields().String(), entry: field.Entry}
	}
	return &subject{title: title, entry: field.Entry, effect: effects.ofField(res, field, path)}
}
