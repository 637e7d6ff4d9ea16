package check

import (
	"slices"

	"github.com/componentconfig/componentconfig/diag"
)

// blamed sorts the fresh fixes of an attempt that did harm.
type blamed struct {
	// culprits do harm for sure, and need no further try.
	culprits []Fix
	// suspects are near the harm, and others are not.
	suspects, others diag.List
}

// blame works out which of the fresh fixes are at fault. Setups don't affect each other, so each is judged by itself.
func (a *attempt) blame(fresh diag.List) blamed {
	risks := map[faultKey]string{}
	isSuspect := map[faultKey]bool{}
	for _, setup := range a.setups {
		setup.blame(risks, isSuspect)
	}

	var out blamed
	for _, d := range fresh {
		key := keyOf(d)
		switch {
		case risks[key] != "":
			out.culprits = append(out.culprits, a.riskyFix(d, risks[key]))
		case isSuspect[key]:
			out.suspects = append(out.suspects, d)
		default:
			out.others = append(out.others, d)
		}
	}
	return out
}

// blame notes the risk of each culprit among the setup's fresh fixes. If none is sure, it notes the suspects.
func (c *setupChange) blame(risks map[faultKey]string, isSuspect map[faultKey]bool) {
	risk := c.risk()
	if risk == "" {
		return
	}
	if len(c.fresh) == 1 {
		risks[keyOf(c.fresh[0])] = risk
		return
	}
	hasCulprit := false
	for _, d := range c.fresh {
		if own := c.riskOfAlone(d); own != "" {
			risks[keyOf(d)] = own
			hasCulprit = true
		}
	}
	if hasCulprit {
		return
	}

	suspects := slices.DeleteFunc(slices.Clone(c.fresh), func(d diag.Diagnostic) bool { return len(c.errorsAt(d)) == 0 })
	if len(suspects) == 0 {
		suspects = c.fresh
	}
	for _, d := range suspects {
		isSuspect[keyOf(d)] = true
	}
}

// halves splits two or more fixes. Each setup gives half of its own to each side, so one try narrows the search in them all.
func (a *attempt) halves(fresh diag.List) (first, second diag.List) {
	total := map[*setupChange]int{}
	for _, d := range fresh {
		total[a.setupOf[keyOf(d)]]++
	}
	taken := map[*setupChange]int{}
	for _, d := range fresh {
		setup := a.setupOf[keyOf(d)]
		if taken[setup] < total[setup]/2 {
			taken[setup]++
			first = append(first, d)
		} else {
			second = append(second, d)
		}
	}
	if len(first) == 0 {
		return fresh[:len(fresh)/2], fresh[len(fresh)/2:] // no setup has two
	}
	return first, second
}
