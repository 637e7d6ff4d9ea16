package template

import (
	"slices"

	"github.com/componentconfig/componentconfig/internal/lazy"
)

// Outline says what a template does to its lines. The zero value is that of a text with no actions.
type Outline struct {
	isTemplate, hasAlternatives bool
	// forks are the lines that start or end a part which may be left out, in order.
	forks []int32
	// gaps are the lines after which an action writes whole lines, in order.
	gaps []int32
	// byRelease are the lines that are kept or not according to some version, in order.
	byRelease []int32
}

// IsTemplate reports whether the text has any action.
func (o Outline) IsTemplate() bool { return o.isTemplate }

// Forks reports whether two lines may not both be kept.
func (o Outline) Forks(a, b int32) bool { return hasWithin(o.forks, min(a, b), max(a, b)) }

// Varies reports whether the template may add to some lines, or leave out a part of them.
func (o Outline) Varies(first, last int32) bool {
	return o.Forks(first, last) || hasWithin(o.gaps, first, last)
}

// DependsOnRelease reports whether a line is kept only for some versions, which may not be those that it is judged for.
func (o Outline) DependsOnRelease(line int32) bool { return hasWithin(o.byRelease, line, line) }

func hasWithin(sorted []int32, first, last int32) bool {
	i, _ := slices.BinarySearch(sorted, first)
	return i < len(sorted) && sorted[i] <= last
}

// Add takes in the outline of an embedded text, given the outer line of each of its own.
func (o *Outline) Add(inner Outline, outerLine func(int32) int32) {
	add := func(to, lines []int32) []int32 {
		for _, line := range lines {
			moved := outerLine(max(line, 1))
			if i, found := slices.BinarySearch(to, moved); !found {
				to = slices.Insert(to, i, moved)
			}
		}
		return to
	}
	o.isTemplate = o.isTemplate || inner.isTemplate
	o.forks = add(o.forks, inner.forks)
	o.gaps = add(o.gaps, inner.gaps)
	o.byRelease = add(o.byRelease, inner.byRelease)
}

// outlineBuilder is told of each line in turn.
type outlineBuilder struct {
	Outline
	line, lastText int32
	// open are the parts that the line is in, the innermost last.
	open []part
}

// part is what an action has opened. Its fields count the parts around it too.
type part struct {
	isByRelease, isLaterBranch bool
}

var versionWord = lazy.Regexp(`(?i)version|semver|minor`)

func (b *outlineBuilder) innermost() part {
	if len(b.open) == 0 {
		return part{}
	}
	return b.open[len(b.open)-1]
}

func (b *outlineBuilder) isInLaterBranch() bool { return b.innermost().isLaterBranch }

func (b *outlineBuilder) addText() {
	b.lastText = b.line
	if b.innermost().isByRelease {
		b.byRelease = append(b.byRelease, b.line)
	}
}

// addActions takes a line that has nothing else, and starts at an offset of the text.
func (b *outlineBuilder) addActions(text string, lineStart int, actions []action) {
	for _, a := range actions {
		if a.start < lineStart || a.effect == isSilent {
			continue
		}
		if a.effect == writes {
			b.gaps = append(b.gaps, b.lastText)
			continue
		}
		b.forks = append(b.forks, b.line)
		now := b.innermost()
		now.isByRelease = now.isByRelease || versionWord().MatchString(text[a.start:a.end])
		if a.effect != opens && len(b.open) > 0 {
			b.open = b.open[:len(b.open)-1]
		}
		if a.effect == branches {
			now.isLaterBranch = true
			b.hasAlternatives = true
		}
		if a.effect != closes {
			b.open = append(b.open, now)
		}
	}
}
