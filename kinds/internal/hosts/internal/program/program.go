// Package program tells which of Kubernetes' components a command line starts.
package program

import (
	"path"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/shell"
	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
)

// Kinds are the components, by the names of their programs.
var Kinds = []string{"kubelet", "kube-proxy", "kube-scheduler", "kube-apiserver", "kube-controller-manager"}

// Words has one that is in each command line that starts a component, in some letter case.
var Words = append([]string{"hyperkube", "kube_proxy_", "kube_scheduler_", "kube_apiserver_", "kube_controller_"}, Kinds...)

// IsMentioned reports whether a text has a word that any with a component's settings has. It is cheap.
func IsMentioned(text string) bool {
	words := []string{"kube", "Kube", "KUBE", "k8s", "k3s", "rke2", "eks"}
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

// Start is one start of a component.
type Start struct {
	Kind string
	// Args are the words after the program.
	Args []shell.Text
	// Release is that of its image, or "".
	Release string
	// IsCustom says that the program may be somebody's own build, with flags, gates and files of its own.
	IsCustom bool
	// IsWrapped says that a shell or an image's entry point starts it, and may prepare files or add flags.
	IsWrapped bool
	// HidesFlags says that it may get more flags than Args.
	HidesFlags bool
}

// Setup returns the start as a setup of flags alone.
func (s Start) Setup() check.Setup {
	setup := check.Setup{Kind: s.Kind, Flags: shell.Words(s.Args), Release: s.Release}
	setup.AllFlags = !s.HidesFlags && !s.IsCustom && !slices.ContainsFunc(s.Args, exitsEarly)
	// With no flag at all, the line may ask for help, or be a list of packages. A custom build may have subcommands.
	hasFlag := slices.ContainsFunc(s.Args, func(word shell.Text) bool { return strings.HasPrefix(word.String(), "--") })
	// If a component is named again, the first name was the value of some wrapper's option.
	isNamedAgain := len(s.Args) > 0 && slices.Contains(Kinds, Name(s.Args[0]))
	setup.FollowProgram = hasFlag && !s.IsCustom && !isNamedAgain
	if s.IsCustom {
		setup.Adjust = AllowOwnNames
	}
	return setup
}

// exitsEarly reports whether a flag makes a component print something in place of starting.
func exitsEarly(word shell.Text) bool {
	return slices.Contains([]string{"--version", "--version=raw", "--help", "-h"}, word.String())
}

// AllowOwnNames is a [check.Setup.Adjust] for a custom build, which may know flags and gates that Kubernetes doesn't.
func AllowOwnNames(d *diag.Diagnostic) bool {
	if d.Severity == diag.Error && (d.Code == diag.UnknownFlag || d.Code == diag.FeatureGate) {
		d.Severity = diag.Warning
		d.Message += ", unless this build differs from Kubernetes' own"
		d.Fixable = false
		d.Edits = nil
	}
	return true
}

// Find returns the components that a command line starts, itself or through a shell, a wrapper or a container.
func Find(words []shell.Text) []Start {
	words = Unwrap(words)
	// A container's args may start with a flag or a variable, whose value can end in a component's name.
	if len(words) == 0 || optionOrVariable().MatchString(words[0].String()) {
		return nil
	}
	name := Name(words[0])
	args := words[1:]
	switch {
	case slices.Contains(Kinds, name):
		return []Start{{Kind: name, Args: args}}
	case name == "kubelet-wrapper": // Container Linux' script, which runs the kubelet from an image
		return []Start{{Kind: "kubelet", Args: args, IsCustom: true, IsWrapped: true}}
	case words[0].IsUnknown() && strings.Trim(name, "_") == "":
		return byPlaceholder(words[0], args)
	case name == "hyperkube":
		return inHyperkube(args)
	case slices.Contains(containerTools, name):
		return inContainerTool(args)
	}
	return inScript(ScriptOf(words))
}

// programPlaceholder matches one whose name says which component it stands for, such as ${kubelet_binary_path}.
var programPlaceholder = lazy.Regexp(`^\W*(kube[a-z-]+?)-(bin|binary|exe)(-path)?\W*$`)

func byPlaceholder(placeholder shell.Text, args []shell.Text) []Start {
	match := programPlaceholder().FindStringSubmatch(strings.ReplaceAll(strings.ToLower(placeholder.String()), "_", "-"))
	if match == nil || !slices.Contains(Kinds, match[1]) {
		return nil
	}
	return []Start{{Kind: match[1], Args: args}}
}

// Name returns the name of a program, without its folder.
func Name(program shell.Text) string {
	return strings.TrimSuffix(path.Base(strings.ReplaceAll(program.Blanked(), `\`, "/")), ".exe")
}

// wrappers are programs that run the rest of their command line.
var wrappers = []string{"exec", "sudo", "env", "nohup", "go-runner", "kube-log-runner", "tini", "dumb-init"}

// optionOrVariable matches what is no program, such as a wrapper's own argument.
var optionOrVariable = lazy.Regexp(`^(-|\w+=)`)

// optionsWithValues are those of the wrappers that take the next word, which may be named after a component.
var optionsWithValues = map[string][]string{
	"exec": {"-a"},
	"sudo": {"-u", "--user", "-g", "--group", "-D", "--chdir", "-R", "--chroot"},
	"env":  {"-u", "--unset", "-C", "--chdir"},
}

// Unwrap returns a command line without the wrappers, such as sudo, that it starts with.
func Unwrap(words []shell.Text) []shell.Text {
	for len(words) > 0 && slices.Contains(wrappers, Name(words[0])) {
		withValues := optionsWithValues[Name(words[0])]
		words = words[1:]
		for len(words) > 0 && optionOrVariable().MatchString(words[0].String()) {
			if len(words) > 1 && slices.Contains(withValues, words[0].String()) {
				words = words[1:]
			}
			words = words[1:]
		}
	}
	return words
}

// inHyperkube reads the arguments of a program that is all components in one. Kubernetes no longer builds it.
func inHyperkube(args []shell.Text) []Start {
	if len(args) == 0 {
		return nil
	}
	for _, kind := range []string{args[0].String(), "kube-" + args[0].String()} {
		if slices.Contains(Kinds, kind) {
			return []Start{{Kind: kind, Args: args[1:], IsCustom: true}}
		}
	}
	return nil
}

var (
	shells = []string{"sh", "bash", "ash", "dash"}
	// scriptOption matches -c, alone or with other letters.
	scriptOption = lazy.Regexp(`^-[a-z]*c[a-z]*$`)
)

// ScriptOf returns the script of a command line such as "sh -c SCRIPT". It is empty for any other.
func ScriptOf(words []shell.Text) shell.Text {
	if len(words) == 0 || !slices.Contains(shells, Name(words[0])) {
		return shell.Text{}
	}
	hasOption := false
	for _, word := range words[1:] {
		if hasOption && !strings.HasPrefix(word.String(), "-") {
			return word
		}
		hasOption = hasOption || scriptOption().MatchString(word.String())
	}
	return shell.Text{}
}

func inScript(text shell.Text) []Start {
	if !strings.Contains(text.String(), "kube") {
		return nil
	}
	var starts []Start
	for _, command := range Parse(text).Commands {
		for _, start := range Find(command) {
			start.IsWrapped = true
			starts = append(starts, start)
		}
	}
	return starts
}

// Parse reads a script as far as it parses, and lists the rest as not checked.
func Parse(text shell.Text) shell.Script {
	script, err := shell.Parse(text)
	if at := script.Unread.At(); err != nil && at.Exists() {
		at.Document().NotChecked(at, "a script can't be read to its end: "+err.Error())
	}
	return script
}

// Split splits a text with one of package shell's methods, and lists what is left over as not checked.
func Split(text shell.Text, method func(shell.Text) ([]shell.Text, error)) (words []shell.Text, isWhole bool) {
	words, err := method(text)
	if at := text.At(); err != nil && at.Exists() {
		at.Document().NotChecked(at, "a command line can't be read to its end: "+err.Error())
	}
	return words, err == nil
}
