package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/textedit"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// This file moves a host's own documents to a later version of its format.

// Conversion says how the documents of a file move to another apiVersion.
type Conversion struct {
	// APIVersion takes the place of each of APIVersions.
	APIVersion  string
	APIVersions []Value
	// Pairs are the maps that become lists of maps with a name and a value.
	Pairs []Value
	// Dropped are the entries that the version has no place for.
	Dropped []Value
	// Risk says what is lost on the way, if anything is.
	Risk string
}

// OfferConversion lets an upgrade try a conversion, if it brings a fault at one of the apiVersions.
// A template, and a text that is embedded in another, are left as they are.
func (d *Document) OfferConversion(c Conversion) {
	s := d.text.search
	if s.step == nil || len(c.APIVersions) == 0 {
		return
	}
	if !d.text.isEmbedded() && !s.isTemplate(d.Name()) {
		s.report.conversions = append(s.report.conversions, c)
	}
}

// convertAll tries the conversions that the hosts offer for the oldest release.
func (f *upgradeFixer) convertAll(ctx context.Context) error {
	before := f.current[0]
	faults := mendable(newFaults(f.step, f.current), f.current)
	for _, c := range before.conversions {
		at := c.APIVersions[0].Position()
		i := slices.IndexFunc(faults, func(d diag.Diagnostic) bool { return d.Position == at })
		text := before.texts[at.File].source.Text
		// A conversion's places are stale once another one has changed its file.
		if i < 0 || text != f.current[0].texts[at.File].source.Text {
			continue
		}
		converted, err := c.applyTo(at.File, text, f.limits)
		if err != nil {
			f.out.Problems = append(f.out.Problems, fmt.Errorf("not moved to %s: %w", c.APIVersion, err))
			continue
		}
		move := remedy{
			what:         "the file moves to " + c.APIVersion,
			edits:        []diag.Edit{f.markAt(at).editTo(converted)},
			risk:         c.Risk,
			isConversion: true,
		}
		if err := f.mend(ctx, []*mending{{fault: faults[i], remedies: []remedy{move}}}); err != nil {
			return err
		}
		if text != f.current[0].texts[at.File].source.Text {
			f.converted = append(f.converted, at.File)
		}
	}
	return nil
}

func (c Conversion) applyTo(name, text string, limits tree.Limits) (string, error) {
	file, err := textedit.Open(name, []byte(text), limits)
	if err != nil {
		return "", err
	}
	original := file.Parsed()
	change := func(values []Value, edit func(doc int, path tree.Path) error) error {
		for _, v := range values {
			doc, path, nodes := lastAt(original, v.node.Start())
			if len(nodes) == 0 || nodes[len(nodes)-1].Key != v.Key() || v.node.Shared {
				return fmt.Errorf("%s: %s is shared through an anchor; change it by hand", v.Position(), v.Key())
			}
			if err := edit(doc, path); err != nil {
				return err
			}
		}
		return nil
	}
	setVersion := func(doc int, path tree.Path) error { return file.Set(doc, path, tree.NewString("", c.APIVersion)) }
	err = cmp.Or(change(c.APIVersions, setVersion), change(c.Pairs, file.ListPairs), change(c.Dropped, file.Remove))
	return string(file.Bytes()), err
}
