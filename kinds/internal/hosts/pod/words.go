package pod

import (
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/program"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/shell"
	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
)

// variables are those of a container's env whose values are written there.
type variables map[string]shell.Text

func variablesOf(container check.Value) variables {
	known := variables{}
	for _, entry := range container.Select("env[]") {
		name := entry.Get("name").Text()
		if entry.Get("valueFrom").Exists() {
			delete(known, name)
		} else {
			known[name] = known.expand(entry.Get("value"))
		}
	}
	return known
}

// reference matches $(NAME), and the two dollar signs that escape it.
var reference = lazy.Regexp(`\$\$|\$\(\w+\)`)

func (known variables) expand(v check.Value) shell.Text {
	return shell.TextOf(v).Replace(reference(), func(match shell.Text) shell.Text {
		if match.String() == "$$" {
			return match.From(1)
		}
		if value, ok := known[strings.Trim(match.String(), "$()")]; ok {
			return program.Expand(match, value)
		}
		return match.AsUnknown()
	})
}

// words returns a container's command or args.
func (known variables) words(list check.Value) []shell.Text {
	if list.IsText() {
		return []shell.Text{shell.TextOf(list).AsUnknown()}
	}
	var words []shell.Text
	for _, item := range list.Items() {
		switch {
		case item.IsMap() || item.IsList():
			// That has been reported, and nothing more is concluded from it.
			words = append(words, shell.Placeholder(item))
		case item.Text() == "" && item.Exists():
			words = append(words, shell.Empty(item))
		case item.Exists():
			words = append(words, known.expand(item))
		}
	}
	return words
}

// reportShape reports a command or args that is no list of strings, since Kubernetes then refuses the pod.
func reportShape(list check.Value) {
	report := func(v check.Value, message, hint string) {
		v.Document().Report(v, diag.Diagnostic{Code: diag.WrongType, Message: message + ", so the pod is refused", Hint: hint})
	}
	if list.Exists() && !list.IsList() && !list.IsUnknown() {
		report(list, list.Key()+" must be a list", `start each argument with "- " on a line of its own`)
		return
	}
	for _, item := range list.Items() {
		switch {
		case item.IsMap():
			report(item, "YAML reads this argument as a map, because of a colon before a space or at its end", "put it in quotes")
		case item.Exists() && !item.IsText():
			report(item, "YAML doesn't read this argument as a string", "put it in quotes")
		}
	}
}
