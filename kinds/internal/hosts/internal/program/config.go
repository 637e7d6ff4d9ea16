package program

import (
	"strings"

	"github.com/componentconfig/componentconfig/check"
)

// ValueOf returns the last value that a command line gives to a flag, as it is written, or "".
func ValueOf(words []check.Word, flag string) string {
	value := ""
	for i, word := range words {
		name, written, hasValue := strings.Cut(word.Text, "=")
		switch {
		case name != "--"+flag:
		case hasValue:
			value = written
		case i+1 < len(words):
			value = words[i+1].Text
		}
	}
	return value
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
