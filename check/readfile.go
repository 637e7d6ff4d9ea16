package check

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// ReadFile returns the text of the file that a string names, for [Value.Parse]. A relative path starts from the folder of
// the string's own file. The text counts toward that file's limits.
//
// Only a regular file in that folder, or below it, is read: any other path is taken for one of another machine.
// In a [Machine], each path is read in its file system. A file that isn't read is listed as not checked, and gives no text.
func (v Value) ReadFile() Value {
	if !v.IsText() || v.IsUnknown() {
		return Value{}
	}
	s := v.search()
	name, data, err := s.readNamedFile(v)
	if err != nil {
		v.document.NotChecked(v, "the file that "+v.Key()+" names was not read: "+err.Error())
		return Value{}
	}
	t, ok := s.openReadable(name, data)
	if !ok {
		return Value{}
	}
	t.isMeant = true
	t.isReadByPath = true
	return t.whole
}

// readNamedFile is the one place that reads a file because a config names it. It returns the file's name for diagnostics.
func (s *search) readNamedFile(named Value) (name string, data []byte, err error) {
	source := named.node.Source
	switch {
	case named.Holder().Exists() || named.IsGiven() || source.Name == Stdin:
		err = errors.New("the config that names it is no file of its own")
	case s.root == "":
		name, data, err = s.readBeside(source.Name, filepath.FromSlash(named.Text()))
	case path.IsAbs(named.Text()):
		name, data, err = s.readInRoot(named.Text())
	default:
		name, data, err = s.readInRoot(path.Join(source.Dir, named.Text()))
	}
	var pathError *fs.PathError
	if errors.As(err, &pathError) {
		err = pathError.Err // the path is on the line that is listed
	}
	return name, data, err
}

// readBeside reads a file, if it is in or below the folder of the one that names it.
func (s *search) readBeside(from, target string) (name string, data []byte, err error) {
	dir := s.absolute(filepath.Dir(from))
	if !filepath.IsAbs(target) {
		target = filepath.Join(dir, target)
	}
	relative, isInside := within(dir, target)
	if !isInside {
		return "", nil, errors.New("it is outside the folder of this file")
	}
	name = filepath.Join(filepath.Dir(from), relative)
	if _, isUnsaved := s.unsavedText(name); !isUnsaved {
		if err := checkRegularFileIn(dir, relative); err != nil {
			return "", nil, err
		}
	}
	data, err = s.read(name)
	return name, data, err
}

// checkRegularFileIn returns an error if a link leads out of a folder, or if reading could block.
func checkRegularFileIn(dir, relative string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close() //nolint:errcheck // nothing was written
	info, err := root.Stat(relative)
	if err == nil && !info.Mode().IsRegular() {
		return errors.New("it is no regular file")
	}
	return err
}
