package lint

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/edit"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/embedded"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// move is the migration of one file, or of one stack. It starts from the files as they are on disk.
type move struct {
	*migrateRun
	// path is the file or folder that it was found by, and isNamed says that this was meant to hold a config.
	path    string
	isNamed bool
	// names are those of all its files.
	names []string
	// folders hold drop-ins that weren't named, and may go with it.
	folders []string

	// files holds each file that was read, in order.
	files []*migratedFile
	notes diag.List
	// err says why it can't be made.
	err error
}

type migratedFile struct {
	name     string
	old, now []byte

	// holders are its strings, by where they start. They are found when one is first needed.
	holders map[tree.Point]*holder
	// changed are the holders with a new text, which writeHolders has yet to put into now.
	changed []*holder
	// template is a changed config that is a template, or nil if there is none.
	template *member
}

func (m *move) key() string {
	var ids []string
	for _, name := range m.names {
		ids = append(ids, identityOf(name))
	}
	return strings.Join(ids, "\x00")
}

// filesIn returns the files that a report's configs are in. If it has none, they are those with errors, or else its path.
func filesIn(report *check.Report, path string) []string {
	var names []string
	add := func(name string) {
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, result := range report.Results {
		for _, layer := range result.Setup.Layers {
			add(layer.Value.Position().File)
		}
	}
	for _, d := range report.Diagnostics {
		if hidesConfig(d) {
			add(d.Position.File)
		}
	}
	if len(names) == 0 {
		add(path)
	}
	return names
}

// hidesConfig reports whether a fault keeps a config from being seen. Others may be what migrating mends.
func hidesConfig(d diag.Diagnostic) bool {
	return slices.Contains([]diag.Code{diag.Syntax, diag.TooLarge, diag.Unreadable, diag.MissingHeader}, d.Code)
}

// plan works out the new text of each file.
func (m *move) plan(ctx context.Context, report *check.Report) error {
	results, err := m.findConfigs(report)
	if err != nil {
		return err
	}
	results, err = m.editableOf(results)
	if err != nil {
		return err
	}
	// The last comes first, so that the lines of the others are still the old file's.
	for _, group := range slices.Backward(m.groupsOf(results)) {
		if err := m.migrateGroup(ctx, group); err != nil {
			return err
		}
	}
	for _, file := range m.files {
		if err := m.writeHolders(file); err != nil {
			return err
		}
	}
	return nil
}

// findConfigs returns the configs whose kind has the wanted version. For a file that was named, it is an error if none has.
func (m *move) findConfigs(report *check.Report) ([]*check.Result, error) {
	var wanted check.Target
	if m.options.Kind != "" {
		wanted, _ = m.workspace.Target(m.options.Kind) // the workspace has taken the name
	}
	var results []*check.Result
	whyNone := fmt.Errorf("%s holds no config of a known kind", m.path)
	for _, result := range report.Results {
		if len(result.Setup.Layers) == 0 {
			whyNone = fmt.Errorf("%s has only flags, and no config to migrate", m.path)
		}
	}
	for _, result := range report.Results {
		isWanted := m.options.Kind == "" || wanted.Kind.GroupKind == result.Target.Kind.GroupKind
		if !isWanted || len(result.Setup.Layers) == 0 {
			continue
		}
		_, err := component.Of(result.Target.Compiled).Kind().Named(m.to)
		switch {
		case err != nil:
			whyNone = err
		case result.Setup.Served:
			whyNone = fmt.Errorf("%s is what /configz returned, and no file that a component reads", m.path)
		default:
			results = append(results, result)
		}
	}

	hasFlags := func(result *check.Result) bool { return len(result.Setup.Flags) > 0 }
	if slices.ContainsFunc(report.Results, hasFlags) {
		whyNone = fmt.Errorf(`%w; for the version of a host's own file, see "config-lint upgrade"`, whyNone)
	}

	isOfOtherKinds := len(results) == 0 && len(report.Results) > 0
	hasOnlyErrors := len(report.Results) == 0 && report.Diagnostics.HasErrors()
	switch {
	case isOfOtherKinds && !m.isNamed:
		return nil, nil
	case slices.ContainsFunc(report.Diagnostics, hidesConfig), hasOnlyErrors && m.isNamed:
		return nil, report.Diagnostics
	case len(results) == 0 && m.isNamed:
		return nil, whyNone
	}
	return results, nil
}

// refusal returns the error for a config that only a person can migrate.
func refusal(at diag.Position, why string) diag.List {
	return diag.List{{
		Position: at,
		Severity: diag.Error,
		Code:     diag.NeedsMigration,
		Message:  why,
		Hint:     "it has to be migrated by hand",
	}}
}

// file returns a file as it is by now.
func (m *move) file(name string) (*migratedFile, error) {
	if i := slices.IndexFunc(m.files, func(f *migratedFile) bool { return f.name == name }); i >= 0 {
		return m.files[i], nil
	}
	data, err := m.workspace.Text(name)
	if err != nil {
		return nil, err
	}
	file := &migratedFile{name: name, old: data, now: data}
	m.files = append(m.files, file)
	return file, nil
}

// migrateGroup moves the texts that a component reads together.
func (m *move) migrateGroup(ctx context.Context, g group) error {
	m.folders = append(m.folders, m.unnamedFolders(g)...)
	if err := m.settleRoles(g); err != nil {
		return err
	}
	migrated, notes, err := m.try(g)
	if err != nil {
		return explainTemplate(g, err)
	}
	for i, member := range slices.Backward(g.members) {
		if err := m.store(member, migrated[i].Data); err != nil {
			return err
		}
	}
	if err := m.checkUnnamedDropIns(ctx, g); err != nil {
		return err
	}
	m.notes = append(m.notes, notes...)
	return nil
}

// try returns a group's texts in the new version, with the members' roles as they are now.
// Diagnostics have their places in the files.
func (m *move) try(g group) ([]edit.File, diag.List, error) {
	members := slices.Clone(g.members)
	files := make([]edit.File, len(members))
	for i, member := range members {
		text, err := m.textOf(member)
		if err != nil {
			return nil, nil, err
		}
		files[i] = edit.File{Name: member.label(), Role: member.role, Data: text}
	}
	opts := edit.MigrateOptions{To: m.to, Drop: m.drop, Retired: g.target.Kind.Retired, DropIn: files[0].Role != edit.MainFile}
	migrated, notes, err := edit.MigrateStack(g.target.Compiled, files, opts)

	var faults diag.List
	if errors.As(err, &faults) {
		return nil, nil, m.inOuterFiles(faults, members)
	}
	return migrated, m.inOuterFiles(notes, members), err
}

// inOuterFiles gives the diagnostics about embedded texts their places in the files that hold them.
func (m *move) inOuterFiles(list diag.List, members []*member) diag.List {
	for _, member := range members {
		if !member.holder.Exists() {
			continue
		}
		if found, err := m.holderOf(member); err == nil {
			embedded.MapOf(found.node).Move(list, member.label())
		}
	}
	return list
}

// store takes a member's new text into its file.
func (m *move) store(member *member, text []byte) error {
	file, err := m.file(member.file)
	if err != nil {
		return err
	}
	if !member.holder.Exists() {
		before := file.now
		file.now = text
		return m.checkPlaceholders(member, before, text)
	}
	if string(text) == member.holder.Text() {
		return nil
	}
	if err := m.checkPlaceholders(member, []byte(member.holder.Text()), text); err != nil {
		return err
	}
	found, err := m.holderOf(member)
	if err != nil {
		return err
	}
	if found.block.Text == found.node.Text {
		file.changed = append(file.changed, found)
	}
	found.block.Text = string(text)
	if member.isTemplate {
		file.template = member
	}
	return nil
}
