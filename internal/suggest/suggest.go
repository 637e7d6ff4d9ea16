// Package suggest finds the word that was probably meant.
package suggest

import (
	"math/bits"
	"strconv"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"github.com/componentconfig/componentconfig/internal/tree"
)

// Squash returns a word without what people get wrong while knowing the word:
// letter case, separators, and quotes or spaces from a word processor.
func Squash(word string) string {
	squash := func(r rune) rune {
		if r == '-' || r == '_' || r == ' ' {
			return -1
		}
		return unicode.ToLower(r)
	}
	return strings.Map(squash, tree.Plainly(word))
}

// Closest returns the choice that word is a slip for, or "" if none is close
// or two are equally so. It is certain if the two differ only as Squash allows.
func Closest(word string, choices []string) (choice string, certain bool) {
	const longestWord = 100
	squashed := Squash(word)
	if squashed == "" || len(squashed) > longestWord {
		return "", false
	}
	letters := lettersOf(squashed)
	allowed := allowedEdits(squashed)
	best := allowed + 1
	tied := false
	for _, candidate := range choices {
		// Two cheap tests rule out nearly all candidates. The first relies on squashing making no word longer.
		limit := min(best, allowed)
		if len(squashed)-len(candidate) > limit || fewestEdits(letters, lettersOf(candidate)) > limit {
			continue
		}
		edits := distance(squashed, Squash(candidate), limit)
		switch {
		case edits < best:
			choice = candidate
			best = edits
			tied = false
		case edits == best && candidate != choice:
			tied = true
		}
	}
	if tied || choice == "" {
		return "", false
	}
	return choice, best == 0
}

// allowedEdits is one for every four letters up to two, and one more for every 24.
// A short word gets none, as it is a letter away from too many others.
func allowedEdits(word string) int { return min(len(word)/4, 2+len(word)/24) }

// letterSet has a bit for each letter from a to z.
type letterSet uint32

// lettersOf returns the letters that a word has, in either case.
func lettersOf(word string) letterSet {
	const lowerCase = 'a' - 'A'
	var set letterSet
	for i := range len(word) {
		set |= 1 << ((word[i] | lowerCase) - 'a')
	}
	return set & (1<<26 - 1) // other bytes have set higher bits, or none
}

// fewestEdits is a lower bound on the edits between two words, since each letter that only one of them has takes an edit.
func fewestEdits(a, b letterSet) int {
	return max(bits.OnesCount32(uint32(a&^b)), bits.OnesCount32(uint32(b&^a)))
}

// distance counts edits, with two swapped letters as one. Past limit it may say any larger number.
func distance(a, b string, limit int) int {
	switch {
	case len(a)-len(b) > limit || len(b)-len(a) > limit:
		return limit + 1
	case differBySwap(a, b):
		return 1
	}
	return levenshtein.ComputeDistance(a, b)
}

// differBySwap reports whether swapping two neighbouring letters of a gives b.
func differBySwap(a, b string) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range len(a) - 1 {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}

// DidYouMean returns the usual question.
func DidYouMean(choice string) string { return "did you mean " + strconv.Quote(choice) + "?" }

// Join lists words with commas and a last conjunction.
func Join(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}
