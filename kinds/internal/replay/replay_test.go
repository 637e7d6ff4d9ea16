package replay

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/verdict"
	"github.com/componentconfig/componentconfig/kinds"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
)

var (
	folder = flag.String("recordings", "testdata", "the `folder` of the cases and the verdicts")
	shown  = flag.Int("shown", 10, "how many disagreements to show for each release")
)

func TestEachReleaseAgrees(t *testing.T) {
	recordings, err := verdict.Open(*folder)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range release.Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			verdicts, err := recordings.Read(name)
			if err != nil {
				t.Fatal(err)
			}
			p := newPlayer(t, name)
			disagreements := 0
			for i, c := range recordings.Cases {
				problem := p.compare(c, verdicts[i])
				if problem == "" {
					continue
				}
				disagreements++
				if disagreements <= *shown {
					t.Errorf("case %d, %s: %s\n%s%s%q", i, c.Kind, problem, c.Config, strings.Join(c.DropIns, "---\n"), c.Flags)
				}
			}
			t.Logf("%d of %d agree", len(verdicts)-disagreements, len(verdicts))
		})
	}
}

// Cases that are all valid, all faulty or the same in every release would prove little.
func TestTheCasesTellReleasesApart(t *testing.T) {
	recordings, err := verdict.Open(*folder)
	if err != nil {
		t.Fatal(err)
	}
	var previous []verdict.Verdict
	for _, name := range release.Names() {
		verdicts, err := recordings.Read(name)
		if err != nil {
			t.Fatal(err)
		}
		all, refused, turned := map[string]int{}, map[string]int{}, 0
		for i, c := range recordings.Cases {
			all[c.Kind]++
			if verdicts[i] == verdict.Refused {
				refused[c.Kind]++
			}
			if previous == nil || (previous[i] == verdict.Refused) != (verdicts[i] == verdict.Refused) {
				turned++
			}
		}
		for kind, count := range all {
			if refused[kind] < count/10 || refused[kind] > count*4/5 {
				t.Errorf("%s refuses %d of the %d cases for %s", name, refused[kind], count, kind)
			}
		}
		if turned < 20 {
			t.Errorf("%s differs from the release before on only %d cases", name, turned)
		}
		previous = verdicts
	}
}

// player checks cases for one release.
type player struct {
	*testing.T
	workspace *check.Workspace
	dir       string
}

func newPlayer(t *testing.T, release string) player {
	workspace, err := check.NewWorkspace(kinds.Suite(), check.Options{Release: release, OS: "linux"})
	if err != nil {
		t.Fatal(err)
	}
	return player{T: t, workspace: workspace, dir: t.TempDir()}
}

// compare returns how our verdict differs from Kubernetes', or "".
func (p player) compare(c verdict.Case, theirs verdict.Verdict) string {
	report, err := p.workspace.CheckStack(p.Context(), p.stackOf(c))
	switch {
	case theirs == verdict.Refused && (err != nil || report.Diagnostics.HasErrors()):
		return ""
	case theirs == verdict.Refused:
		return "we accept what Kubernetes refuses"
	case err != nil:
		return "we alone refuse: " + err.Error()
	}
	for _, d := range report.Diagnostics {
		if d.Severity == diag.Error && !stopsItLater(c.Kind, d) {
			return "we alone refuse: " + d.Path + " " + d.Message
		}
	}
	if theirs == verdict.Accepted || report.Diagnostics.HasErrors() {
		return ""
	}

	data, err := json.Marshal(report.Results[0].Config)
	if err != nil {
		p.Fatal(err)
	}
	config := strings.ReplaceAll(string(data), p.dir, verdict.Folder)
	if ours, err := verdict.AcceptedAs(c.Kind, []byte(config)); ours != theirs || err != nil {
		return "Kubernetes has another config in effect than " + config
	}
	return ""
}

// stackOf shows the workspace a case's files.
func (p player) stackOf(c verdict.Case) check.Stack {
	var stack check.Stack
	if c.Config == "" {
		stack.Kind = c.Kind
	} else {
		stack.Config = filepath.Join(p.dir, "config.yaml")
		p.workspace.SetText(stack.Config, []byte(c.Config))
	}
	if c.Flags != nil {
		stack.Flags = slices.Concat([]string{c.Kind}, c.Flags)
	}
	for i, text := range c.DropIns {
		// Each number of drop-ins has a folder, so that none is left over from an earlier case.
		stack.ConfigDir = filepath.Join(p.dir, fmt.Sprint(len(c.DropIns), ".d"))
		if err := os.MkdirAll(stack.ConfigDir, 0o700); err != nil {
			p.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(stack.ConfigDir, fmt.Sprint(i, ".conf")), []byte(text), 0o600); err != nil {
			p.Fatal(err)
		}
	}
	return stack
}
