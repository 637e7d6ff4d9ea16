package check_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/examples/kubelet/options"
	"github.com/componentconfig/componentconfig/internal/sample"
)

// twoStacks returns a workspace in a folder whose drop-in is in two stacks.
func twoStacks(t *testing.T) (w *check.Workspace, dir string) {
	t.Helper()
	dir = sample.Write(t, t.TempDir(), map[string]string{
		check.SettingsName: "stacks:\n- {config: a.yaml, configDir: d, flags: [--port=7]}\n- {config: b.yaml, configDir: d}\n",
		"a.yaml":           sample.V1beta1,
		"b.yaml":           sample.V1beta1 + "MaxPods: 5\nread-only-port: 1\n",
		"d/1.conf":         sample.V1beta1 + "authorization: {mode: Webhook}\n",
		"other.yaml":       "kind: Deployment\n",
	})
	w, err := check.NewWorkspace(check.Suite{Kinds: []check.Kind{check.KindOf(options.Spec())}}, check.Options{Discover: true})
	if err != nil {
		t.Fatal(err)
	}
	return w, dir
}

func TestReview(t *testing.T) {
	w, dir := twoStacks(t)
	tests := []struct {
		name       string
		reports    int
		recognised bool
		consulted  []string
	}{
		{name: "d/1.conf", reports: 2, recognised: true, consulted: []string{"a.yaml", "b.yaml", "d/" + check.SettingsName}},
		{name: "a.yaml", reports: 1, recognised: true, consulted: []string{"d/1.conf", check.SettingsName}},
		{name: check.SettingsName, reports: 2, recognised: true},
		{name: "other.yaml", reports: 1, consulted: []string{"other.yaml"}},
	}
	for _, test := range tests {
		review, err := w.Review(t.Context(), filepath.Join(dir, test.name))
		if err != nil {
			t.Fatal(err)
		}
		isMissing := func(name string) bool { return !slices.Contains(review.Consulted, filepath.Join(dir, name)) }
		if len(review.Reports) != test.reports || review.Recognised != test.recognised {
			t.Errorf("%s: %d reports, and recognised is %t", test.name, len(review.Reports), review.Recognised)
		}
		if slices.ContainsFunc(test.consulted, isMissing) {
			t.Errorf("%s: it consulted %q", test.name, review.Consulted)
		}
	}
}

func TestFixOneLeavesTheOtherFaults(t *testing.T) {
	w, dir := twoStacks(t)
	review, err := w.Review(t.Context(), filepath.Join(dir, "b.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	report := review.Reports[0]
	for i, want := range []string{"maxPods: 5\nread-only-port: 1\n", "MaxPods: 5\nreadOnlyPort: 1\n"} {
		fix, files, err := w.FixOne(t.Context(), report, report.Diagnostics[i])
		isUnsafe := strings.Contains(want, "readOnlyPort")
		if err != nil || len(files) != 1 || string(files[0].New) != sample.V1beta1+want || (fix.Risk != "") != isUnsafe {
			t.Errorf("got %+v, %+v, %v", fix, files, err)
		}
	}
}

func TestSpotsAt(t *testing.T) {
	w, dir := twoStacks(t)
	tests := []struct {
		name         string
		line, column int
		want         []string
	}{
		{name: "d/1.conf", line: 3, column: 1, want: []string{"key authorization", "key authorization"}},
		{name: "d/1.conf", line: 3, column: 23, want: []string{"value mode", "value mode"}},
		{name: "d/1.conf", line: 3, column: 15},
		{name: check.SettingsName, line: 2, column: 45, want: []string{"flag port", "value "}},
		{name: "other.yaml", line: 1, column: 1},
	}
	for _, test := range tests {
		spots, err := w.SpotsAt(t.Context(), diag.Position{File: filepath.Join(dir, test.name), Line: test.line, Column: test.column})
		var got []string
		for _, spot := range spots {
			switch {
			case spot.Flag != nil:
				got = append(got, "flag "+spot.Flag.Name)
			case spot.OnKey:
				got = append(got, "key "+spot.Values[len(spot.Values)-1].Key())
			default:
				got = append(got, "value "+spot.Values[len(spot.Values)-1].Key())
			}
		}
		if err != nil || !slices.Equal(got, test.want) {
			t.Errorf("%+v: got %q, %v", test, got, err)
		}
	}
}
