package lint

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/describe"
	"github.com/componentconfig/componentconfig/internal/manual"
	"github.com/componentconfig/componentconfig/internal/suggest"
)

const howToExplainAFlag = "to explain a component's flag, write: explain KIND -- --FLAG"

func (a *app) explainCommand() *cobra.Command {
	var format string
	cmd := &cobra.Command{
		Use:   "explain [KIND[.FIELD] | KIND -- --FLAG | CODE]",
		Short: "Describe a kind, a field, a flag, a feature gate or a diagnostic's code",
		Args:  cobra.MaximumNArgs(2),
		RunE:  func(_ *cobra.Command, args []string) error { return a.explain(args, format) },
	}
	cmd.Flags().StringVarP(&format, "output", "o", "text", "text, or for a whole kind markdown (a reference) or yaml (a sample)")
	complete(cmd, "output", "text", "markdown", "yaml")
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return fmt.Errorf("%w; %s", err, howToExplainAFlag) })
	return cmd
}

// explain takes no argument, a subject, or a kind and one of its flags.
func (a *app) explain(args []string, format string) error {
	w, err := a.workspace()
	if err != nil {
		return err
	}
	if format != "text" {
		return a.writeManual(w, args, format)
	}

	var lines []string
	switch len(args) {
	case 0:
		lines, err = a.index(w)
	case 1:
		lines, err = a.explainSubject(w, args[0])
	default:
		lines, err = explainFlag(w, args[0], args[1])
	}
	if absent, isAbsent := errors.AsType[*describe.AbsentError](err); isAbsent {
		return a.printLines(manual.Absent(absent))
	}
	if err != nil {
		return err
	}
	return a.printLines(lines)
}

// writeManual prints the reference or the sample of a kind.
func (a *app) writeManual(w *check.Workspace, args []string, format string) error {
	if format != "markdown" && format != "yaml" {
		return fmt.Errorf("-o takes text, markdown or yaml, and not %q", format)
	}
	name, field := splitKindAndField(strings.Join(args, "."))
	if name == "" || field != "" {
		return fmt.Errorf("-o %s is for a whole kind, as in: explain KIND -o %[1]s", format)
	}
	find := (*check.Workspace).Target
	if format == "yaml" {
		find = configTarget // a sample is a config file
	}
	target, err := find(w, name)
	if err != nil {
		return err
	}
	_, version, err := versionOf(target)
	if err != nil {
		return err
	}

	if format == "yaml" {
		return a.print(manual.Sample(describe.Of(target).Root(version)))
	}
	return a.print(manual.Reference(describe.Of(target), version, target.Release))
}

// explainSubject explains a code, a kind or a field.
func (a *app) explainSubject(w *check.Workspace, subject string) ([]string, error) {
	if lines := a.explainCodes(subject); lines != nil {
		return lines, nil
	}
	name, path := splitKindAndField(subject)
	target, err := w.Target(name)
	if err != nil {
		const otherSubjects = "A field is written KIND.FIELD, a flag KIND -- --FLAG, and a gate KIND -- --feature-gates=NAME"
		return nil, cmp.Or(a.misspeltCode(subject), fmt.Errorf("%w. %s", err, otherSubjects))
	}
	_, version, err := versionOf(target)
	if err != nil {
		return nil, err
	}

	kind := describe.Of(target)
	if path == "" {
		return manual.Kind(kind, version), nil
	}
	if !target.Kind.HasConfig() {
		return nil, fmt.Errorf("%s has only flags, and no fields; %s", name, howToExplainAFlag)
	}
	field, err := kind.Root(version).Resolve(path)
	if err != nil {
		return nil, err
	}
	return manual.Field(field), nil
}

// explainFlag takes a flag as a command line has it. If that sets a feature gate, it explains the gate.
func explainFlag(w *check.Workspace, kindName, word string) ([]string, error) {
	target, err := w.Target(kindName)
	if err != nil {
		return nil, err
	}
	_, version, err := versionOf(target)
	if err != nil {
		return nil, err
	}
	kind := describe.Of(target)
	name, value, _ := strings.Cut(strings.TrimLeft(word, "-"), "=")
	flag, err := kind.ResolveFlag(name)
	switch {
	case err != nil:
		return nil, err
	case name != kind.GatesFlag():
		return manual.Flag(kind.FlagIn(version, flag), nil), nil
	case value == "":
		return manual.Flag(flag, kind.Gates()), nil
	}

	gateName, _, _ := strings.Cut(value, "=")
	gate, err := kind.ResolveGate(gateName)
	if err != nil {
		return nil, err
	}
	return manual.Gate(gate), nil
}

// splitKindAndField splits "KIND.FIELD". A kind's group has dots too, so the field starts after the last slash that is in no key.
func splitKindAndField(subject string) (kind, field string) {
	beforeKeys, _, _ := strings.Cut(subject, "[")
	nameStart := strings.LastIndex(beforeKeys, "/") + 1
	name, field, _ := strings.Cut(subject[nameStart:], ".")
	return subject[:nameStart] + name, field
}

// versionOf returns a kind's component, and the version that it was named with or else the newest.
func versionOf(target check.Target) (*component.Component, *catalog.Version, error) {
	c := component.Of(target.Compiled)
	if target.Version == "" {
		return c, c.Kind().Versions[0], nil
	}
	version, err := c.Kind().Named(target.Version)
	return c, version, err
}

// explainCodes describes a code, or all those of a group. It returns nil if the name is neither.
func (a *app) explainCodes(name string) []string {
	var lines []string
	for _, code := range a.suite().AllCodes() {
		if string(code.Code) == name || code.Group == name {
			lines = append(lines, string(code.Code)+": "+code.Summary, code.Detail)
		}
	}
	return lines
}

// misspeltCode returns an error if a name is close to a code, and otherwise nil.
func (a *app) misspeltCode(name string) error {
	var names []string
	for _, code := range a.suite().AllCodes() {
		names = append(names, string(code.Code))
	}
	if meant, _ := suggest.Closest(name, names); meant != "" {
		return fmt.Errorf("there is no code %q; %s", name, suggest.DidYouMean(meant))
	}
	return nil
}

func (a *app) index(w *check.Workspace) ([]string, error) {
	targets, err := w.Targets()
	if err != nil {
		return nil, err
	}
	lines := []string{"KINDS"}
	for _, target := range targets {
		kind := target.Kind
		lines = append(lines, fmt.Sprintf("  %-28s %s/%s", kind.Name, kind.GroupKind.Group, kind.GroupKind.Kind))
	}
	for _, kind := range a.Kinds {
		if !kind.HasConfig() {
			lines = append(lines, fmt.Sprintf("  %-28s %s", kind.Name, "only flags"))
		}
	}

	lines = append(lines, "", "CODES")
	group := ""
	for _, code := range a.suite().AllCodes() {
		width := 18
		if code.Group != "" {
			width = 30
		}
		if code.Group != group {
			lines = append(lines, "", "CODES of --select "+code.Group)
		}
		group = code.Group
		lines = append(lines, fmt.Sprintf("  %-*s %s", width, code.Code, code.Summary))
	}
	return lines, nil
}
