package edit

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/diff"
	"github.com/componentconfig/componentconfig/internal/files"
	"github.com/componentconfig/componentconfig/internal/loaded"
	"github.com/componentconfig/componentconfig/internal/owners"
	"github.com/componentconfig/componentconfig/internal/pipeline"
	"github.com/componentconfig/componentconfig/internal/source"
	"github.com/componentconfig/componentconfig/internal/tree"
	"github.com/componentconfig/componentconfig/loader"
)

// ApplyOptions says where a document is applied, and by whom.
type ApplyOptions struct {
	// Config is the main file, and ConfigDir the drop-in folder, which is made if need be.
	// Spell ConfigDir as the component's flag does: to the kubelet, a final slash decides whether a symlink is followed.
	Config, ConfigDir string
	// InstanceConfig, if there is one, takes part in validation and owns nothing.
	InstanceConfig string
	// Manager names the writer. Its drop-in is that name with ".conf".
	Manager string
	// Force takes conflicting fields out of their owners' files.
	Force bool
	// DryRun writes nothing.
	DryRun bool
}

// Applied is what [Apply] did, or would do.
type Applied struct {
	// Changes describes each change in effect, with secrets masked.
	Changes []string
	// Files lists those that were written, in order.
	Files []string
	// Warnings are those of the merged config. They also tell of each applied value that a later file overrides.
	Warnings diag.List
}

// Apply makes a document the whole of a manager's drop-in. The name is for
// diagnostics, and the document's relative paths are taken from its folder.
// It succeeds only if the component will read that drop-in.
//
// Another value for a field that another drop-in has is a conflict. Every state
// that the folder passes through is first shown to be valid, so it loads wherever
// the process is stopped, and applying again finishes the job. That relies on the
// spec's CrossFields, if it has any. Concurrent calls take turns, across processes too.
func Apply(ctx context.Context, spec loader.AnySpec, name string, data []byte, opts ApplyOptions) (*Applied, error) {
	return apply(ctx, spec, File{Name: name, Role: DropInFile, Data: data}, opts, files.WriteAll)
}

// writer writes files in order.
type writer func([]files.Change) error

func apply(ctx context.Context, spec loader.AnySpec, input File, opts ApplyOptions, write writer) (*Applied, error) {
	if !managerName().MatchString(opts.Manager) {
		return nil, fmt.Errorf("%q can't name a field manager: %s", opts.Manager, managerNameRule)
	}
	if opts.ConfigDir == "" {
		return nil, errors.New("there is no drop-in folder to apply to")
	}
	c, err := component.Compile(spec)
	if err != nil {
		return nil, err
	}
	ownFile := path.Join(filepath.ToSlash(opts.ConfigDir), opts.Manager+extension)
	a := applier{component: c, opts: opts, input: input, ownFile: ownFile}
	if err := a.checkComponent(); err != nil {
		return nil, err
	}

	unlock, err := a.openFolder(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if err := a.checkOwnFile(); err != nil {
		return nil, err
	}
	applied, writes, err := a.plan()
	if err != nil || opts.DryRun {
		return applied, err
	}
	if err := write(writes); err != nil {
		return nil, err
	}
	if err := a.confirmRead(ctx); err != nil {
		return nil, err
	}
	return applied, nil
}

// applier holds the state of one call of Apply.
type applier struct {
	component *component.Component
	opts      ApplyOptions
	// input is the document to apply, and ownFile the name of the drop-in that it becomes.
	input   File
	ownFile string
	// folder is the config's files as they were found.
	folder folder
}

// plan returns the writes that are needed, once each has been tried in memory.
func (a *applier) plan() (*Applied, []files.Change, error) {
	// The document is first tried as it is written, so that faults point into it.
	document := tree.Parse(a.input.Name, a.input.Data, a.component.Catalog.Limits())
	document.Source.Dir = files.Dir(a.input.Name)
	tried, faults := a.loadWith(a.folder, document)
	if a.raiseUnreadable(faults) || tried == nil {
		return nil, nil, faults
	}
	claims := owners.Claims(tried)
	takeovers, err := a.settleConflicts(claims)
	if err != nil {
		return nil, nil, err
	}
	var trims []files.Change
	for _, t := range takeovers {
		trims = append(trims, t.trimmed)
	}
	own := a.dropIn(document)
	// settled is the config once all is written, but with the input's lines in its diagnostics.
	settled, warnings := a.loadWith(a.folder.with(trims...), document)
	if warnings.HasErrors() {
		return nil, nil, warnings
	}
	if err := checkTakeovers(takeovers, claims, settled); err != nil {
		return nil, nil, err
	}

	// Its own file comes first, so that a field which changes hands is never without a value.
	writes := append([]files.Change{own}, trims...)
	after, err := a.rehearse(writes, harmlessTakeovers(takeovers, claims, settled))
	if err != nil {
		return nil, nil, err
	}
	if bytes.Equal(own.Data, a.folder.dropIn(a.ownFile)) {
		writes = trims
	}

	applied := &Applied{Warnings: append(warnings, a.overridden(settled, claims)...)}
	for _, write := range writes {
		applied.Files = append(applied.Files, write.Name)
	}
	applied.Changes, err = a.changesTo(after)
	if err != nil {
		return nil, nil, err
	}
	return applied, writes, nil
}

func (a *applier) load(f folder) (*loaded.Result, diag.List) {
	return pipeline.Load(a.component, pipeline.Parse(a.component, source.Snapshot(f)))
}

// loadWith loads a folder with a document in the place of the manager's drop-in.
func (a *applier) loadWith(f folder, document *tree.File) (*loaded.Result, diag.List) {
	f = f.with(files.Change{Name: a.ownFile})
	in := pipeline.Parse(a.component, source.Snapshot(f))
	in.Layers[f.indexOf(a.ownFile)].File = document
	return pipeline.Load(a.component, in)
}

// raiseUnreadable reports whether the input has a fault that leaves in doubt what it claims, and makes each an error.
func (a *applier) raiseUnreadable(faults diag.List) bool {
	found := false
	for i, d := range faults {
		unreadable := d.Code == diag.DuplicateField || d.Code == diag.WrongType || d.Code == diag.IgnoredDocument
		if unreadable && d.Position.File == a.input.Name {
			faults[i].Severity = diag.Error
			found = true
		}
	}
	return found
}

// changesTo describes how a config differs from the folder's as it was found. A folder that gave none has no changes.
func (a *applier) changesTo(after *loaded.Result) ([]string, error) {
	before, _ := a.load(a.folder)
	if before == nil {
		return nil, nil
	}
	changes, err := diff.Between(before, after)
	var lines []string
	for _, change := range changes {
		lines = append(lines, change.String())
	}
	return lines, err
}

// fileError returns an error about a file as a whole.
func fileError(name string, code diag.Code, message, hint string) diag.Diagnostic {
	return diag.Diagnostic{
		Position: diag.Position{File: name, Line: 1, Column: 1},
		Severity: diag.Error,
		Code:     code,
		Message:  message,
		Hint:     hint,
	}
}
