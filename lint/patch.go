package lint

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/lazy"
)

// hunk is some lines of a file, each with its line break, and those that replace them.
// It starts at index first of the old lines, and at newFirst of the new ones.
type hunk struct {
	first, newFirst int
	old, new        []string
}

// A fix that takes something out also changes the line above: it empties a map, or takes a comma or a backslash away.
// These match such lines if they have no value, or one that can be no secret.
var (
	keyAlone     = lazy.Regexp(`^\s*([A-Za-z-]+:)?\s*$`)
	switchedKey  = lazy.Regexp(`^\s*"[A-Za-z][\w-]*": *(true|false),\s*$`)
	switchedFlag = lazy.Regexp(`^\s*--([a-z-]+(=true|=false)?|v=\d\d?) *\\\s*$`)
)

func isHarmless(line string) bool {
	return keyAlone().MatchString(line) || switchedKey().MatchString(line) || switchedFlag().MatchString(line)
}

// patch returns a diff with no context, since any line may hold a secret. A changed
// line is left out too, and counted, unless a diagnostic's excerpt has shown it whole.
func patch(file check.FixedFile, faults diag.List) (text string, hidden int) {
	shown := map[string]bool{}
	for _, d := range faults {
		shown[strings.TrimSpace(d.Excerpt.Text)] = true
	}
	// A patch has to hold its lines as they are, so one that would need an escape can't be in it.
	needsEscape := func(line string) bool {
		spaced := strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", " ")
		return diag.Printable(spaced) != spaced
	}
	mayHoldSecret := func(line string) bool { return !shown[strings.TrimSpace(line)] && !isHarmless(line) }

	var out strings.Builder
	for _, h := range hunks(linesOf(file.Old), linesOf(file.New)) {
		if slices.ContainsFunc(h.old, mayHoldSecret) || slices.ContainsFunc(slices.Concat(h.old, h.new), needsEscape) {
			hidden += max(len(h.old), 1)
			continue
		}
		fmt.Fprintf(&out, "@@ -%s +%s @@\n", lineRange(h.first, h.old), lineRange(h.newFirst, h.new))
		writeLines(&out, "-", h.old)
		writeLines(&out, "+", h.new)
	}
	if out.Len() == 0 {
		return "", hidden // the program "patch" refuses a header with no hunk
	}
	return fmt.Sprintf("--- %[1]s\n+++ %[1]s\n%[2]s", diag.Printable(file.Name), out.String()), hidden
}

func linesOf(data []byte) []string {
	var lines []string
	for line := range bytes.Lines(data) {
		lines = append(lines, string(line))
	}
	return lines
}

// hunks returns a hunk for each line that differs, or for each stretch of them if lines were added or removed.
func hunks(before, after []string) []hunk {
	var found []hunk
	for i, k := 0, 0; i < len(before) || k < len(after); {
		oldCount, newCount := differing(before[i:], after[k:])
		if oldCount+newCount == 0 {
			i++
			k++
			continue
		}
		found = append(found, hunk{first: i, newFirst: k, old: before[i : i+oldCount], new: after[k : k+newCount]})
		i += oldCount
		k += newCount
	}
	return found
}

// differing counts the lines at the start of two texts that come before the nearest line which both have.
func differing(before, after []string) (oldCount, newCount int) {
	if len(before) == len(after) && before[0] != after[0] {
		return 1, 1
	}
	const farthest = 200
	for distance := range farthest {
		for newCount := range distance + 1 {
			oldCount := distance - newCount
			if oldCount < len(before) && newCount < len(after) && before[oldCount] == after[newCount] {
				return oldCount, newCount
			}
		}
	}
	return len(before), len(after)
}

// lineRange writes lines as a unified diff does. An empty range is named by the line before it.
func lineRange(first int, lines []string) string {
	switch len(lines) {
	case 0:
		return fmt.Sprintf("%d,0", first)
	case 1:
		return fmt.Sprint(first + 1)
	}
	return fmt.Sprintf("%d,%d", first+1, len(lines))
}

func writeLines(out *strings.Builder, mark string, lines []string) {
	for _, line := range lines {
		out.WriteString(mark + line)
		if !strings.HasSuffix(line, "\n") {
			out.WriteString("\n\\ No newline at end of file\n")
		}
	}
}
