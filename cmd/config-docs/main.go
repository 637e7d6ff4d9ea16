// Command config-docs makes the doc comments of a config's types known to "explain", to schemas and to editors.
//
//	//go:generate go run github.com/componentconfig/componentconfig/cmd/config-docs
//
// It takes folders of Go packages, by default the current one. One that ends in /... stands for all below it too.
// In each it writes zz_generated.docs.go, which gives the types a DocComments method and imports nothing.
// It only parses, so a package needn't compile.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

func main() {
	flag.Usage = func() { fmt.Fprintln(flag.CommandLine.Output(), "usage: config-docs [FOLDER | FOLDER/...]...") }
	flag.Parse()
	patterns := flag.Args()
	if len(patterns) == 0 {
		patterns = []string{"."}
	}
	for _, pattern := range patterns {
		if err := generateAll(pattern); err != nil {
			fmt.Fprintln(os.Stderr, "config-docs:", err)
			os.Exit(1)
		}
	}
}

// generateAll passes over the folders that the go command does: hidden ones, testdata, vendor and other modules.
func generateAll(pattern string) error {
	root, isTree := strings.CutSuffix(pattern, "/...")
	if !isTree {
		return generate(root)
	}
	return filepath.WalkDir(root, func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		name := entry.Name()
		_, noModule := os.Stat(filepath.Join(dir, "go.mod"))
		isIgnored := name[0] == '.' || name[0] == '_' || name == "testdata" || name == "vendor" || noModule == nil
		if isIgnored && dir != root {
			return filepath.SkipDir
		}
		return generate(dir)
	})
}

// generate writes the file of one folder, or removes it if no type has comments any more.
func generate(dir string) error {
	name := filepath.Join(dir, outputName)
	old, err := os.ReadFile(name)
	exists := !errors.Is(err, fs.ErrNotExist)
	if exists && err != nil {
		return err
	}
	if exists && !bytes.HasPrefix(old, []byte(outputHeader)) {
		return fmt.Errorf("%s was not written by config-docs, so it is left as it is", name)
	}

	pkg, err := readPackage(dir)
	if err != nil {
		return err
	}
	tables, err := pkg.tables()
	switch {
	case err != nil:
		return err
	case len(tables) == 0 && exists:
		return os.Remove(name)
	case len(tables) == 0:
		return nil
	}
	source, err := sourceOf(pkg.name, tables)
	if err != nil {
		return err
	}
	return os.WriteFile(name, source, 0o644)
}
