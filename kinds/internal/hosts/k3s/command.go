package k3s

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/hint"
	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
)

var program = lazy.Regexp(`^(k3s|rke2)(-arm64|-armhf|\.exe)?$`)

// AddCommand adds the setups of the components to which a "k3s server", "k3s agent", "rke2 server" or
// "rke2 agent" passes flags. The first word is the program. It reports whether the command is one of those.
func AddCommand(doc *check.Document, words []check.Word) bool {
	if len(words) == 0 || !program().MatchString(path.Base(words[0].Text)) {
		return false
	}
	start := slices.IndexFunc(words, func(word check.Word) bool { return word.Text == "server" || word.Text == "agent" })
	if start < 0 {
		return false
	}
	addFlags(doc, words[start+1:], releaseIn(doc.Root))
	return true
}

// addFlags takes the flags of k3s itself.
func addFlags(doc *check.Document, words []check.Word, release string) {
	values := map[string][]check.Word{}
	isSwitchedOn := map[string]bool{}
	for i, word := range words {
		if !strings.HasPrefix(word.Text, "-") {
			continue
		}
		name, value, hasValue := strings.Cut(strings.TrimLeft(word.Text, "-"), "=")
		reportMisspeltFlag(doc, word, name)
		isSwitchedOn[name] = !hasValue || value == "true"
		switch {
		case hasValue && value != "":
			values[name] = append(values[name], partOf(word, value))
		case !hasValue && i+1 < len(words):
			values[name] = append(values[name], words[i+1])
		}
	}
	for _, o := range options {
		o.add(doc, values[o.name], release, isSwitchedOn[o.switchedOffBy])
	}
}

// partOf returns a part of a word, at its own place if that can be told.
func partOf(word check.Word, part string) check.Word {
	result := check.Word{Text: part, At: word.At, Unknown: word.Unknown}
	for _, place := range []check.Value{word.At, word.ValueAt} {
		if start := strings.LastIndex(place.Text(), part); start >= 0 && place.IsText() {
			result.At = place.Slice(start, start+len(part))
		}
	}
	return result
}

func reportMisspeltFlag(doc *check.Document, word check.Word, name string) {
	meant := meantOption(name)
	if meant == "" {
		return
	}
	doc.Report(partOf(word, name).At, diag.Diagnostic{
		Code:       diag.UnknownFlag,
		Message:    fmt.Sprintf("k3s and RKE2 have no flag %q", "--"+name),
		Hint:       hint.DidYouMean("--" + meant),
		Suggestion: meant,
	})
}
