package owners

import (
	"slices"

	"github.com/componentconfig/componentconfig/internal/tree"
)

// Conflict is two claims that can't both hold.
type Conflict struct{ Mine, Theirs Claim }

// Set is one file's claims, ready to be compared with those of many others.
type Set struct {
	claims []Claim
	byPath map[string]Claim
	// under has the indexes of the claims that lie within each path.
	under map[string][]int
}

// NewSet returns the set of one file's claims.
func NewSet(claims []Claim) Set {
	s := Set{claims: claims, byPath: make(map[string]Claim, len(claims)), under: map[string][]int{}}
	for i, c := range claims {
		s.byPath[c.Path.String()] = c
		for depth := 1; depth < len(c.Path); depth++ {
			parent := c.Path[:depth].String()
			s.under[parent] = append(s.under[parent], i)
		}
	}
	return s
}

// Conflicts compares the set with another file's claims.
// They conflict where their values differ, or where one removes what holds the other.
func (s Set) Conflicts(theirs []Claim) []Conflict {
	other := NewSet(theirs)
	var conflicts []Conflict
	var removed []int // the indexes of the set's claims that lie within one of their removals
	for _, their := range theirs {
		path := their.Path.String()
		my, bothClaim := s.byPath[path]
		if bothClaim && !tree.Equal(my.value, their.value) {
			conflicts = append(conflicts, Conflict{Mine: my, Theirs: their})
		} else if removal, ok := removalOf(their, other, s); ok {
			conflicts = append(conflicts, Conflict{Mine: removal, Theirs: their})
		}
		if their.removes() {
			removed = append(removed, s.under[path]...)
		}
	}
	slices.Sort(removed)
	for _, i := range slices.Compact(removed) {
		if removal, ok := removalOf(s.claims[i], s, other); ok {
			conflicts = append(conflicts, Conflict{Mine: s.claims[i], Theirs: removal})
		}
	}
	return conflicts
}

// removalOf finds the claim of another file that removes a parent of a value.
// If the value goes as a field of a list's item, the conflict is the item's, and isn't repeated for each field.
func removalOf(c Claim, own, other Set) (Claim, bool) {
	if c.removes() {
		return Claim{}, false
	}
	var removal Claim
	found := false
	for depth := 1; depth < len(c.Path); depth++ {
		path := c.Path[:depth].String()
		parent, isClaimed := other.byPath[path]
		if !found && isClaimed && parent.removes() {
			removal = parent
			found = true
		}
		if found && own.byPath[path].Item {
			return Claim{}, false
		}
	}
	return removal, found
}

// ChangedBeyond reports whether a file has lost or gained a claim,
// other than its side of some conflicts and what lies within those.
func ChangedBeyond(conflicts []Conflict, before, after []Claim) bool {
	taken := map[string]bool{}
	for _, c := range conflicts {
		taken[c.Theirs.Path.String()] = true
	}
	isTaken := func(c Claim) bool {
		for depth := range len(c.Path) {
			if taken[c.Path[:depth+1].String()] {
				return true
			}
		}
		return false
	}
	had, has := NewSet(before), NewSet(after)
	for _, c := range slices.Concat(before, after) {
		_, wasClaimed := had.byPath[c.Path.String()]
		_, isClaimed := has.byPath[c.Path.String()]
		if wasClaimed != isClaimed && !isTaken(c) {
			return true
		}
	}
	return false
}
