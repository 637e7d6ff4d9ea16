package hosttest

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/componentconfig/componentconfig/check"
)

// savedForm is one way in which people, editors or Windows save a text.
type savedForm struct {
	name string
	save func(text string) string
	// cause has the words that must be said if the form gives another result. It is empty if the result must be the same.
	cause string
}

var savedForms = []savedForm{
	{name: "with a byte order mark", save: func(text string) string { return byteOrderMark + text }},
	{name: "with CRLF", save: withCRLF},
	{name: "in UTF-16 with CRLF", save: func(text string) string { return inUTF16(withCRLF(text)) }},
	{name: "with an empty line at its end", save: func(text string) string { return text + "\n" }},
	{name: "in UTF-16 with no mark", save: func(text string) string { return inUTF16(text)[2:] }, cause: "UTF-16"},
	{name: "with a comment in Latin-1", save: func(text string) string { return text + "\n# caf\xe9\n" }, cause: "UTF-8"},
	{name: "with a Ctrl-Z", save: func(text string) string { return text + "\n\n\x1a" }, cause: "U+001A"},
	{name: "with NULs", save: func(text string) string { return text + "\n\x00\x00" }, cause: "NUL"},
	{name: "with lone CRs", save: func(text string) string { return strings.ReplaceAll(text, "\n", "\r") }, cause: "carriage"},
	{name: "indented with non-breaking spaces", save: withNonBreakingIndents, cause: "non-breaking"},
}

const byteOrderMark = "\uFEFF"

func withCRLF(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }

var indent = regexp.MustCompile(`(?m)^ `)

func withNonBreakingIndents(text string) string { return indent.ReplaceAllString(text, "\u00a0") }

// compareSavedForms fails unless each form of a case's text gives the same diagnostics on the same lines, or names the cause.
func compareSavedForms(t *testing.T, c Case) {
	t.Helper()
	text := strings.TrimPrefix(c.Text, "\n")
	if strings.Contains(text, "\r") || strings.HasPrefix(text, byteOrderMark) {
		return // the case is such a form itself
	}
	folder := t.TempDir()
	reportOn := func(text string) *check.Report {
		c.Text = text
		return checkIn(t, folder, c, workspaceKey{release: c.Release})
	}

	// JSON and base64 come from programs, and get no comments or pasted spaces.
	isTyped := !strings.HasPrefix(text, "{") && strings.Contains(text, " ")
	clean := reportOn(text)
	for _, form := range savedForms {
		if isTyped || form.cause == "" {
			form.compare(t, reportOn(form.save(text)), clean)
		}
	}
	asJSON, err := yaml.YAMLToJSON([]byte(text))
	if err == nil && c.File == "" {
		flowStyle.compare(t, reportOn(flowStyle.save(string(asJSON))), reportOn(string(asJSON)))
	}
}

func (form savedForm) compare(t *testing.T, saved, clean *check.Report) {
	t.Helper()
	got := linesAndCodes(saved)
	want := linesAndCodes(clean)
	namesCause := form.cause != "" && strings.Contains(allSaid(saved), form.cause)
	if got != want && !namesCause {
		t.Errorf("%s, it gives:\n%s%s\nin place of:\n%s", form.name, got, allSaid(saved), want)
	}
}

// flowStyle is made from JSON.
var flowStyle = savedForm{name: "in flow style", save: withFirstKeyUnquoted, cause: "JSON"}

var firstKey = regexp.MustCompile(`^\{"(\w+)":`)

// withFirstKeyUnquoted turns JSON into YAML that is no JSON.
func withFirstKeyUnquoted(text string) string { return firstKey.ReplaceAllString(text, "{$1 : ") }

func linesAndCodes(report *check.Report) string {
	var lines strings.Builder
	for _, d := range report.Diagnostics {
		fmt.Fprintln(&lines, d.Position.Line, d.Severity, d.Code)
	}
	return lines.String()
}

func allSaid(report *check.Report) string {
	var said strings.Builder
	for _, d := range report.Diagnostics {
		fmt.Fprintln(&said, d.Message, d.Hint)
	}
	for _, entry := range report.NotChecked {
		fmt.Fprintln(&said, entry.Reason)
	}
	return said.String()
}
