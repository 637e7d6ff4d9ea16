package systemd

import (
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/program"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/shell"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/k3s"
	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
)

// Files returns the text of a file by its path. That doesn't exist if the file doesn't.
type Files func(path string) check.Value

// Service is a unit with its drop-ins and env files.
type Service struct {
	// isComplete says that there are no drop-ins and env files beyond those that were read.
	isComplete bool
	// variables are in order, so that a later one wins.
	variables []shell.Assignment
	values    map[string]shell.Text
	used      map[string]bool
	// expanded counts the bytes that variables have been replaced by.
	expanded int
	// commands are those of ExecStartPre, and then those of ExecStart.
	commands []command
	// strayFlags are flags that stand where a setting should.
	strayFlags []shell.Text
}

// command is a command line whose variables have been replaced.
type command struct {
	words  []shell.Text
	isMain bool
	// isOpen says that some of it is unread, or that a file which isn't at hand can change it.
	isOpen bool
}

// Load reads a unit and then its drop-ins, as a machine has them: a variable that none of them sets is empty.
func Load(texts []check.Value, read Files) *Service { return load(texts, read, true) }

// LoadPart is Load where there may be more drop-ins and env files than are at hand. A variable that isn't set is then unknown.
func LoadPart(texts []check.Value, read Files) *Service { return load(texts, read, false) }

func load(texts []check.Value, read Files, isComplete bool) *Service {
	s := &Service{isComplete: isComplete, values: map[string]shell.Text{}, used: map[string]bool{}}
	lists := map[string][]shell.Text{}
	for _, text := range texts {
		for _, setting := range settingsOf(text) {
			name := setting.name.String()
			switch {
			case strings.HasPrefix(name, "--"):
				s.strayFlags = append(s.strayFlags, setting.name)
			case setting.value.String() == "":
				delete(lists, name)
			default:
				lists[name] = append(lists[name], setting.value)
			}
		}
	}

	for _, value := range lists["Environment"] {
		s.addEnvironment(value)
	}
	// Env files win over Environment, wherever they are named.
	ofFiles := map[string][]shell.Assignment{}
	for _, value := range lists["EnvironmentFile"] {
		path := strings.TrimPrefix(value.String(), "-")
		if _, isRead := ofFiles[path]; !isRead {
			ofFiles[path] = variablesOf(read(path))
			s.variables = append(s.variables, ofFiles[path]...)
		}
	}
	for _, variable := range s.variables {
		s.values[variable.Name] = variable.Value
	}

	for _, name := range []string{"ExecStartPre", "ExecStart"} {
		for _, value := range lists[name] {
			command := s.commandOf(value)
			command.isMain = name == "ExecStart"
			s.commands = append(s.commands, command)
		}
	}
	return s
}

func (s *Service) addEnvironment(value shell.Text) {
	words, _ := program.Split(value, shell.Text.Fields)
	for _, word := range words {
		name, value, hasValue := word.Replace(specifier(), resolved).Cut("=")
		switch {
		case strings.HasPrefix(word.String(), "--"):
			s.strayFlags = append(s.strayFlags, name)
		case hasValue:
			s.variables = append(s.variables, shell.Assignment{Name: name.String(), Value: value})
		}
	}
}

// specifier matches what systemd replaces by a fact such as the host's name.
var specifier = lazy.Regexp(`%[%a-zA-Z]`)

func resolved(specifier shell.Text) shell.Text {
	if specifier.String() == "%%" {
		return specifier.From(1)
	}
	return specifier.AsUnknown()
}

var (
	// prefixes change how a command is run.
	prefixes = lazy.Regexp(`^[-@:+!|]+`)
	// splitVariable matches a word that becomes any number of words.
	splitVariable = lazy.Regexp(`^\$\w+$`)
	// variable matches one within a word. A second dollar sign escapes it, for systemd or else for Terraform.
	variable = lazy.Regexp(`\$\$?\{\w+\}|\$\$`)
)

func (s *Service) commandOf(value shell.Text) command {
	prefix := prefixes().FindString(value.Blanked())
	words, isWhole := program.Split(value.From(len(prefix)), shell.Text.Fields)
	if strings.Contains(prefix, "@") && len(words) > 1 {
		words = slices.Delete(words, 1, 2) // the name that the program is given
	}
	c := command{isOpen: !isWhole || !s.isComplete && strings.Contains(value.String(), "$")}
	for _, word := range words {
		word = word.Replace(specifier(), resolved)
		if !splitVariable().MatchString(word.String()) {
			c.words = append(c.words, word.Replace(variable(), s.replaced))
			continue
		}
		fields, isWhole := program.Split(s.valueOf(word), s.splitter())
		c.words = append(c.words, fields...)
		c.isOpen = c.isOpen || !isWhole
	}
	return c
}

// splitter returns how a variable's value is split. Off a machine, a variable within it is likely a template's.
func (s *Service) splitter() func(shell.Text) ([]shell.Text, error) {
	if s.isComplete {
		return shell.Text.Fields
	}
	return shell.Text.Split
}

func (s *Service) replaced(reference shell.Text) shell.Text {
	isEscaped := strings.HasPrefix(reference.String(), "$$")
	if isEscaped && (s.isComplete || reference.String() == "$$") {
		return reference.From(1)
	}
	return s.valueOf(reference)
}

func (s *Service) valueOf(reference shell.Text) shell.Text {
	name := strings.Trim(reference.String(), "${}")
	value, isSet := s.values[name]
	const mostExpanded = 256 << 10
	s.expanded += len(value.String())
	if !isSet && !s.isComplete || s.expanded > mostExpanded {
		return reference.AsUnknown()
	}
	s.used[name] = true
	return program.Expand(reference, value)
}

// CommandLine returns the words of the service's ExecStart, starting with the program. Of several, it is the last.
func (s *Service) CommandLine() []check.Word {
	if len(s.commands) == 0 || !s.commands[len(s.commands)-1].isMain {
		return nil
	}
	return shell.Words(s.commands[len(s.commands)-1].words)
}

// Setups returns one for each component that the service starts, itself or in a container. They have flags, and no layers.
func (s *Service) Setups() []check.Setup {
	var setups []check.Setup
	for _, command := range s.commands {
		for _, start := range program.Find(command.words) {
			// A template may put the stray flags into the command line.
			mayGetStrays := len(s.strayFlags) > 0 && !s.isComplete
			start.HidesFlags = start.HidesFlags || command.isOpen || !command.isMain || mayGetStrays
			setups = append(setups, start.Setup())
		}
	}
	return setups
}

// AddRest adds to a document what Setups leaves out: the flags that k3s and RKE2 pass on, and a warning for each flag that
// systemd drops. For a part of a service, it adds those in variables that the command lines at hand don't use.
func (s *Service) AddRest(doc *check.Document) {
	isOurs := false
	for _, command := range s.commands {
		words := program.Unwrap(command.words)
		isOurs = k3s.AddCommand(doc, shell.Words(words)) || isOurs
		isOurs = isOurs || len(words) > 0 && slices.Contains(program.Kinds, program.Name(words[0]))
	}
	for _, variable := range s.variables {
		if !s.used[variable.Name] && !s.isComplete {
			isOurs = program.AddVariable(doc, variable, "") || isOurs
		}
	}
	if isOurs && len(s.strayFlags) > 0 {
		reportStray(s.strayFlags[0].At())
	}
}

func reportStray(flag check.Value) {
	doc := flag.Document()
	if isInTemplate(flag) {
		doc.NotChecked(flag, "some flags are in no command line, unless the template puts them there")
		return
	}
	doc.Report(flag, diag.Diagnostic{
		Severity: diag.Warning,
		Code:     diag.IgnoredValue,
		Message:  "systemd drops this flag, because it is in no command line and in no variable",
		Hint:     `end each continued line with a backslash, and put all of an Environment's "NAME=flags" in quotes`,
	})
}

// isInTemplate reports whether a value's file has a template's actions.
func isInTemplate(v check.Value) bool {
	for v.Holder().Exists() {
		v = v.Holder()
	}
	return shell.TextOf(v.Document().Source()).IsUnknown()
}
