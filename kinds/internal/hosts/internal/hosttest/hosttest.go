// Package hosttest runs the table tests and the fuzz test of a host's finder, with all the real kinds and hosts.
package hosttest

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds"
)

// Case is one file, and all that must be said of it.
type Case struct {
	Name string
	// File is its name in a folder that is scanned. It is host.yaml unless set.
	File string
	// Text may start with a line break, which is dropped.
	Text string
	// Release is given as --kubernetes-version, if it is set.
	Release string
	// Want has one entry for each diagnostic, in order: "LINE SEVERITY CODE", then perhaps ": " and words of its message or hint.
	Want []string
	// NotChecked has words of some reasons that must be listed.
	NotChecked []string
	// IsOthers says that no finder may recognise the file.
	IsOthers bool
}

// Run checks each case as a subtest.
func Run(t *testing.T, cases []Case) {
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			c.compare(t, Check(t, c))
			CompareSkipping(t, c)
			compareSavedForms(t, c)
		})
	}
}

// Check returns the report on a case's file, with its results.
func Check(t testing.TB, c Case) *check.Report {
	t.Helper()
	c.Text = strings.TrimPrefix(c.Text, "\n")
	return checkIn(t, t.TempDir(), c, workspaceKey{release: c.Release})
}

func checkIn(t testing.TB, folder string, c Case, key workspaceKey) *check.Report {
	t.Helper()
	workspace, err := workspaceFor(key)
	if err != nil {
		t.Fatal(err)
	}
	name := filepath.Join(folder, cmp.Or(c.File, "host.yaml"))
	workspace.SetText(name, []byte(c.Text))
	defer workspace.ForgetText(name)
	report, err := workspace.CheckFile(t.Context(), name)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// workspaces holds one for each key, since it takes a while to build the specs.
var workspaces sync.Map

type workspaceKey struct {
	release string
	// parsesAll says that no file is passed over at a glance.
	parsesAll bool
}

func workspaceFor(key workspaceKey) (*check.Workspace, error) {
	if known, ok := workspaces.Load(key); ok {
		return known.(*check.Workspace), nil
	}
	suite := kinds.Suite()
	if key.parsesAll {
		suite.Finders = append(suite.Finders, check.Finder{Name: "one with no MayFind"})
	}
	workspace, err := check.NewWorkspace(suite, check.Options{Release: key.release, Discover: true})
	if err == nil {
		workspaces.Store(key, workspace)
	}
	return workspace, err
}

func (c Case) compare(t *testing.T, report *check.Report) {
	t.Helper()
	var got []string
	isRight := len(report.Diagnostics) == len(c.Want)
	for i, d := range report.Diagnostics {
		head := fmt.Sprintf("%d %s %s", d.Position.Line, d.Severity, d.Code)
		said := d.Message + "; " + d.Hint
		got = append(got, head+": "+said)
		if isRight {
			wantedHead, words, _ := strings.Cut(c.Want[i], ": ")
			isRight = head == wantedHead && strings.Contains(said, words)
		}
	}
	if !isRight {
		t.Errorf("got:\n  %s\nwant:\n  %s", strings.Join(got, "\n  "), strings.Join(c.Want, "\n  "))
	}
	for _, words := range c.NotChecked {
		if listed := fmt.Sprint(report.NotChecked); !strings.Contains(listed, words) {
			t.Errorf("%q is not among what was not checked: %s", words, listed)
		}
	}
	if isOthers := report.Checked == 0; isOthers != c.IsOthers {
		t.Errorf("%d documents were checked, and %d skipped", report.Checked, report.Skipped)
	}
}

// Fuzz changes the cases' texts at random. No text may end the check, or get a diagnostic that has no place in it.
func Fuzz(f *testing.F, cases []Case) {
	for i, c := range cases {
		f.Add(uint(i), c.Text)
	}
	f.Fuzz(func(t *testing.T, index uint, text string) {
		c := cases[index%uint(len(cases))]
		c.Text = text
		for _, d := range Check(t, c).Diagnostics {
			if d.Position.Line < 1 || d.Position.Line > len(text)+1 {
				t.Errorf("%s has no line of the file: %s", d.Position, d.Message)
			}
		}
	})
}
