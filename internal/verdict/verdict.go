// Package verdict stores what each release of Kubernetes says of some config files and command lines.
// The module parity records that, and the tests of kinds replay it.
//
// A folder of recordings holds the cases once, and a file for each release. Such a file starts with a digest of the
// cases, so that the two can't part unnoticed, and goes on with one line for each case.
package verdict

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Folder stands, in a case and in a config in effect, for the folder that holds the case's files.
const Folder = "/probe"

const casesFile = "cases.json.gz"

// Case is what a component is started with.
type Case struct {
	// Kind is a component or a kind of file, as in --kind.
	Kind    string   `json:"kind"`
	Config  string   `json:"config,omitempty"`
	DropIns []string `json:"dropIns,omitempty"`
	Flags   []string `json:"flags,omitempty"`
}

// Verdict is Refused, Accepted, or the result of [AcceptedAs].
type Verdict string

// These are the verdicts that say nothing about the config in effect.
const (
	Refused  Verdict = "-"
	Accepted Verdict = "+"
)

// WriteCases replaces the cases in a folder. Each release has to be recorded again after that.
func WriteCases(dir string, cases []Case) error {
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	if err := errors.Join(json.NewEncoder(zipper).Encode(cases), zipper.Close()); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, casesFile), packed.Bytes(), 0o644)
}

// Recordings is a folder, and its cases.
type Recordings struct {
	Cases []Case

	dir string
	// heading is the first line of each release's file.
	heading string
}

// Open reads the cases in a folder.
func Open(dir string) (*Recordings, error) {
	packed, err := os.ReadFile(filepath.Join(dir, casesFile))
	if err != nil {
		return nil, err
	}
	unzipper, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	r := &Recordings{dir: dir, heading: fmt.Sprintf("%x", sha256.Sum256(packed))}
	return r, json.NewDecoder(unzipper).Decode(&r.Cases)
}

// Write stores the verdicts of a release such as "1.35", in the order of the cases.
func (r *Recordings) Write(release string, verdicts []Verdict) error {
	text := fmt.Appendln(nil, r.heading)
	for _, v := range verdicts {
		text = fmt.Appendln(text, v)
	}
	return os.WriteFile(r.file(release), text, 0o644)
}

// Read returns the verdicts of a release, in the order of the cases.
func (r *Recordings) Read(release string) ([]Verdict, error) {
	text, err := os.ReadFile(r.file(release))
	if err != nil {
		return nil, err
	}
	lines := strings.Fields(string(text))
	if len(lines) != 1+len(r.Cases) || lines[0] != r.heading {
		return nil, fmt.Errorf("the verdicts of %s are on other cases; record that release again", release)
	}
	verdicts := make([]Verdict, len(r.Cases))
	for i, line := range lines[1:] {
		verdicts[i] = Verdict(line)
	}
	return verdicts, nil
}

func (r *Recordings) file(release string) string { return filepath.Join(r.dir, release+".txt") }
