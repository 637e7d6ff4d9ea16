package check

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/lazy"
	"github.com/componentconfig/componentconfig/internal/loaded"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// This file proposes changes for an upgrade's faults. None is trusted before it has been tried.

// remedy is a change that may mend a fault.
type remedy struct {
	// what describes it for people.
	what  string
	edits []diag.Edit
	// gate or flag is the name of what it takes out, if it does.
	gate, flag string
	// risk is a harm that trying it wouldn't show.
	risk string
	// isConversion says that a host has offered it. See [Conversion].
	isConversion bool
	// mayQuote says that its edits may repeat a part of the file, which could be a secret.
	mayQuote bool
}

// isLike reports whether two remedies do the same, each at its own place.
func (r remedy) isLike(other remedy) bool { return r.what == other.what && r.risk == other.risk }

// touches reports whether the remedy is meant to change a flag.
func (r remedy) touches(flag Flag) bool {
	return flag.Name == r.flag || r.gate != "" && flag.Name == gatesFlag
}

// empties reports whether a setup has nothing but what the remedy takes out.
func (r remedy) empties(res *Result) bool {
	hasOther := slices.ContainsFunc(res.Flags.All, func(flag Flag) bool {
		return !flag.use.IsGiven() && (!r.touches(flag) || r.gate != "" && strings.Contains(flag.Value, ","))
	})
	// A host writes a file of its own only for a component of which the user has written something.
	hasUsersFile := slices.ContainsFunc(res.Setup.Layers, func(layer Layer) bool { return !layer.Value.IsGiven() })
	hasIt := len(res.Flags.Get(r.flag)) > 0 || r.gate != "" && res.mentionsGate(r.gate)
	return hasIt && !hasOther && !hasUsersFile
}

// mentionsGate reports whether a setup's flags or files set a gate.
func (r *Result) mentionsGate(name string) bool {
	isInFlag := slices.ContainsFunc(r.Flags.All, func(flag Flag) bool {
		return flag.Name == gatesFlag && strings.Contains(flag.Value, name)
	})
	return isInFlag || r.Config != nil && loaded.Of(r).Written.Get(gatesField).Get(name) != nil
}

// remediesFor returns the changes that are worth trying for a fault, the best first.
func (f *upgradeFixer) remediesFor(fault diag.Diagnostic) []remedy {
	if f.current[0].texts[fault.Position.File].source == nil {
		return nil // an earlier fix has taken out the flag that named the file
	}
	if hasEdits(fault) {
		return []remedy{{what: "it is rewritten as " + fault.Suggestion, edits: fault.Edits}}
	}
	at := f.markAt(fault.Position)
	switch fault.Code {
	case diag.FeatureGate:
		return f.withoutGate(at)
	case diag.UnknownFlag:
		return f.withoutFlag(at)
	case diag.UnknownField:
		return f.withoutField(at, fault)
	case diag.UnknownVersion:
		return f.inOtherVersions(at)
	case diag.Deprecated:
		return slices.Concat(f.withoutFlag(at), f.inOtherVersions(at))
	default:
		return nil
	}
}

func (f *upgradeFixer) markAt(position diag.Position) mark {
	source := f.current[0].texts[position.File].source
	offset := source.Offset(tree.Point{Line: int32(position.Line), Column: int32(position.Column)})
	return mark{source: source, offset: offset, limits: f.limits}
}

// each returns the remedy once for each of some edits that take something out.
func (r remedy) each(edits []diag.Edit) []remedy {
	var remedies []remedy
	for _, edit := range edits {
		r.edits = []diag.Edit{edit}
		r.mayQuote = strings.Trim(edit.Text, " \t\r\n{}[]") != ""
		remedies = append(remedies, r)
	}
	return remedies
}

// gateItem matches a gate in a flag's value.
var gateItem = lazy.Regexp(`^\w+=\w+`)

func (f *upgradeFixer) withoutGate(at mark) []remedy {
	name := at.name()
	results := f.current[0].Results
	if name == "" || !slices.ContainsFunc(results, func(res *Result) bool { return res.mentionsGate(name) }) {
		return nil
	}
	item := gateItem().FindString(at.rest())
	edits := at.cutItem(item)
	for _, flag := range f.flagsUpTo(at) {
		isOnlyItem := item != "" && flag.Name == gatesFlag && strings.TrimPrefix(flag.Value, "kube:") == item
		if isOnlyItem && f.isValueAt(flag, at) {
			edits = append(edits, f.markAt(flag.Position).cutFlag(flag)...)
		}
	}
	edits = append(edits, at.cutEntry(name)...)
	return remedy{what: "the feature gate " + redact.Shorten(name) + " is removed", gate: name}.each(edits)
}

// flagsUpTo yields the flags that are written in a mark's document, up to its line, each with its result.
func (f *upgradeFixer) flagsUpTo(at mark) iter.Seq2[*Result, Flag] {
	start, _ := at.document()
	firstLine, lastLine := int(at.source.PointAt(start).Line), int(at.source.PointAt(at.offset).Line)
	return func(yield func(*Result, Flag) bool) {
		for _, res := range f.current[0].Results {
			for _, flag := range res.Flags.All {
				place := flag.Position
				isThere := firstLine <= place.Line && place.Line <= lastLine && place.File == at.source.Name
				if isThere && !flag.use.IsGiven() && !yield(res, flag) {
					return
				}
			}
		}
	}
}

// isValueAt reports whether a mark is in the value of a flag that has a single item.
func (f *upgradeFixer) isValueAt(flag Flag, at mark) bool {
	from := f.markAt(flag.Position).offset
	return from < at.offset && !strings.Contains(at.source.Text[from:at.offset], at.name())
}

func (f *upgradeFixer) withoutFlag(at mark) []remedy {
	var removal remedy
	var edits []diag.Edit
	// A host may give one flag to several components.
	for res, flag := range f.flagsUpTo(at) {
		if !f.isNameAt(flag, at) {
			continue
		}
		removal.what = "--" + flag.Name + " is removed"
		removal.flag = flag.Name
		edits = at.cutFlag(flag)
		isIdle := res.Target.Kind.IsIdle
		withAnyValue := Flag{Name: flag.Name, Unknown: true}
		switch {
		case flag.Ignored:
		case isIdle == nil || !isIdle(f.step[0], flag):
			removal.risk = "the flag may have an effect in " + f.step[0]
		case res.Setup.IsPatch && !isIdle(f.step[0], withAnyValue):
			// A patch's flag may replace that of another patch, whose value is not known.
			removal.risk = cmp.Or(removal.risk, dependsOnOthers)
		}
	}
	return removal.each(edits)
}

// isNameAt reports whether a mark is on a flag's name. Several flags may have the position of the one string that holds them.
func (f *upgradeFixer) isNameAt(flag Flag, at mark) bool {
	return at.name() == strings.TrimLeft(flag.use.Written, "-") && f.markAt(flag.Position).offset <= at.offset
}

func (f *upgradeFixer) withoutField(at mark, fault diag.Diagnostic) []remedy {
	if fault.Suggestion != "" {
		return nil // a misspelt key is to be mended, not lost
	}
	removal := remedy{what: fault.Path + " is removed", risk: "the field may have an effect in " + f.step[0]}
	for _, res := range f.current[0].Results {
		for _, d := range res.Diagnostics {
			if d.Code == diag.UnknownField && d.Position == fault.Position {
				removal.risk = ""
			}
		}
	}
	return removal.each(at.cutEntry(at.name()))
}

// inOtherVersions proposes each other version of the oldest release for an apiVersion, the newest first.
func (f *upgradeFixer) inOtherVersions(at mark) []remedy {
	line, _, _ := strings.Cut(at.rest(), "\n")
	for _, res := range f.current[0].Results {
		if res.Config == nil || !res.Target.Kind.HasConfig() {
			continue
		}
		written := loaded.Of(res).Version
		index := strings.Index(line, written.APIVersion())
		if index < 0 {
			continue
		}
		from := at.offset + index
		var remedies []remedy
		for _, version := range written.Kind.Versions {
			if version != written {
				edit := at.edit(from, from+len(written.APIVersion()), version.APIVersion())
				remedies = append(remedies, remedy{what: "apiVersion becomes " + version.APIVersion(), edits: []diag.Edit{edit}})
			}
		}
		return remedies
	}
	return nil
}
