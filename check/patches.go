package check

import (
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"
)

// patchesOf returns the files that a stack's patterns name, in order. One that matches nothing is an error.
func (r *run) patchesOf(p *project, patterns []string) ([]string, error) {
	var names []string
	for _, pattern := range patterns {
		matches, err := doublestar.FilepathGlob(p.resolve(pattern), doublestar.WithFilesOnly(), doublestar.WithNoFollow())
		if err != nil || len(matches) == 0 {
			return nil, &fs.PathError{Op: "open", Path: r.display(p.resolve(pattern)), Err: fs.ErrNotExist}
		}
		slices.Sort(matches)
		for _, match := range matches {
			if name := r.display(filepath.Clean(match)); !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names, nil
}

// checkPatches judges files that a host lays over each other. Its finder sees the documents of them all as siblings.
func (s *search) checkPatches(names []string) error {
	var texts []*text
	var group []*Document
	for _, name := range names {
		data, err := s.read(name)
		if err != nil {
			return err
		}
		t := s.openFile(name, data, false)
		s.parseFile(t)
		t.isMeant = true
		t = s.asFlowYAML(t)
		t.group = &group
		group = append(group, t.documents...)
		texts = append(texts, t)
	}
	for _, t := range texts {
		s.searchText(t)
	}
	return s.judgeFound()
}
