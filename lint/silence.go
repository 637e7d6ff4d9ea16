package lint

import (
	"regexp"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/tree"
)

var silencer = regexp.MustCompile(`^(?:[^"'#]|"(?:[^"\\]|\\.)*"|'[^']*')*?(?:^|\s)#(?:.*#)?\s*config-lint:\s*ignore\b(?:[= ]([a-z,-]+))?`)

// silenced reports whether a warning's line, or a comment alone on the line above, asks to leave it out.
func silenced(files []*tree.File, d diag.Diagnostic) bool {
	i := slices.IndexFunc(files, func(f *tree.File) bool { return f.Source.Name == d.Position.File })
	if i < 0 {
		return false
	}
	source, line := files[i].Source, int32(d.Position.Line)
	lines := []string{source.Line(line)}
	if above := strings.TrimSpace(source.Line(line - 1)); strings.HasPrefix(above, "#") {
		lines = append(lines, above)
	}
	return slices.ContainsFunc(lines, func(text string) bool {
		const longest = 4096
		if len(text) > longest || !strings.Contains(text, "config-lint:") {
			return false
		}
		match := silencer.FindStringSubmatch(text)
		return match != nil && (match[1] == "" || slices.Contains(strings.Split(match[1], ","), string(d.Code)))
	})
}
