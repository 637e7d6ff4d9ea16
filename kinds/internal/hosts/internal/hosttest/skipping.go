package hosttest

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"unicode"
	"unicode/utf16"

	"sigs.k8s.io/yaml"

	"github.com/componentconfig/componentconfig/check"
)

// CompareSkipping fails unless a scan that passes over files reports just what one that parses them all does.
// It tries the text as it is, and in forms that hide its words.
func CompareSkipping(t *testing.T, c Case) {
	t.Helper()
	folder := t.TempDir()
	for name, text := range formsOf(strings.TrimPrefix(c.Text, "\n")) {
		c.Text = text
		skipping := describe(checkIn(t, folder, c, workspaceKey{release: c.Release}))
		parsing := describe(checkIn(t, folder, c, workspaceKey{release: c.Release, parsesAll: true}))
		if skipping != parsing {
			t.Errorf("%s, a scan that passes over files reports:\n%s\nand one that doesn't:\n%s", name, skipping, parsing)
		}
	}
}

func describe(report *check.Report) string {
	counts := fmt.Sprintf("%d checked, %d skipped", report.Checked, report.Skipped)
	return fmt.Sprint(counts, report.Diagnostics, report.NotChecked)
}

func formsOf(text string) map[string]string {
	forms := map[string]string{
		"as it is":  text,
		"in UTF-16": inUTF16(text),
	}
	holder := map[string]any{"apiVersion": "v1", "kind": "ConfigMap", "data": map[string]string{"file.yaml": text}}
	if inConfigMap, err := json.Marshal(holder); err == nil {
		forms["in a ConfigMap"] = string(inConfigMap)
	}
	if asJSON, err := yaml.YAMLToJSON([]byte(text)); err == nil {
		forms["as JSON"] = string(asJSON)
		forms["with its letters escaped"] = withLettersEscaped(string(asJSON))
	}
	return forms
}

func inUTF16(text string) string {
	var encoded []byte
	for _, unit := range utf16.Encode([]rune(byteOrderMark + text)) {
		encoded = binary.LittleEndian.AppendUint16(encoded, unit)
	}
	return string(encoded)
}

// withLettersEscaped writes the letters in the strings of a JSON text as their numbers.
func withLettersEscaped(text string) string {
	var escaped strings.Builder
	isInString := false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			length := len(`\n`)
			if text[i+1] == 'u' {
				length = len(`\u0000`)
			}
			escaped.WriteString(text[i : i+length])
			i += length - 1
		case isInString && c < unicode.MaxASCII && unicode.IsLetter(rune(c)):
			fmt.Fprintf(&escaped, `\u%04x`, c)
		default:
			isInString = isInString != (c == '"')
			escaped.WriteByte(c)
		}
	}
	return escaped.String()
}
