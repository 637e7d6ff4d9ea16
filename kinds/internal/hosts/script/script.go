// Package script finds components' settings in a shell's script, such as a machine's user data. Nothing is ever run.
package script

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/program"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/shell"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/k3s"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/systemd"
	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
)

// Finder returns the finder of a script.
func Finder() check.Finder {
	return check.Finder{Name: "shell script", FindText: find, MayFind: mayFind, Signs: []string{extraArgs}}
}

// extraArgs is the option by which EKS' bootstrap.sh takes the kubelet's flags.
const extraArgs = "--kubelet-extra-args"

var (
	shebang    = lazy.Regexp(`^\s*#! ?/\S*(/|env +)(ba|da|a)?sh\b`)
	scriptName = lazy.Regexp(`\.(ba)?sh(\.(j2|tpl|tmpl|tftpl))?$`)
	// scriptLine matches a line that only a script has. In YAML it would be indented, as a part of a string.
	scriptLine = lazy.Regexp(`(?m)^(sudo +)?(/etc/eks/bootstrap\.sh\s|(cat|tee) .*<<)`)
)

func mayFind(g check.Glance) bool {
	mayBeInConfigMap := g.HasKind("ConfigMap") && g.Has("#!", "<<", ".sh:", ".sh.", ".bash", "bootstrap.sh")
	return mayBeInConfigMap || isScript(g.Name(), g.Text())
}

func isScript(name, text string) bool {
	hasScriptLine := (strings.Contains(text, "bootstrap.sh") || strings.Contains(text, "<<")) && scriptLine().MatchString(text)
	hasScriptName := strings.Contains(filepath.Base(name), "sh") && scriptName().MatchString(filepath.Base(name))
	hasShebang := strings.HasPrefix(strings.TrimSpace(text), "#!") && shebang().MatchString(text)
	return hasShebang || hasScriptName || hasScriptLine
}

func find(doc *check.Document) bool {
	text := doc.Root.Text()
	if !isScript(doc.Name(), text) {
		return false
	}
	if program.IsMentioned(text) {
		Add(doc, doc.Root)
	} else {
		doc.Skip()
	}
	return true
}

// Add adds what a script carries. That is a string, or else one command as a list of words.
func Add(doc *check.Document, v check.Value) {
	if v.IsList() {
		var words []shell.Text
		for _, item := range v.Items() {
			words = append(words, shell.TextOf(item))
		}
		addCommand(doc, words)
		return
	}
	addScript(doc, shell.TextOf(v))
	if program.IsMentioned(v.Text()) {
		v.NoteTemplate()
	}
}

func addScript(doc *check.Document, text shell.Text) {
	if !program.IsMentioned(text.String()) {
		return
	}
	script := program.Parse(text)
	for _, command := range script.Commands {
		addCommand(doc, command)
	}
	for _, variable := range script.Assignments {
		program.AddVariable(doc, variable, "")
	}
	addHeredocs(doc, script.Heredocs)
}

func addCommand(doc *check.Document, words []shell.Text) {
	words = program.Unwrap(words)
	if len(words) == 0 {
		return
	}
	if inner := program.ScriptOf(words); inner.String() != "" {
		addScript(doc, inner)
		return
	}
	for _, start := range program.Find(words) {
		// A script may run a component only to try something.
		start.HidesFlags = true
		doc.Add(start.Setup())
	}
	k3s.AddCommand(doc, shell.Words(words))
	addBootstrap(doc, words)

	// An env file is often written with echo.
	if last := words[len(words)-1]; program.Name(words[0]) == "echo" && strings.HasPrefix(last.String(), "KUBE") {
		systemd.AddEnvFile(doc, last.Braced().Value(), "")
	}
}

// addBootstrap adds the flags that a call of EKS' bootstrap.sh passes to the kubelet.
func addBootstrap(doc *check.Document, words []shell.Text) {
	if !slices.ContainsFunc(words, func(word shell.Text) bool { return program.Name(word) == "bootstrap.sh" }) {
		return
	}
	for i, word := range words[:len(words)-1] {
		if word.String() == extraArgs {
			program.AddFlags(doc, "kubelet", words[i+1])
		}
	}
}

func addHeredocs(doc *check.Document, heredocs []shell.Heredoc) {
	isInPieces := map[string]bool{}
	for _, heredoc := range heredocs {
		isInPieces[heredoc.Path] = isInPieces[heredoc.Path] || heredoc.Appends
	}
	for _, heredoc := range heredocs {
		doc.SearchText(heredoc.Body.Value(), check.Embedded{Name: heredoc.Path, Patch: isInPieces[heredoc.Path]})
	}
}
