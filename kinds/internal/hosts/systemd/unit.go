package systemd

import (
	"io"
	"strings"

	"github.com/coreos/go-systemd/v22/unit"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/shell"
	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
)

// setting is one assignment under [Service].
type setting struct {
	name  shell.Text
	value shell.Text
}

// settingsOf returns what a unit or a drop-in has under [Service], in order.
func settingsOf(v check.Value) []setting {
	v.NoteTemplate()
	text := shell.TextOf(v)
	if gapBeforeFlag().MatchString(v.Text()) && isInTemplate(v) {
		// In a string of a YAML template, the lines that had only actions are empty.
		text = text.Replace(gapBeforeFlag(), func(gap shell.Text) shell.Text { return gap.Remove(emptyLine()) })
	}
	text = readableLines(text)
	blanked := text.Blanked()
	options, err := unit.DeserializeOptions(shortReads{strings.NewReader(blanked)})
	if err != nil {
		// The parser's message may quote a line, and so a secret.
		v.Document().NotChecked(v, "the unit can't be read to its end")
	}

	// The parser tells no offsets, but its names and values are as they are written, and in order.
	var settings []setting
	end := 0
	next := func(written string) shell.Text {
		start := end + max(strings.Index(blanked[end:], written), 0)
		end = min(start+len(written), len(blanked))
		return text.Slice(start, end)
	}
	section := ""
	for _, option := range options {
		if option.Section != section {
			section = option.Section
			next("[" + section + "]")
		}
		name := next(option.Name)
		next("=")
		value := next(option.Value)
		if section == "Service" {
			settings = append(settings, setting{name: name, value: value.Replace(escapeOrLineEnd(), joinLines)})
		}
	}
	return settings
}

var (
	// gapBeforeFlag matches the end of a continued line, empty lines, and the start of a flag.
	gapBeforeFlag = lazy.Regexp(`\\\n\n+[ \t]*-`)
	emptyLine     = lazy.Regexp(`(?m)^\n`)
)

// escapeOrLineEnd matches a backslash at the end of a line, and two backslashes so that their second isn't taken for that.
var escapeOrLineEnd = lazy.Regexp(`\\[\\\n]`)

func joinLines(match shell.Text) shell.Text {
	if match.String() == "\\\n" {
		return match.Rewritten(" ")
	}
	return match
}

// readableLines leaves out what systemd passes over and the parser doesn't: carriage returns, comments among continued
// lines, and lines that are no assignments. It also leaves out the lines of a template's statements.
func readableLines(text shell.Text) shell.Text {
	var kept []shell.Text
	var last shell.Text
	start := 0
	for written := range strings.Lines(text.Blanked()) {
		whole := text.Slice(start, start+len(written))
		start += len(written)
		line := whole.Slice(0, len(strings.TrimRight(written, "\r\n")))
		content := strings.TrimSpace(written)
		isContinued := strings.HasSuffix(last.Blanked(), `\`)
		switch {
		case strings.HasPrefix(content, "#") || strings.HasPrefix(content, ";"):
			continue
		case !isContinued && !strings.Contains(content, "=") && !sectionHeader().MatchString(content):
			continue
		case content == "" && line.IsUnknown():
			continue
		case line.IsUnknown():
			line = line.Slice(0, len(strings.TrimRight(line.Blanked(), " \t")))
		}
		last = line
		kept = append(kept, line, lineBreakOf(whole))
	}
	return shell.Join(kept...)
}

// lineBreakOf returns the "\n" that ends a line, and makes one for a last line that has none.
func lineBreakOf(line shell.Text) shell.Text {
	if strings.HasSuffix(line.Blanked(), "\n") {
		return line.From(len(line.String()) - 1)
	}
	return line.Rewritten("\n")
}

var sectionHeader = lazy.Regexp(`^\[[\w-]+\]$`)

// shortReads lifts the parser's limit on the length of a line, which systemd no longer has. The parser measures what is buffered.
type shortReads struct{ io.Reader }

func (r shortReads) Read(buffer []byte) (int, error) {
	return r.Reader.Read(buffer[:min(len(buffer), unit.SYSTEMD_LINE_MAX/2)])
}
