package talos

import (
	"fmt"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
)

// flagPolicy is how Talos merges extraArgs with its own flags. Each field is a list with spaces between its items.
type flagPolicy struct {
	// own has "name=value" for those of Talos' flags that are the same in every cluster, and that others are judged by.
	own string
	// varying names its other flags, whose values say nothing about the user's.
	varying string
	// denied names the flags that Talos refuses. One that ends in a dash stands for all that start so.
	denied string
	// additive names the flags whose items are added to Talos' own. Any other replaces Talos' flag.
	additive string
}

// words returns the component's command line, and reports the flags that Talos refuses.
func (p flagPolicy) words(s section) []check.Word {
	var accepted []check.Value
	arguments := s.Get("extraArgs")
	if arguments.IsMap() {
		accepted = slices.DeleteFunc(arguments.Items(), func(entry check.Value) bool { return !p.accepts(entry) })
	}

	var words []check.Word
	ownValues := map[string]string{}
	at := given(s.Value, "{}")
	for _, flag := range strings.Fields(p.own + " " + p.varying) {
		name, value, isKnown := strings.Cut(flag, "=")
		ownValues[name] = value
		if !slices.ContainsFunc(accepted, func(entry check.Value) bool { return entry.Key() == name }) {
			words = append(words, check.Word{Text: "--" + name + "=" + value, At: at, Unknown: !isKnown})
		}
	}
	for _, entry := range accepted {
		flags := check.FlagsOf(arguments.WithItems(entry))
		if slices.Contains(strings.Fields(p.additive), entry.Key()) {
			flags = added(entry.Key(), ownValues[entry.Key()], flags)
		}
		words = append(words, flags...)
	}
	return words
}

func (p flagPolicy) accepts(entry check.Value) bool {
	name := entry.Key()
	for denied := range strings.FieldsSeq(p.denied) {
		if name == denied || strings.HasSuffix(denied, "-") && strings.HasPrefix(name, denied) {
			message := fmt.Sprintf("Talos refuses the flag %q in extraArgs", name)
			report(entry, diag.Diagnostic{Code: diag.InvalidValue, Message: message, Hint: adviceOn(name)})
			return false
		}
	}
	// Talos leaves out a flag that has no value. A map in its place has been reported.
	return entry.IsList() || entry.Text() != ""
}

func adviceOn(denied string) string {
	switch {
	case strings.HasPrefix(denied, "oidc-") || denied == "anonymous-auth" || denied == "authentication-config":
		return "Talos passes an authentication file, so put this in a KubeAuthenticationConfig document"
	case strings.HasPrefix(denied, "authorization-") && denied != "authorization-kubeconfig":
		return "Talos passes an authorization file, so list the authorizers in Talos' own config"
	}
	return "Talos sets this itself, so remove it"
}

// added returns the uses of a flag after Talos has put its own items first, trimmed the user's, and dropped each repeat.
func added(name, own string, uses []check.Word) []check.Word {
	seen := map[string]bool{"": true}
	var words []check.Word
	for _, use := range uses {
		if use.ValueAt.IsUnknown() {
			words = append(words, use)
			continue
		}
		_, value, _ := strings.Cut(use.Text, "=")
		var items []string
		for item := range strings.SplitSeq(own+","+value, ",") {
			item = strings.TrimSpace(item)
			if !seen[item] {
				items = append(items, item)
			}
			seen[item] = true
		}
		if len(items) > 0 {
			use.Text = "--" + name + "=" + strings.Join(items, ",")
			words = append(words, use)
		}
	}
	return words
}
