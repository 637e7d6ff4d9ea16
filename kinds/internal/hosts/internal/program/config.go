package program

import (
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
)

// ValueOf returns the last value that a command line gives to a flag, as it is written, and the flag's place.
// The value is "" if the flag isn't given.
func ValueOf(words []check.Word, flag string) (value string, at check.Value) {
	for i, word := range words {
		name, written, hasValue := strings.Cut(word.Text, "=")
		switch {
		case name != "--"+flag:
			continue
		case hasValue:
			value = written
		case i+1 < len(words):
			value = words[i+1].Text
		}
		at = word.At
	}
	return value, at
}

// ReportUnmounted reports each file that a flag names, and that the component's container lacks.
// The problem completes the words "--flag names a file that".
func ReportUnmounted(pass *check.Pass, isMounted func(file string) bool, problem, advice string) {
	for _, flag := range pass.Flags.All {
		for _, file := range flag.Files {
			if isMounted(file) {
				continue
			}
			pass.ReportFlag(flag, file, diag.Diagnostic{
				Severity: diag.Error,
				Code:     diag.MissingFile,
				Message:  "--" + flag.Name + " names a file that " + problem,
				Hint:     advice,
			})
		}
	}
}

// Layers returns the text of a component's file as one layer, or as none if it has no document.
// The component reads only the first.
func Layers(text check.Value, role check.Role) []check.Layer {
	documents := text.Parse()
	if len(documents) == 0 {
		return nil
	}
	return []check.Layer{{Role: role, Value: documents[0].Root}}
}
