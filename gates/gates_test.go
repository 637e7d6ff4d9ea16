package gates_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/gates"
)

var table = gates.Table{
	"Young":   {Stage: gates.Alpha, Needs: []string{"Grown"}},
	"Grown":   {Stage: gates.Beta, Default: true},
	"Settled": {Default: true, Locked: true},
	"Fixed":   {Stage: gates.Beta, Default: true, Locked: true},
	"Old":     {Stage: gates.Deprecated},
	"Fading":  {Stage: gates.Beta, Deprecated: "use Grown"},
	"Future":  {Stage: gates.Unreleased, Default: true},
}

type set = map[string]bool

func TestOn(t *testing.T) {
	for _, c := range []struct {
		set         set
		gate, setBy string
		want        bool
	}{
		{gate: "Young"},
		{gate: "Grown", want: true},
		{set: set{"Young": true}, gate: "Young", setBy: "Young", want: true},
		{set: set{"AllAlpha": true}, gate: "Young", setBy: "AllAlpha", want: true},
		{set: set{"AllAlpha": true, "Young": false}, gate: "Young", setBy: "Young"},
		{set: set{"AllBeta": false}, gate: "Grown", setBy: "AllBeta"},
		{set: set{"AllAlpha": true, "AllBeta": true}, gate: "Old"},
		{set: set{"Settled": false}, gate: "Settled", want: true},
		{set: set{"AllBeta": false}, gate: "Fixed", setBy: "AllBeta"},
		{set: set{"AllBeta": false, "Fixed": true}, gate: "Fixed", setBy: "Fixed", want: true},
		{set: set{"Future": true}, gate: "Future"},
		{set: set{"Other": true}, gate: "Other"},
	} {
		state := gates.Spec{Table: table}.With(c.set)
		if state.On(c.gate) != c.want || state.SetBy(c.gate) != c.setBy {
			t.Errorf("with %v, %s is %t by %q", c.set, c.gate, state.On(c.gate), state.SetBy(c.gate))
		}
	}
	if (gates.State{}).On("Grown") {
		t.Error("the zero state has a gate on")
	}
}

func describe(state gates.State) string {
	var lines []string
	for _, f := range append(state.CheckEach(), state.CheckNeeds()...) {
		lines = append(lines, fmt.Sprintf("%s: %s; %s %v", f.Severity, f.Message, f.Hint, f.Others))
	}
	return strings.Join(lines, "\n")
}

func TestFindings(t *testing.T) {
	for _, c := range []struct {
		set  set
		want string
	}{
		{set: set{"Young": true, "AllBeta": true}},
		{set: set{"Fixed": true, "AllBeta": false}},
		{set: set{"young": true}, want: `error: unknown feature gate "young"; did you mean "Young"?`},
		{set: set{"allAlpha": true}, want: `error: unknown feature gate "allAlpha"; did you mean "AllAlpha"?`},
		{set: set{"X": true}, want: `error: unknown feature gate "X"; the gates are AllAlpha, AllBeta, Fading, Fixed,`},
		{set: set{"Future": false}, want: "error: the feature gate Future belongs to a later version"},
		{set: set{"Settled": false}, want: "error: the feature gate Settled is locked to true; remove it"},
		{set: set{"Settled": true}, want: "warning: the feature gate Settled is locked to true, so this has no effect"},
		{set: set{"Old": false}, want: "warning: the feature gate Old is deprecated; stop setting it"},
		{set: set{"Fading": true}, want: "warning: the feature gate Fading is deprecated; use Grown"},
		{
			set:  set{"Young": true, "AllBeta": false},
			want: "error: the feature gate Young is on, and needs Grown, which is off; turn Grown on, or Young off [AllBeta]",
		},
	} {
		got := describe(gates.Spec{Table: table}.With(c.set))
		if !strings.HasPrefix(got, c.want) || (got == "") != (c.want == "") || strings.Contains(got, "\n") {
			t.Errorf("with %v, got %q and want %q", c.set, got, c.want)
		}
	}
}

func TestRevise(t *testing.T) {
	spec := gates.Spec{Table: table, Revise: func(f *gates.Finding) bool {
		f.Hint = "it was removed in 2.0"
		return f.Reason == gates.Unknown
	}}
	const want = `error: unknown feature gate "Gone"; it was removed in 2.0 []`
	if got := describe(spec.With(set{"Gone": true, "Old": true})); got != want {
		t.Errorf("got %q", got)
	}
}

func TestValidate(t *testing.T) {
	if err := (gates.Spec{Table: table}).Validate(); err != nil {
		t.Error(err)
	}
	for want, faulty := range map[string]gates.Table{
		`"A=B" can't name a feature gate`:      {"A=B": {}},
		`unknown stage "Alpha"`:                {"A": {Stage: "Alpha"}},
		`needs "B", which is not in the table`: {"A": {Needs: []string{"B"}}},
		"on by default, and needs B":           {"A": {Default: true, Needs: []string{"B"}}, "B": {}},
	} {
		if err := (gates.Spec{Table: faulty}).Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %s in: %v", want, err)
		}
	}
}
