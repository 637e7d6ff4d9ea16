package release_test

import (
	"fmt"
	"testing"

	"github.com/componentconfig/componentconfig/gates"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
)

var fewGates = &release.Release{Minor: 30, Gates: gates.Table{
	"AllAlpha": {Stage: "alpha"},
	"AllBeta":  {Stage: "beta"},
	"Young":    {Stage: "alpha", Needs: []string{"Grown"}},
	"Grown":    {Stage: "beta", Default: true},
	"Settled":  {Stage: "ga", Default: true, Locked: true},
}}

func TestOn(t *testing.T) {
	for _, c := range []struct {
		set  map[string]bool
		gate string
		want bool
	}{
		{gate: "Young"},
		{gate: "Grown", want: true},
		{set: map[string]bool{"AllAlpha": true}, gate: "Young", want: true},
		{set: map[string]bool{"AllAlpha": true, "Young": false}, gate: "Young"},
		{set: map[string]bool{"Settled": false}, gate: "Settled", want: true},
		{gate: "GoneBeforeTheTables", want: true},
		{gate: "KubeletCrashLoopBackOffMax"}, // added later
	} {
		if got := fewGates.With(c.set).On(c.gate); got != c.want {
			t.Errorf("with %v, %s is %t", c.set, c.gate, got)
		}
	}
}

func TestFindings(t *testing.T) {
	for _, c := range []struct {
		set  map[string]bool
		want string
	}{
		{set: map[string]bool{"Young": true}},
		{set: map[string]bool{"young": true}, want: `error: unknown feature gate "young"`},
		{set: map[string]bool{"Settled": false}, want: "error: the feature gate Settled is locked to true in 1.30"},
		{
			set:  map[string]bool{"Settled": true},
			want: "warning: the feature gate Settled is locked to true, so this has no effect",
		},
		{
			set:  map[string]bool{"Young": true, "AllBeta": false},
			want: "error: the feature gate Young is on, and needs Grown, which is off",
		},
	} {
		state := fewGates.With(c.set)
		got := ""
		for _, found := range append(state.CheckEach(), state.CheckNeeds()...) {
			got += fmt.Sprintf("%s: %s", found.Severity, found.Message)
		}
		if got != c.want {
			t.Errorf("with %v, got %q and want %q", c.set, got, c.want)
		}
	}
}
