package systemd

import (
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/program"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/shell"
	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
)

// assignment matches one in an env file: a name, what is in quotes after it, and the rest of its line.
// A shell's parser won't do, since that rest is one value to systemd, whatever spaces and quotes it has.
var assignment = lazy.Regexp(`(?ms)^[ \t]*(?:export[ \t]+)?(\w+)[ \t]*=[ \t]*` +
	`((?:"(?:[^"\\]|\\.)*"|'[^']*')*)((?:[^\\\n]|\\\r?.)*)`)

var (
	escape = lazy.Regexp(`(?s)\\\r?.`)
	// lineEnd matches the spaces after a value, and a comment. Only a shell allows that, but one may be what reads the file.
	lineEnd = lazy.Regexp(`(?s)(\s+#.*|\s+)$`)
)

// variablesOf returns what an env file sets, in order.
func variablesOf(v check.Value) []shell.Assignment {
	v.NoteTemplate()
	text := shell.TextOf(v)
	var variables []shell.Assignment
	for _, match := range assignment().FindAllStringSubmatchIndex(text.Blanked(), -1) {
		quoted, _ := program.Split(text.Slice(match[4], match[5]), shell.Text.Fields)
		rest := text.Slice(match[6], match[7]).Remove(lineEnd()).Replace(escape(), unescaped)
		variables = append(variables, shell.Assignment{
			Name:  text.Slice(match[2], match[3]).String(),
			Value: shell.Join(append(quoted, rest)...),
		})
	}
	return variables
}

func unescaped(escape shell.Text) shell.Text {
	if strings.HasSuffix(escape.String(), "\n") {
		return shell.Text{}
	}
	return escape.From(1)
}

// AddEnvFile adds the flags in the variables of an env file's text, and reports whether any is named as a component's.
func AddEnvFile(doc *check.Document, text check.Value, name string) bool {
	found := false
	for _, variable := range variablesOf(text) {
		found = program.AddVariable(doc, variable, name) || found
	}
	return found
}
