package tree

import (
	"strings"

	"github.com/componentconfig/componentconfig/internal/lazy"
)

// lookalikes are what web pages and word processors put in the place of a space, a dash or a quote. Each pattern
// takes only the places where the plain character would mean something, so prose doesn't match.
var lookalikes = []slip{
	{
		pattern: lazy.Regexp(`^[ \t-]*([` + oddSpaces + `])[ ` + oddSpaces + `]*(?:- |[\w./"-]+(?:=|:\s|:$))`),
		message: "a non-breaking or invisible space is no indentation, so this line isn't read as it looks",
		hint:    "retype it",
	},
	{
		pattern: lazy.Regexp(`^[ -]*[\w./-]+:([` + oddSpaces + `])`),
		message: "a non-breaking or invisible space follows the colon, so this line has no key",
		hint:    "retype it",
	},
	{
		pattern: lazy.Regexp(`^[^#]*?([` + oddSpaces + `])[ \t]*["']?--[a-z]`),
		message: "a non-breaking or invisible space stands before a flag, which is then not read as one",
		hint:    "retype it",
	},
	{
		pattern: lazy.Regexp(`^(?:[^#]*?[\s"'=])?([–—])-?[a-z][a-z0-9]*(?:=|-[a-z])`),
		message: "a flag starts with a typographic dash, and is then not read as one",
		hint:    `write "--"`,
	},
	{
		pattern: lazy.Regexp(`^[^#]*?([` + curlyQuotes + `])--[a-z]`),
		message: "curly quotes don't quote, so this flag is not read as one",
		hint:    "use straight quotes",
	},
}

// Lookalike returns the first character that makes a line mean something other than it seems to, or nil.
// Such a line may well parse. The text may be of any format.
func (s *Source) Lookalike() *Fault {
	if !mayHaveLookalike(s.Text) {
		return nil
	}
	for line := int32(1); line <= s.Lines(); line++ {
		if !mayHaveLookalike(s.Line(line)) {
			continue
		}
		for _, candidate := range lookalikes {
			if fault := candidate.on(s, line); fault != nil {
				return fault
			}
		}
	}
	return nil
}

// mayHaveLookalike looks for the first byte of each, which is much faster than going through the characters.
func mayHaveLookalike(text string) bool {
	has := func(first byte) bool { return strings.IndexByte(text, first) >= 0 }
	return has("\u00a0"[0]) || has("\u2000"[0]) || has("\u3000"[0]) || has("\ufeff"[0])
}
