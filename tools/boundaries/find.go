package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// This file finds the release numbers in the code, and writes the overlay that wraps them.

// goPackage is what "go list" says of a package.
type goPackage struct {
	Dir, ImportPath, Name                       string
	GoFiles, TestGoFiles, XTestGoFiles, Imports []string
}

func listPackages() ([]goPackage, error) {
	out, err := output(".", nil, "go", "list", "-json", "./kinds/...")
	if err != nil {
		return nil, err
	}
	var packages []goPackage
	decoder := json.NewDecoder(bytes.NewReader(out))
	for decoder.More() {
		var p goPackage
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		packages = append(packages, p)
	}
	return packages, nil
}

// boundary is a release number in the code, such as 35 or "1.35".
type boundary struct {
	owner goPackage
	// file is relative to the repository.
	file         string
	line, column int
	minor        int
	// isFirst says that it is surely the first release that has something, as the argument of Since is.
	isFirst bool
}

// place is also the name of the environment variable that moves the boundary.
func (b boundary) place() string { return fmt.Sprintf("%s:%d:%d", b.file, b.line, b.column) }

// releases are the minor numbers of those that have tables.
type releases struct{ oldest, newest int }

func knownReleases() (releases, error) {
	tables, err := filepath.Glob("kinds/internal/release/tables/1.*.json")
	if err != nil || len(tables) == 0 {
		return releases{}, errors.New("found no table of a release")
	}
	minorOf := func(table string) int {
		minor, _ := strconv.Atoi(strings.Split(filepath.Base(table), ".")[1]) // a table is named after its release
		return minor
	}
	return releases{oldest: minorOf(tables[0]), newest: minorOf(tables[len(tables)-1])}, nil
}

// canTell reports whether a known release may get another result once a boundary has moved.
func (r releases) canTell(b boundary, by int) bool {
	lower := min(b.minor, b.minor+by)
	upper := lower + 1
	if b.isFirst {
		upper = lower // only the lower of the two changes sides
	}
	return upper >= r.oldest && lower <= r.newest
}

// shifters is added to each package that has a boundary.
const shifters = `package %s

import ("os"; "strconv")

func shiftedMinor(place string, minor int) int { by, _ := strconv.Atoi(os.Getenv(place)); return minor + by }

func shiftedName(place string, minor int) string { return "1." + strconv.Itoa(shiftedMinor(place, minor)) }
`

// writeOverlay returns the boundaries, and the name of the file for the go command's -overlay.
func writeOverlay(packages []goPackage, scratch string) ([]boundary, string, error) {
	var all []boundary
	texts := map[string][]byte{}
	for _, p := range packages {
		for _, name := range p.GoFiles {
			found, text, err := wrapFile(p, name)
			if err != nil {
				return nil, "", err
			}
			if len(found) > 0 {
				all = append(all, found...)
				texts[filepath.Join(p.Dir, name)] = text
				texts[filepath.Join(p.Dir, "shifters.go")] = fmt.Appendf(nil, shifters, p.Name)
			}
		}
	}

	copies := map[string]string{}
	for name, text := range texts {
		copies[name] = filepath.Join(scratch, fmt.Sprint(len(copies), ".go"))
		if err := os.WriteFile(copies[name], text, 0o600); err != nil {
			return nil, "", err
		}
	}
	overlay := filepath.Join(scratch, "overlay.json")
	data, _ := json.Marshal(map[string]map[string]string{"Replace": copies}) // strings always marshal
	return all, overlay, os.WriteFile(overlay, data, 0o600)
}

// releaseLiteral matches the literals that may be a release: 20 to 49, and "1.20" to "1.49".
var releaseLiteral = regexp.MustCompile(`^(?:([2-4]\d)|"1\.([2-4]\d)")$`)

// wrapFile returns a file's boundaries, and its text with each of them wrapped in a call of a shifter.
func wrapFile(p goPackage, name string) ([]boundary, []byte, error) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, filepath.Join(p.Dir, name), nil, parser.ParseComments)
	if err != nil {
		return nil, nil, err
	}
	folder := p.ImportPath[strings.Index(p.ImportPath, "/kinds")+1:]

	var found []boundary
	ast.PreorderStack(file, nil, func(node ast.Node, parents []ast.Node) bool {
		literal, isLiteral := node.(*ast.BasicLit)
		if !isLiteral {
			return true
		}
		match := releaseLiteral.FindStringSubmatch(literal.Value)
		parent := parents[len(parents)-1]
		if match == nil || isOtherNumber(parent) {
			return true
		}
		at := files.Position(literal.Pos())
		minor, _ := strconv.Atoi(match[1] + match[2]) // the pattern admits only digits
		b := boundary{owner: p, file: folder + "/" + name, line: at.Line, column: at.Column, minor: minor}
		b.isFirst = nameOf(parent) == "Since"
		found = append(found, b)

		shifter := "shiftedMinor"
		if literal.Kind == token.STRING {
			shifter = "shiftedName"
		}
		literal.Value = fmt.Sprintf("%s(%q, %d)", shifter, b.place(), minor)
		for _, around := range parents {
			if declaration, ok := around.(*ast.GenDecl); ok {
				declaration.Tok = token.VAR // a constant can't come from a call
			}
		}
		return true
	})

	var text bytes.Buffer
	err = format.Node(&text, files, file)
	return found, text.Bytes(), err
}

// otherNumbers names the functions and the variables whose numbers only look like releases. Any that is
// missing here shows up as a survivor, so no boundary can go unseen.
var otherNumbers = []string{"ParseInt", "ParseUint", "ParseFloat", "Between", "deepest", "byDefault"}

// isOtherNumber reports whether a literal is no release, given the node that holds it.
func isOtherNumber(parent ast.Node) bool {
	if operation, ok := parent.(*ast.BinaryExpr); ok {
		return operation.Op == token.SHL || operation.Op == token.MUL
	}
	return slices.Contains(otherNumbers, nameOf(parent))
}

// nameOf returns the name of the function that a node calls, or of the last variable that it sets. It may be "".
func nameOf(node ast.Node) string {
	switch n := node.(type) {
	case *ast.Ident:
		return n.Name
	case *ast.SelectorExpr:
		return n.Sel.Name
	case *ast.CallExpr:
		return nameOf(n.Fun)
	case *ast.ValueSpec:
		return nameOf(n.Names[len(n.Names)-1])
	case *ast.AssignStmt:
		return nameOf(n.Lhs[len(n.Lhs)-1])
	}
	return ""
}
