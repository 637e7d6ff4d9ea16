package lsp

import (
	"net/url"
	"os"
	"path/filepath"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"
)

// This file keeps the server's texts the same as the editor's.

var errNoDocument = jsonrpc2.NewError(jsonrpc2.InvalidParams, "the params name no document")

func (s *server) open(params documentParams) error {
	opened := params.TextDocument
	if opened.URI == "" {
		return errNoDocument
	}
	s.put(document{name: s.nameOf(opened.URI), uri: opened.URI, version: opened.Version, content: opened.Text})
	return nil
}

func (s *server) change(params changeParams) error {
	doc, isOpen, err := s.documentOf(params.documentParams)
	if !isOpen {
		return err
	}
	for _, change := range params.ContentChanges {
		if change.Range == nil {
			doc.content = change.Text
		} else {
			doc.content = s.textOf(doc).with(textEdit{Range: *change.Range, NewText: change.Text})
		}
	}
	doc.version = params.TextDocument.Version
	s.put(doc)
	return nil
}

func (s *server) put(doc document) {
	s.trials.SetText(doc.name, []byte(doc.content))
	s.documents.put(doc)
}

// try has requests see another content in a document, until the function that it returns is called.
func (s *server) try(doc document, content string) (restore func()) {
	s.trials.SetText(doc.name, []byte(content))
	return func() { s.trials.SetText(doc.name, []byte(doc.content)) }
}

func (s *server) close(params documentParams) error {
	doc, isOpen, err := s.documentOf(params)
	if isOpen {
		s.trials.ForgetText(doc.name)
		s.documents.remove(doc.name)
	}
	return err
}

func (s *server) documentOf(params documentParams) (doc document, isOpen bool, err error) {
	if params.TextDocument.URI == "" {
		return document{}, false, errNoDocument
	}
	doc, isOpen = s.documents.get(s.nameOf(params.TextDocument.URI))
	return doc, isOpen, nil
}

func (s *server) textOf(doc document) *text { return newText(doc.content, s.encoding) }

// nameOf returns the absolute name under which a document is checked. One that is
// no file, such as "untitled:1", gets a name in the project's root, so that the settings there apply.
func (s *server) nameOf(documentURI string) string {
	if path, isFile := pathOf(documentURI); isFile {
		return absolute(path)
	}
	return absolute(filepath.Join(s.root, url.PathEscape(documentURI)))
}

func pathOf(documentURI string) (path string, isFile bool) {
	parsed, err := uri.ParseStrict(documentURI)
	if err != nil || !parsed.IsFile() {
		return "", false
	}
	return parsed.FsPath(), true
}

// absolute returns the one name that the server has for a file. It goes by way of the working
// directory, as a workspace does, since on Windows a URI may have the drive's letter in another case.
func absolute(name string) string {
	workingDir, _ := os.Getwd() // the workspace has found it
	if !filepath.IsAbs(name) {
		return filepath.Join(workingDir, name)
	}
	if relative, err := filepath.Rel(workingDir, name); err == nil {
		return filepath.Join(workingDir, relative)
	}
	return filepath.Clean(name)
}
