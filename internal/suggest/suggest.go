// Package suggest finds the word that was probably meant.
package suggest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/componentconfig/componentconfig/internal/tree"
)

// Squash returns a word without what people get wrong while knowing the word:
// letter case, separators, and quotes or spaces from a word processor.
func Squash(word string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || r == ' ' {
			return -1
		}
		return r
	}, strings.ToLower(tree.Plainly(word)))
}

// Closest returns the choice that word is a slip for, or "" if none is close
// or two are equally so. It is certain if the two differ only as Squash allows.
func Closest(word string, choices []string) (choice string, certain bool) {
	squashed := Squash(word)
	if len(squashed) > 100 || squashed == "" {
		return "", false
	}
	// Short words are a letter away from too many others.
	best, ties := min(len(squashed)/4, 2+len(squashed)/24)+1, 0
	for _, c := range choices {
		if len(c) <= len(squashed)-best {
			continue
		}
		switch d := distance(squashed, Squash(c), best); {
		case d < best:
			choice, best, ties = c, d, 0
		case d == best && c != choice:
			ties++
		}
	}
	if ties > 0 || choice == "" {
		return "", false
	}
	return choice, best == 0
}

// distance counts edits, with two swapped letters as one. Past limit it may say any larger number.
func distance(a, b string, limit int) int {
	if len(a)-len(b) > limit || len(b)-len(a) > limit {
		return limit + 1
	}
	if len(a) == len(b) {
		i := 0
		for i < len(a) && a[i] == b[i] {
			i++
		}
		if i+1 < len(a) && a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:] {
			return 1
		}
	}
	return levenshtein.ComputeDistance(a, b)
}

// DidYouMean returns the usual question.
func DidYouMean(choice string) string { return fmt.Sprintf("did you mean %q?", choice) }

// Join lists words with commas and a last conjunction.
func Join(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + conjunction + " " + words[len(words)-1]
}
