// Command release-tables records what releases of Kubernetes accept, for package kinds:
//
//	go run ./cmd/release-tables v1.38.0
//
// It builds a probe of each component against each release, which takes several minutes.
// The tables hold names, types, defaults and releases, and none of Kubernetes' prose.
// The probes also give their verdicts on the stored cases, which the tests of kinds replay.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/componentconfig/componentconfig/internal/verdict"
	"github.com/componentconfig/componentconfig/parity/internal/cases"
)

// table is one release's file. The reader is kinds/internal/release.
type table struct {
	Source   string                     `json:"source"`
	Gates    map[string]json.RawMessage `json:"gates"`
	Defaults map[string]json.RawMessage `json:"defaults"`
	// Options gives the stage of each CPU and topology manager option.
	Options map[string]string `json:"options"`
	// Plugins gives the extension points of each in-tree scheduler plugin.
	Plugins map[string][]string `json:"plugins"`
	// Fields goes into the history.
	Fields map[string][]string `json:"fields,omitempty"`
}

var (
	out        = flag.String("out", "../kinds/internal/release", "the `folder` of the package that holds the tables")
	recordings = flag.String("recordings", "../kinds/internal/replay/testdata", "the `folder` of the cases and the verdicts")
	keep       = flag.String("keep", "", "a `folder` in which the probes are kept, so that no release is built twice")
	seed       = flag.Uint64("seed", 0, "replace the cases with those of this seed; each release then has to be recorded")
)

func main() {
	flag.Parse()
	if *seed != 0 {
		if err := replaceCases(); err != nil {
			log.Fatal(err)
		}
	}
	for _, version := range flag.Args() {
		if err := record(version); err != nil {
			log.Fatalf("%s: %v", version, err)
		}
	}
}

func replaceCases() error {
	made, err := cases.Make(*seed, *out)
	if err != nil {
		return err
	}
	return verdict.WriteCases(*recordings, made)
}

var versionText = regexp.MustCompile(`^v(1\.(\d{1,3}))\.\d+$`)

func record(version string) error {
	parts := versionText.FindStringSubmatch(version)
	if parts == nil {
		return errors.New("a version is written as v1.38.0")
	}
	release := parts[1]
	minor, _ := strconv.Atoi(parts[2]) // the pattern admits only digits

	scratch, err := os.MkdirTemp("", "probe")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // it is only scratch
	var module struct{ Dir, GoMod string }
	if err := goJSON(scratch, &module, "mod", "download", "-json", "k8s.io/kubernetes@"+version); err != nil {
		return err
	}
	dir := scratch
	if *keep != "" {
		dir = filepath.Join(*keep, version)
	}
	if _, err := os.Stat(filepath.Join(dir, "bin")); err != nil {
		if err := buildProbes(dir, version, minor, module.GoMod); err != nil {
			return err
		}
	}
	if err := describe(dir); err != nil {
		return err
	}
	if err := recordTables(dir, version, minor, module.Dir); err != nil {
		return err
	}
	return recordVerdicts(dir, release, *recordings)
}

// recordTables puts into the tables what the probes' descriptions in a folder say, and what the release's source does.
func recordTables(answers, version string, minor int, sourceDir string) error {
	t := table{Source: "k8s.io/kubernetes " + version + ", Apache License 2.0"}
	if err := read(filepath.Join(answers, "kubelet.json"), &t); err != nil {
		return err
	}
	var scheduler table
	if err := read(filepath.Join(answers, "kube-scheduler.json"), &scheduler); err != nil {
		return err
	}
	t.Plugins = scheduler.Plugins
	if err := readSource(sourceDir, &t); err != nil {
		return err
	}
	for _, name := range components {
		file := name + ".json"
		if err := extendCommand(filepath.Join(*out, "commands", file), filepath.Join(answers, file), minor, t.Gates); err != nil {
			return err
		}
	}
	if err := extendHistory(filepath.Join(*out, "tables", "history.json"), minor, &t); err != nil {
		return err
	}
	t.Fields = nil
	return write(filepath.Join(*out, "tables", fmt.Sprintf("1.%d.json", minor)), t)
}

func read[T any](name string, into *T) error {
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

// readIfThere is read for a table that the first release starts.
func readIfThere[T any](name string, into *T) error {
	if err := read(name, into); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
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
