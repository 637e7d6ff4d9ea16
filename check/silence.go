package check

import (
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/lazy"
)

// silencer matches a line with the comment "# config-lint: ignore", outside any quotes, and captures its codes.
var silencer = lazy.Regexp(
	`^(?:[^"'#]|"(?:[^"\\]|\\.)*"|'[^']*')*?(?:^|\s)#(?:.*#)?\s*config-lint:\s*ignore\b(?:[= ]([a-z0-9,-]+))?`)

// isSilenced reports whether a warning's line, or a comment alone on the line above, asks to leave it out.
func (r *Report) isSilenced(d diag.Diagnostic) bool {
	source := r.texts[d.Position.File].source
	if source == nil {
		return false
	}
	line := int32(d.Position.Line)
	if silences(source.Line(line), d.Code) {
		return true
	}
	above := strings.TrimSpace(source.Line(line - 1))
	return strings.HasPrefix(above, "#") && silences(above, d.Code)
}

func silences(line string, code diag.Code) bool {
	const longest = 4096 // no person wrote a longer line
	if len(line) > longest || !strings.Contains(line, "config-lint:") {
		return false
	}
	match := silencer().FindStringSubmatch(line)
	return match != nil && (match[1] == "" || slices.Contains(strings.Split(match[1], ","), string(code)))
}
