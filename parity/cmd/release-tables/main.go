// Command release-tables records what releases of Kubernetes accept, for package kinds:
//
//	go run ./cmd/release-tables v1.38.0
//
// It builds a probe against each release, which takes a few minutes. The tables
// hold names, types, defaults and releases, and none of Kubernetes' prose.
package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

//go:embed probe/probe.go
var probe []byte

// table is one release's file. The reader is kinds/internal/release.
type table struct {
	Source   string                     `json:"source"`
	Gates    map[string]json.RawMessage `json:"gates"`
	Flags    map[string]json.RawMessage `json:"flags"`
	Defaults map[string]json.RawMessage `json:"defaults"`
	// Options gives the stage of each CPU and topology manager option.
	Options map[string]string `json:"options"`
	// Plugins gives the extension points of each in-tree scheduler plugin.
	Plugins map[string][]string `json:"plugins"`
	// Fields goes into the history.
	Fields map[string][]string `json:"fields,omitempty"`
}

func main() {
	out := flag.String("out", "../kinds/internal/release/tables", "the folder of the tables")
	flag.Parse()
	for _, version := range flag.Args() {
		if err := record(version, *out); err != nil {
			log.Fatalf("%s: %v", version, err)
		}
	}
}

func record(version, out string) error {
	parts := regexp.MustCompile(`^v(1\.\d+)\.\d+$`).FindStringSubmatch(version)
	if parts == nil {
		return errors.New("a version is written as v1.38.0")
	}
	dir, err := os.MkdirTemp("", "probe")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // it is only scratch
	t := table{Source: "k8s.io/kubernetes " + version + ", Apache License 2.0"}
	source, err := runProbe(dir, version, &t)
	if err != nil {
		return err
	}
	if err := readSource(source, &t); err != nil {
		return err
	}
	if err := extendHistory(filepath.Join(out, "history.json"), parts[1], &t); err != nil {
		return err
	}
	t.Fields = nil
	return write(filepath.Join(out, parts[1]+".json"), t)
}

// runProbe fills in what Kubernetes' code can be asked, and returns where its source is.
func runProbe(dir, version string, t *table) (string, error) {
	var module struct{ Dir, GoMod string }
	if err := goJSON(dir, &module, "mod", "download", "-json", "k8s.io/kubernetes@"+version); err != nil {
		return "", err
	}
	theirs, err := os.ReadFile(module.GoMod)
	if err != nil {
		return "", err
	}
	mod := "module probe\ngo 1.26.0\nrequire k8s.io/kubernetes " + version + "\n"
	for _, staging := range regexp.MustCompile(`(k8s\.io/\S+) => \./staging`).FindAllStringSubmatch(string(theirs), -1) {
		mod += fmt.Sprintf("replace %s => %[1]s %s\n", staging[1], listed(dir, staging[1], "v0"+strings.TrimPrefix(version, "v1")))
	}
	if err := errors.Join(os.WriteFile(filepath.Join(dir, "go.mod"), []byte(mod), 0o600), os.WriteFile(filepath.Join(dir, "probe.go"), probe, 0o600)); err != nil {
		return "", err
	}
	// It runs once, so compiling it fast matters more than the reverse.
	return module.Dir, goJSON(dir, t, "run", "-mod=mod", "-tags=probe", "-gcflags=all=-N -l -dwarf=false", ".")
}

// listed returns a module's version, or the newest of that release if the module proxy lists only others.
func listed(dir, path, version string) string {
	var module struct{ Versions []string }
	if goJSON(dir, &module, "list", "-m", "-versions", "-json", path+"@latest") != nil || slices.Contains(module.Versions, version) {
		return version
	}
	for _, other := range slices.Backward(module.Versions) {
		if strings.HasPrefix(other, version[:strings.LastIndex(version, ".")+1]) && !strings.Contains(other, "-") {
			return other
		}
	}
	return version
}

func goJSON[T any](dir string, into *T, args ...string) error {
	cmd := exec.CommandContext(context.Background(), "go", args...)
	cmd.Dir, cmd.Stderr = dir, os.Stderr
	data, err := cmd.Output()
	if err != nil {
		return fmt.Errorf("go %s: %w", args[0], err)
	}
	return json.Unmarshal(data, into)
}

// write puts each entry of a table's maps on one line, so that releases compare well.
func write[T any](name string, value T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	var out []byte
	depth, inString := 0, false
	for i, c := range data {
		out = append(out, c)
		switch {
		case c == '"' && (data[i-1] != '\\' || !inString):
			inString = !inString
		case inString:
		case c == '}' || c == ']':
			depth--
		case c == '{' || c == '[':
			depth++
			fallthrough
		case c == ',':
			if depth <= 2 {
				out = append(out, '\n')
			}
		}
	}
	return os.WriteFile(name, append(out, '\n'), 0o644)
}
