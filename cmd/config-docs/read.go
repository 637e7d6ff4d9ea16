package main

import (
	"go/ast"
	"go/build"
	"go/doc"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/componentconfig/componentconfig/internal/doccomment"
)

// goPackage is the types that a folder declares.
type goPackage struct {
	name      string
	positions *token.FileSet
	types     map[string]*goType
}

type goType struct {
	*ast.TypeSpec
	// comment has the markers that stand apart above it too. In it, +enum has become a list of the type's constants.
	comment string
}

func readPackage(dir string) (*goPackage, error) {
	pkg := &goPackage{positions: token.NewFileSet(), types: map[string]*goType{}}
	files, err := pkg.parse(dir)
	if err != nil || len(files) == 0 {
		return pkg, err
	}
	docs, err := doc.NewFromFiles(pkg.positions, files, dir, doc.AllDecls|doc.PreserveAST)
	if err != nil {
		return nil, err
	}

	pkg.name = docs.Name
	detached := pkg.detachedMarkers(files)
	for _, t := range docs.Types {
		spec := t.Decl.Specs[0].(*ast.TypeSpec)
		comment := t.Doc + detached[spec]
		parsed, _ := doccomment.Parse(comment) // its faults are reported if the type is used
		if parsed.ListsConstants && parsed.Enum == nil {
			comment += enumOfConstants(t)
		}
		pkg.types[t.Name] = &goType{TypeSpec: spec, comment: comment}
	}
	return pkg, nil
}

// parse reads the files that are built on every system, since the output is.
func (p *goPackage) parse(dir string) ([]*ast.File, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var files []*ast.File
	for _, entry := range entries {
		name := entry.Name()
		isSource := !entry.IsDir() && strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go")
		if !isSource || name == outputName || !isBuiltEverywhere(dir, name) {
			continue
		}
		file, err := parser.ParseFile(p.positions, filepath.Join(dir, name), nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

// isBuiltEverywhere is true for a file that can't be read too, so that the parser says why.
func isBuiltEverywhere(dir, name string) bool {
	for system, architecture := range map[string]string{"linux": "amd64", "windows": "arm64", "darwin": "arm64"} {
		target := build.Context{GOOS: system, GOARCH: architecture, Compiler: "gc", ReleaseTags: build.Default.ReleaseTags}
		if isBuilt, err := target.MatchFile(dir, name); err == nil && !isBuilt {
			return false
		}
	}
	return true
}

// detachedMarkers returns the markers that one empty line keeps out of a type's doc comment, as is the custom.
func (p *goPackage) detachedMarkers(files []*ast.File) map[*ast.TypeSpec]string {
	lineOf := func(pos token.Pos) int { return p.positions.Position(pos).Line }
	markers := map[*ast.TypeSpec]string{}
	for _, file := range files {
		byLastLine := map[int]*ast.CommentGroup{}
		for _, group := range file.Comments {
			byLastLine[lineOf(group.End())] = group
		}
		for _, declaration := range file.Decls {
			types, isGeneral := declaration.(*ast.GenDecl)
			if !isGeneral || types.Tok != token.TYPE || len(types.Specs) != 1 {
				continue
			}
			start := types.Pos()
			if types.Doc != nil {
				start = types.Doc.Pos()
			}
			markers[types.Specs[0].(*ast.TypeSpec)] = doccomment.Markers(byLastLine[lineOf(start)-2].Text())
		}
	}
	return markers
}

// enumOfConstants returns the marker that lists a type's constants. It is empty unless each is written as plain text.
func enumOfConstants(t *doc.Type) string {
	var values []string
	for _, block := range t.Consts {
		for _, spec := range block.Decl.Specs {
			constant := spec.(*ast.ValueSpec)
			if name, _ := constant.Type.(*ast.Ident); name != nil && name.Name != t.Name {
				continue
			}
			for _, expression := range constant.Values {
				literal, isLiteral := expression.(*ast.BasicLit)
				if !isLiteral || literal.Kind != token.STRING {
					return ""
				}
				value, _ := strconv.Unquote(literal.Value) // the parser has accepted it
				values = append(values, value)
			}
		}
	}
	if values == nil {
		return ""
	}
	return "\n" + doccomment.EnumMarker(values)
}
