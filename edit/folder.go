package edit

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/files"
	"github.com/componentconfig/componentconfig/internal/source"
)

// folder is a config's files in memory, where writes can be tried.
type folder source.Snapshot

// indexOf returns the index of a drop-in, or -1.
func (f folder) indexOf(name string) int {
	return slices.IndexFunc(f.Texts, func(t source.Text) bool { return t.Role == source.DropIn && t.Name == name })
}

// dropIn returns what a drop-in holds, or nil.
func (f folder) dropIn(name string) []byte {
	i := f.indexOf(name)
	if i < 0 {
		return nil
	}
	return f.Texts[i].Data
}

// with returns the folder as it would be after some writes.
func (f folder) with(writes ...files.Change) folder {
	f.Texts = slices.Clone(f.Texts)
	f.Folder = true
	unwritten := make(map[string][]byte, len(writes))
	for _, write := range writes {
		unwritten[write.Name] = write.Data
	}
	for i, text := range f.Texts {
		if data, isWritten := unwritten[text.Name]; isWritten && text.Role == source.DropIn {
			f.Texts[i].Data = data
			delete(unwritten, text.Name)
		}
	}
	for name, data := range unwritten {
		added := source.Text{Role: source.DropIn, Name: name, Dir: files.Dir(name), Data: data}
		f.Texts = slices.Insert(f.Texts, f.placeFor(name), added)
	}
	return f
}

// placeFor returns the index at which a new drop-in would be read.
func (f folder) placeFor(name string) int {
	for i, t := range f.Texts {
		// Folders are read entry by entry, so paths compare by their parts.
		isLater := slices.Compare(strings.Split(t.Name, "/"), strings.Split(name, "/")) > 0
		if t.Role == source.Instance || t.Role == source.DropIn && isLater {
			return i
		}
	}
	return len(f.Texts)
}

func (a *applier) paths() source.Paths {
	return source.Paths{Config: a.opts.Config, ConfigDir: a.opts.ConfigDir, InstanceConfig: a.opts.InstanceConfig}
}

// openFolder makes the folder if need be, takes its lock and reads it.
func (a *applier) openFolder(ctx context.Context) (unlock func(), err error) {
	paths := a.paths()
	unlock = func() {}
	_, err = os.Lstat(paths.ConfigDir)
	if a.opts.DryRun && errors.Is(err, fs.ErrNotExist) {
		paths.ConfigDir = ""
	} else {
		if err := os.MkdirAll(paths.ConfigDir, 0o755); err != nil {
			return nil, err
		}
		unlock, err = files.Lock(ctx, paths.ConfigDir)
		if err != nil {
			return nil, err
		}
	}
	snapshot, err := a.component.Read(ctx, paths)
	if err != nil {
		unlock()
		return nil, err
	}
	a.folder = folder(snapshot)
	return unlock, nil
}

// checkComponent refuses a component that would read no drop-in of apply's, wherever it is.
func (a *applier) checkComponent() error {
	kind := a.component.Kind().Kind
	if !a.component.HasDropIns() {
		return fmt.Errorf("a %s has no drop-ins, so its component would not read one; edit the file itself", kind)
	}
	if !a.component.Folder.Reads(a.ownFile) {
		return fmt.Errorf("the component of a %s doesn't read drop-ins that end in %s", kind, extension)
	}
	return nil
}

// checkOwnFile refuses to write a drop-in that the component would pass over, or one that isn't the manager's.
func (a *applier) checkOwnFile() error {
	for _, d := range a.folder.Ignored {
		if d.Position.File == a.opts.ConfigDir {
			d.Severity = diag.Error
			d.Message += ", so nothing was applied"
			d.Hint = "give both the component and apply the real folder, or its name with a slash at the end"
			return diag.List{d}
		}
	}
	if a.input.Name != a.ownFile && a.folder.indexOf(a.input.Name) >= 0 {
		return fmt.Errorf("%s is in the drop-in folder, where it is an owner itself; keep it elsewhere", a.input.Name)
	}

	_, err := os.Lstat(a.ownFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	const hint = "choose another field manager, or move the file away"
	if a.folder.indexOf(a.ownFile) < 0 {
		const message = "this name is taken by something that the component doesn't read as a drop-in"
		return diag.List{fileError(a.ownFile, diag.Conflict, message, hint)}
	}
	if !isMarked(a.ownFile, a.folder.dropIn(a.ownFile)) {
		const message = "this file was not written by apply, so it is not overwritten"
		return diag.List{fileError(a.ownFile, diag.Conflict, message, hint)}
	}
	return nil
}

// confirmRead reads the files again as the component does, and looks for the manager's among them.
func (a *applier) confirmRead(ctx context.Context) error {
	// The files are written by now, so a cancellation is no reason to report a failure.
	snapshot, err := a.component.Read(context.WithoutCancel(ctx), a.paths())
	if err != nil {
		return fmt.Errorf("%s was written, but the folder can't be read: %w", a.ownFile, err)
	}
	if folder(snapshot).indexOf(a.ownFile) < 0 {
		return fmt.Errorf("%s was written, but the component doesn't find it in %s", a.ownFile, a.opts.ConfigDir)
	}
	return nil
}
