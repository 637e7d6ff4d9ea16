package program

import (
	"path"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/shell"
	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
)

var (
	// componentVariable matches the names that packages and installers give to a component's flags.
	componentVariable = lazy.Regexp(`^(?:EXTRA_)?` +
		`(KUBELET|KUBE_?(?:PROXY|SCHEDULER|API_?SERVER|API|CONTROLLER_MANAGER))_(\w+)$`)
	// otherProgram matches the rest of a name that holds the flags of what runs or installs a component.
	otherProgram = lazy.Regexp(`(^|_)(RKT|DOCKER|PODMAN|NERDCTL|CTR|RUN|IMAGE|` +
		`MOUNTS?|VOLUMES|INSTALL|BUILD|CURL|WRAPPER|CHART|HELM)(_|$)`)
	flagsSuffix = lazy.Regexp(`(ARGS|OPTS|OPTIONS|FLAGS)$`)
	// plainVariable matches a name that says nothing of whose flags it holds.
	plainVariable = lazy.Regexp(`^(DAEMON_|EXTRA_)?(ARGS|OPTS|OPTIONS|FLAGS)$`)
)

// kindOfVariable returns the component whose flags a variable holds, or "". The file's name may be "".
func kindOfVariable(variable shell.Assignment, file string) string {
	if plainVariable().MatchString(variable.Name) {
		stem, _, _ := strings.Cut(path.Base(file), ".")
		if slices.Contains(Kinds, stem) {
			return stem
		}
	}
	match := componentVariable().FindStringSubmatch(variable.Name)
	if match == nil || otherProgram().MatchString(match[2]) {
		return ""
	}
	// Beyond an env file, a name such as KUBELET_ADDRESS is used for too much else.
	isFlagInEnvFile := file != "" && strings.HasPrefix(variable.Value.String(), "--")
	if !flagsSuffix().MatchString(match[2]) && !isFlagInEnvFile {
		return ""
	}
	squashed := strings.ToLower(strings.ReplaceAll(match[1], "_", ""))
	isMeant := func(kind string) bool { return strings.HasPrefix(strings.ReplaceAll(kind, "-", ""), squashed) }
	return Kinds[slices.IndexFunc(Kinds, isMeant)]
}

// AddVariable adds the flags in a variable such as KUBELET_EXTRA_ARGS, and reports whether its name is of that sort.
// If it is set in an env file, that file's name can tell the component too.
func AddVariable(doc *check.Document, variable shell.Assignment, envFile string) bool {
	kind := kindOfVariable(variable, envFile)
	if kind != "" {
		AddFlags(doc, kind, variable.Value)
	}
	return kind != ""
}

// AddFlags adds some of a component's flags, which are written in one string.
func AddFlags(doc *check.Document, kind string, flags shell.Text) {
	words, _ := Split(flags, shell.Text.Split)
	// A text with no flag at all is in some other form, such as a list that a script will take apart.
	mayBeFlag := func(word shell.Text) bool { return word.IsUnknown() || strings.HasPrefix(word.String(), "-") }
	if slices.ContainsFunc(words, mayBeFlag) {
		doc.Add(check.Setup{Kind: kind, Flags: shell.Words(words)})
	}
}

var secretName = lazy.Regexp(`(?i)TOKEN|PASSW|PASS$|SECRET|CREDENTIAL|KEY$`)

// Expand returns what a reference to a variable is replaced by. A secret stays unknown, so that no message can quote it.
func Expand(reference, value shell.Text) shell.Text {
	const longest = 16 << 10 // variables that repeat each other double in length
	if len(value.String()) > longest {
		return reference.AsUnknown()
	}
	isPathOrFlags := strings.HasPrefix(value.String(), "/") || strings.HasPrefix(value.String(), "--")
	if secretName().MatchString(strings.Trim(reference.String(), "${}()")) && value.String() != "" && !isPathOrFlags {
		return reference.AsUnknown()
	}
	return value.Copy()
}
