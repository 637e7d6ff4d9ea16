package kubeadmrun

import (
	"fmt"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/hint"
)

// Arg is one entry of extraArgs or kubeletExtraArgs.
type Arg struct {
	// Name is the flag's, without dashes.
	Name string
	// Value is the flag's value as it is written. It may not exist.
	Value check.Value
	// Words are what the component's command line gets.
	Words []check.Word
	// MayBeAny says that a template chooses the flag, or stands for any number of them.
	MayBeAny bool
}

// Shape is how a version writes its extra arguments.
type Shape uint8

// The shapes.
const (
	// EitherShape is for a version that takes both, or isn't known.
	EitherShape = Shape(iota)
	// MapShape is a map from names to values.
	MapShape
	// ListShape is a list of maps that have a name and a value.
	ListShape
)

// Format is a version of kubeadm's config, or of a copy of its types.
type Format struct {
	// Name is the version's in messages, such as "kubeadm.k8s.io/v1beta4".
	Name  string
	Shape Shape
	// ChosenBy is the value that selects the version, if there is one.
	ChosenBy check.Value
	// UniqueNames says that a list may not have a name twice.
	UniqueNames bool
	// DropsMaps says that flags in a map are passed over in silence.
	DropsMaps bool
	// Unused says that nothing reads the config, so that its faults stop nothing.
	Unused bool
}

// FormatOf returns the format that an apiVersion selects. The map has the shape of each known version.
func FormatOf(apiVersion check.Value, shapes map[string]Shape) Format {
	// A template may write one of several lines.
	if apiVersion.Overridden().Exists() {
		return Format{}
	}
	_, version, _ := strings.Cut(apiVersion.Text(), "/")
	return Format{Name: apiVersion.Text(), Shape: shapes[version], ChosenBy: apiVersion}
}

func (f Format) report(v check.Value, fault diag.Diagnostic) {
	if f.Unused {
		fault.Severity = diag.Warning
	}
	report(v, fault)
}

// refuse reports a value that the format can't take.
func (f Format) refuse(v check.Value, message, advice string) {
	fault := diag.Diagnostic{Code: diag.WrongType, Message: message, Hint: advice}
	if f.ChosenBy.Exists() {
		fault.Related = []diag.Related{{Position: f.ChosenBy.Position(), Message: "the version is chosen here"}}
	}
	f.report(v, fault)
}

// args returns the entries of extraArgs or kubeletExtraArgs, and reports what is wrong with their form.
func (f Format) args(v check.Value) []Arg {
	const asList, asMap = `write each flag as "- name: NAME" with "value: VALUE" below it`, `write each flag as "NAME: VALUE"`
	switch {
	case !v.Exists():
		return nil
	case v.IsUnknown():
		return []Arg{unknownArg(v)}
	case f.DropsMaps && v.IsMap():
		message := "these flags are ignored, since " + v.Key() + " is a list in " + f.Name
		f.report(v, diag.Diagnostic{Severity: diag.Warning, Code: diag.IgnoredValue, Message: message, Hint: asList})
		return nil
	case f.Shape == ListShape && !v.IsList():
		f.refuse(v, v.Key()+" must be a list in "+f.Name, asList)
	case f.Shape == MapShape && !v.IsMap():
		f.refuse(v, v.Key()+" must be a map in "+f.Name, asMap)
	case !v.IsList() && !v.IsMap():
		f.report(v, diag.Diagnostic{Code: diag.WrongType, Message: v.Key() + " must be a map or a list of flags", Hint: asList})
	}

	var args []Arg
	for _, item := range v.Items() {
		switch {
		case v.IsMap():
			args = append(args, f.newArg(item.Key(), item, v.WithItems(item)))
		case item.IsUnknown():
			args = append(args, unknownArg(item))
		case item.Get("name").Text() != "":
			itemKeys.check(item)
			args = append(args, f.newArg(item.Get("name").Text(), item.Get("value"), v.WithItems(item)))
		case f.Shape != MapShape:
			message := "this item of " + v.Key() + " has no name"
			f.report(item, diag.Diagnostic{Code: diag.WrongType, Message: message, Hint: asList})
		}
	}
	if f.UniqueNames && v.IsList() {
		f.refuseRepeats(args)
	}
	return args
}

// newArg takes a map or a list that holds only this flag.
func (f Format) newArg(name string, value, alone check.Value) Arg {
	if value.Exists() && !value.IsText() {
		f.report(value, diag.Diagnostic{
			Code:    diag.WrongType,
			Message: fmt.Sprintf("the value of the flag %q must be a string", hint.Shorten(name)),
			Hint:    "put it in quotes, with commas between several items",
		})
	}
	return Arg{Name: name, Value: value, Words: check.FlagsOf(alone), MayBeAny: isTemplate(name)}
}

func unknownArg(v check.Value) Arg {
	v.Document().NotChecked(v, "some flags come from a template")
	return Arg{MayBeAny: true}
}

func (f Format) refuseRepeats(args []Arg) {
	first := map[string]check.Value{}
	for _, arg := range args {
		if arg.MayBeAny {
			continue
		}
		at := arg.Words[0].At
		if earlier, isRepeat := first[arg.Name]; isRepeat {
			f.report(at, diag.Diagnostic{
				Code:    diag.DuplicateField,
				Message: fmt.Sprintf("%s refuses a second flag named %q", f.Name, hint.Shorten(arg.Name)),
				Hint:    "give it once, with commas between its values",
				Related: []diag.Related{{Position: earlier.Position(), Message: "the other one is here"}},
			})
		}
		first[arg.Name] = at
	}
}

// Last returns the last argument that has a name.
func Last(args []Arg, name string) (Arg, bool) {
	for _, arg := range slices.Backward(args) {
		if arg.Name == name {
			return arg, true
		}
	}
	return Arg{}, false
}

func has(args []Arg, name string) bool {
	_, found := Last(args, name)
	return found
}

func wordsOf(args []Arg) []check.Word {
	var words []check.Word
	for _, arg := range args {
		words = append(words, arg.Words...)
	}
	return words
}

func mayBeAny(args []Arg) bool {
	return slices.ContainsFunc(args, func(arg Arg) bool { return arg.MayBeAny })
}
