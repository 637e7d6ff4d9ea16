package verdict

import (
	"reflect"
	"slices"
	"testing"
)

func open(t *testing.T, dir string, cases []Case) *Recordings {
	t.Helper()
	if err := WriteCases(dir, cases); err != nil {
		t.Fatal(err)
	}
	r, err := Open(dir)
	if err != nil || !reflect.DeepEqual(r.Cases, cases) {
		t.Fatalf("got %+v, %v", r, err)
	}
	return r
}

func TestVerdictsStayWithTheirCases(t *testing.T) {
	dir := t.TempDir()
	cases := []Case{{Kind: "kubelet", DropIns: []string{"a: 1\n"}}, {Kind: "kube-proxy", Flags: []string{"--v=1"}}}
	verdicts := []Verdict{Refused, Accepted}
	r := open(t, dir, cases)
	if err := r.Write("1.30", verdicts); err != nil {
		t.Fatal(err)
	}
	if got, err := r.Read("1.30"); !slices.Equal(got, verdicts) {
		t.Errorf("got %v, %v", got, err)
	}

	slices.Reverse(cases)
	if got, err := open(t, dir, cases).Read("1.30"); err == nil {
		t.Errorf("got %v for other cases", got)
	}
}

func TestWhatADigestTellsApart(t *testing.T) {
	for _, c := range []struct {
		kind, a, b string
		same       bool
	}{
		{kind: "kubelet", a: `{"a":1,"b":2}`, b: `{"kind":"K","b":2,"a":1}`, same: true},
		{kind: "kubelet", a: `{}`, b: `{"a":{"b":"0s","c":[],"d":false,"e":0,"f":null}}`, same: true},
		{kind: "kubelet", a: `{"a":1}`, b: `{"a":2}`},
		{kind: "kubelet", a: `{"a":[0,1]}`, b: `{"a":[1]}`},
		{kind: "kube-proxy", a: `{"mode":"ipvs"}`, b: `{"mode":"ipvs","iptables":{"syncPeriod":"1s"}}`, same: true},
		{kind: "kube-proxy", a: `{"mode":"ipvs"}`, b: `{"mode":"ipvs","ipvs":{"syncPeriod":"1s"}}`},
		{kind: "kube-proxy", a: `{"mode":"ipvs"}`, b: `{"mode":"ipvs","iptables":{"masqueradeAll":true}}`},
	} {
		a, errA := AcceptedAs(c.kind, []byte(c.a))
		b, errB := AcceptedAs(c.kind, []byte(c.b))
		if errA != nil || errB != nil || (a == b) != c.same {
			t.Errorf("%+v: got %s, %v and %s, %v", c, a, errA, b, errB)
		}
	}
}
