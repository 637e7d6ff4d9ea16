package cmdline

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/lazy"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/report"
	"github.com/componentconfig/componentconfig/internal/suggest"
)

var (
	variable    = lazy.Regexp(`^\$\{?\w+\}?$`)
	programPath = lazy.Regexp(`^([\w.]|[/\\][\w.\\])[\w./\\:+-]*$`)
	// plainName matches a flag that has no placeholder in its name.
	plainName = lazy.Regexp(`^-+[\w.-]+$`)
)

// splitter tells the flags of a command line from their values, as pflag does.
type splitter struct {
	program Program
	line    *Line
	// set holds the flags that are bound to the config. It may know other spellings of them.
	set  *pflag.FlagSet
	rest []Word
	// lastFlag is the last one that was read, as it was written.
	lastFlag string
	faults   *Reporter
	// unknown holds the flags that the program doesn't have.
	unknown []unknownFlag
}

type unknownFlag struct {
	use   Flag
	fault diag.Diagnostic
}

// unknownFaults returns the diagnostics about the unknown flags. Whether one can be fixed depends on all the others.
func (s *splitter) unknownFaults() diag.List {
	reporter := s.line.NewReporter()
	for _, flag := range s.unknown {
		reporter.Report(flag.use, "", flag.fault)
	}
	return reporter.List()
}

func (s *splitter) next() Word {
	word := s.rest[0]
	s.rest = s.rest[1:]
	return word
}

func (s *splitter) split() error {
	flagsHaveEnded := false
	for len(s.rest) > 0 {
		before := s.rest
		usesBefore := len(s.line.Uses)
		word := s.next()
		written, _, _ := strings.Cut(word.Text, "=")
		switch {
		case word.Unknown && !plainName().MatchString(written):
			s.passOverPlaceholder()
		case word.Text == "--" && !flagsHaveEnded:
			flagsHaveEnded = true
			s.lastFlag = word.Text
		case len(word.Text) > 1 && word.Text[0] == '-' && !flagsHaveEnded:
			s.flag(word)
		default:
			if err := s.argument(word); err != nil {
				return err
			}
		}
		if len(s.line.Uses) == usesBefore {
			for _, other := range before[:len(before)-len(s.rest)] {
				s.line.Others = append(s.line.Others, other.Text)
			}
		}
	}
	return nil
}

// passOverPlaceholder deals with a word that may turn out as any flags. The last of them may take the next word.
func (s *splitter) passOverPlaceholder() {
	s.line.Incomplete = true
	s.skipValue()
}

// skipValue takes the next word, unless that looks like a flag.
func (s *splitter) skipValue() (value Word, ok bool) {
	if len(s.rest) == 0 || strings.HasPrefix(s.rest[0].Text, "-") {
		return Word{}, false
	}
	return s.next(), true
}

// argument deals with a word that is no flag. Only the program may be one.
func (s *splitter) argument(word Word) error {
	if word.Text == "" {
		return nil
	}
	if s.lastFlag == "" && !s.program.IsStarted && programPath().MatchString(word.Text) {
		s.line.HasProgram = true
		return nil
	}
	problem := s.strayProblem(word.Text)
	if word.At == nil {
		return errors.New(problem)
	}
	s.line.Incomplete = true
	s.line.secrets = append(s.line.secrets, Flag{Value: word.Text, ValueWord: word})
	s.faults.report.AtFlag(word.position(), word.At, diag.Diagnostic{Code: diag.InvalidValue, Message: problem})
	return nil
}

// strayProblem says what is wrong with a word that is no flag. It doesn't show the word, which may be part of a secret.
func (s *splitter) strayProblem(text string) string {
	_, notBoolean := strconv.ParseBool(text)
	switch {
	case variable().MatchString(text):
		return fmt.Sprintf("the command line holds the variable %s; paste its value in its place", text)
	case strings.Trim(text, `\ `) == "":
		return "a backslash or a space has become an argument, and the program takes none; " +
			"end a continued line with one backslash"
	case s.lastFlag == "" && s.program.IsStarted:
		return "the word after the program is no flag, and the program takes no arguments; a value belongs after its flag"
	case s.lastFlag == "":
		return "the command line starts with neither a program nor a flag; check its dashes and quotes"
	case s.lastFlag == "--":
		return `the flags end at "--", and the program takes no arguments; remove it`
	case notBoolean == nil:
		return fmt.Sprintf(`the word after %s is no flag; write a boolean with "=", as in %[1]s=%s`, s.lastFlag, text)
	}
	return fmt.Sprintf(`the word after %s is no flag; write a value with "=", and put one that has spaces in quotes`, s.lastFlag)
}

// flag reads one flag. Its value may be the next word.
func (s *splitter) flag(word Word) {
	written, value, hasValue := strings.Cut(word.Text, "=")
	name, isKnown := s.lookup(written)
	if short, ok := s.shorthandWithNumber(word.Text); ok && !isKnown {
		name = short
		written = word.Text[:2]
		value = word.Text[2:]
		hasValue = true
		isKnown = true
	}
	use := Flag{Name: name, Written: written, Value: value, Unknown: word.Unknown, Word: word, ValueWord: word}
	if word.ValueAt != nil {
		use.ValueWord = Word{Text: value, At: word.ValueAt}
	}
	s.lastFlag = redact.Shorten(written)
	if !isKnown {
		s.addUnknown(use, hasValue)
		return
	}

	noValue := s.program.Flags[name].NoValue
	switch {
	case hasValue || word.Unknown:
	case noValue != "":
		use.Value = noValue
	case len(s.rest) > 0:
		use.ValueWord = s.next()
		use.Value = use.ValueWord.Text
		use.Unknown = use.ValueWord.Unknown
	default:
		s.line.Incomplete = true
		s.faults.Report(use, "", diag.Diagnostic{Code: diag.InvalidValue, Message: "the flag needs a value"})
		return
	}
	s.line.noteSecret(use)
	s.line.Uses = append(s.line.Uses, use)
}

// lookup returns the name of a flag that is written with its dashes.
func (s *splitter) lookup(written string) (name string, ok bool) {
	name, isLong := strings.CutPrefix(written, "--")
	if !isLong {
		return s.byShorthand(written[1:])
	}
	if bound := s.set.Lookup(name); bound != nil {
		name = bound.Name
	}
	if _, ok := s.program.Flags[name]; ok {
		return name, true
	}
	// Kubernetes' components take underscores for dashes.
	name = strings.ReplaceAll(name, "_", "-")
	_, ok = s.program.Flags[name]
	return name, ok
}

func (s *splitter) byShorthand(letter string) (name string, ok bool) {
	for name, definition := range s.program.Flags {
		if letter != "" && definition.Shorthand == letter {
			return name, true
		}
	}
	return "", false
}

// shorthandWithNumber returns the flag of a word such as -v2.
func (s *splitter) shorthandWithNumber(text string) (name string, ok bool) {
	if _, err := strconv.Atoi(text[2:]); err != nil {
		return "", false
	}
	return s.byShorthand(text[1:2])
}

func (s *splitter) addUnknown(use Flag, hasValue bool) {
	s.line.Incomplete = true
	// With a space in it, the word is a flag and its value that should have been two words, or had an "=".
	written, rest, hasSpace := strings.Cut(use.Written, " ")
	if hasSpace {
		use.Written = written
		use.Value = rest + use.Value
		s.lastFlag = redact.Shorten(written)
	} else if !hasValue {
		if value, ok := s.skipValue(); ok {
			use.ValueWord = value
			use.Value = value.Text
		}
	}
	s.line.noteSecret(use)

	d := diag.Diagnostic{Code: diag.UnknownFlag, Message: fmt.Sprintf("unknown flag %q", redact.Shorten(written))}
	_, existsWithoutSpace := s.lookup(written)
	switch {
	case existsWithoutSpace:
		d.Message = fmt.Sprintf("a space follows %q within one argument, which makes it an unknown flag", written)
		d.Hint = `write "=" between a flag and its value`
	case len(s.unknown) < report.Detailed:
		d = s.explain(written, d)
	}
	s.unknown = append(s.unknown, unknownFlag{use: use, fault: d})
}

// explain adds to the diagnostic about an unknown flag what was probably meant.
func (s *splitter) explain(written string, d diag.Diagnostic) diag.Diagnostic {
	name := strings.TrimLeft(written, "-")
	meant, isCertain := suggest.Closest(name, slices.Collect(maps.Keys(s.program.Flags)))
	if !isCertain && s.program.Explain != nil {
		known := s.program.Explain(strings.ReplaceAll(name, "_", "-"))
		if known.Message != "" {
			d.Message += ": " + known.Message
			d.Hint = known.Hint
			d.Suggestion = known.Suggestion
			return d
		}
	}

	switch {
	case meant != "":
		d.Suggestion = "--" + meant
		d.Hint = suggest.DidYouMean(d.Suggestion)
		d.Fixable = isCertain
	case s.program.Explain == nil:
		d.Hint = "it may have been removed; if the program defines it apart from its config, leave it out here"
	}
	if meant == name && strings.HasPrefix(written, "---") {
		d.Hint = "it has too many dashes; a host that adds them itself takes the name without any"
		d.Fixable = false
	}
	return d
}
