// Package cmdline reads a component's command line. Unlike pflag it goes on after
// a fault, and knows where in a file each word stands.
package cmdline

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/spf13/pflag"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Word is one argument.
type Word struct {
	Text string
	// At is where it stands in a file. It is nil if it was typed.
	At *tree.Node
	// ValueAt is where a flag's value stands, if that is apart from its name.
	ValueAt *tree.Node
	// Unknown says that its value, or all of it if it is no flag, is filled in later.
	Unknown bool
}

// Flag is one use of a flag.
type Flag struct {
	// Name is the flag's own, and Written the one on the command line, with its dashes.
	Name, Written string
	Value         string
	// Unknown says that the value is filled in later, and Refused that the flag doesn't take it.
	Unknown, Refused bool
	// Ignored says that the component drops the flag, because it has a config file.
	Ignored bool
	// Word has the flag's name. ValueWord is the same, unless the value is a word of its own.
	Word, ValueWord Word
}

// Definition is check.FlagSpec.
type Definition struct {
	Shorthand, NoValue string
	Parse              func(value string) error
	Adds               bool
	IgnoredWithFile    bool
	Files              func(value string) []string
}

// Program is all the flags that a program has, whether or not they are bound to its config.
type Program struct {
	Flags map[string]Definition
	// Explain describes a name that is no flag. It may be nil, and may return a diagnostic with no message.
	Explain func(name string) diag.Diagnostic
	// HasFile says that the program is known to get a main file, whatever the words say.
	HasFile bool
	// IsStarted says that the words come after the program, so that none of them can be it.
	IsStarted bool
}

// Line is a command line that has been read.
type Line struct {
	// Flags is nil if there were no words.
	Flags *component.Flags
	// Uses lists the flags that the program has, in order and once for each time.
	Uses []Flag
	// Others are the words that belong to none of those: the program, placeholders, unknown flags and stray words.
	Others []string
	// Config, ConfigDir and InstanceConfig are the values of the flags that name the config's files.
	Config, ConfigDir, InstanceConfig string
	// Faults are the refused values, and Unknown the flags that the component doesn't have.
	Faults, Unknown diag.List
	// Unchecked says that there were flags, and that the component's aren't known.
	Unchecked bool
	// HasProgram says that the first word is the program.
	HasProgram bool
	// Incomplete says that a word which could not be read may stand for any flag.
	Incomplete bool

	// secrets are the flags that hold one, and the stray words, which may be part of one.
	secrets []Flag
}

// Parse reads words as the flags that are bound to a component's config. They may start with the program.
// The error says that typed words make no command line.
func Parse(c *component.Component, words []Word) (*Line, error) { return Program{}.Parse(c, words) }

// Parse is the function of that name for the program's flags. If it has none, they are the component's.
func (p Program) Parse(c *component.Component, words []Word) (*Line, error) {
	line := new(Line)
	if len(words) == 0 {
		return line, nil
	}
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	namedFiles := c.FileFlags(set)
	flags, err := c.BindWithoutHelp(set)
	if err != nil {
		return nil, err
	}
	line.Flags = flags
	line.Flags.Written = map[string]*tree.Node{}

	areKnown := p.Flags != nil || c.HasFlags()
	if p.Flags == nil {
		p.Flags = definitionsOf(set)
	}
	s := splitter{program: p, line: line, set: set, rest: words, faults: line.NewReporter()}
	if err := s.split(); err != nil {
		return nil, err
	}
	p.setValues(line, set, s.faults)

	files := namedFiles()
	line.Config = files.Config
	line.ConfigDir = files.ConfigDir
	line.InstanceConfig = files.InstanceConfig
	line.Faults = s.faults.List()
	if areKnown {
		line.Unknown = s.unknownFaults()
	} else {
		line.Unchecked = len(s.unknown) > 0
	}
	return line, nil
}

func definitionsOf(set *pflag.FlagSet) map[string]Definition {
	definitions := map[string]Definition{}
	set.VisitAll(func(flag *pflag.Flag) {
		definitions[flag.Name] = Definition{Shorthand: flag.Shorthand, NoValue: flag.NoOptDefVal}
	})
	return definitions
}

// NamesFile reports whether the line has a --config.
func (l *Line) NamesFile() bool {
	return l.Config != "" || slices.ContainsFunc(l.Uses, func(use Flag) bool {
		return use.Name == "config" && (use.Unknown || use.Value != "")
	})
}

// setValues has each value parsed, and hands it to the config if its flag is bound to that.
func (p Program) setValues(line *Line, bound *pflag.FlagSet, faults *Reporter) {
	hasFile := p.HasFile || line.NamesFile()
	for i := range line.Uses {
		use := &line.Uses[i]
		definition := p.Flags[use.Name]
		use.Ignored = hasFile && definition.IgnoredWithFile
		if use.Unknown {
			continue
		}
		var err error
		if definition.Parse != nil {
			err = definition.Parse(use.Value)
		}
		if flag := bound.Lookup(use.Name); flag != nil && err == nil && !use.Ignored {
			line.Flags.Written[use.Name] = use.Word.At
			err = flag.Value.Set(use.Value)
		}
		if err != nil {
			use.Refused = true
			faults.Report(*use, use.Value, diag.Diagnostic{Code: diag.InvalidValue, Message: unreadable(*use, err)})
		}
	}
}

// unreadable words a value's refusal. If the flag's name or the value suggests a secret, neither it nor the cause is shown.
func unreadable(use Flag, err error) string {
	if use.holdsSecret() {
		return "the value can't be read; it is not shown because it may hold a secret"
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	const longestCause = 200
	cause := []rune(redact.Message(err.Error()))
	cause = cause[:min(len(cause), longestCause)]
	return fmt.Sprintf("%s can't be read: %s", strconv.Quote(redact.Shorten(use.Value)), string(cause))
}

// holdsSecret reports whether the flag's name or its value suggests one.
func (f Flag) holdsSecret() bool {
	argument := f.Written + "=" + f.Value
	return redact.Word(argument) != argument || redact.Text(argument) != argument
}
