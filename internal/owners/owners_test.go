package owners_test

import (
	"slices"
	"testing"

	manager "github.com/componentconfig/componentconfig/examples/controllermanager/options"
	kubelet "github.com/componentconfig/componentconfig/examples/kubelet/options"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/owners"
	"github.com/componentconfig/componentconfig/internal/pipeline"
	"github.com/componentconfig/componentconfig/internal/sample"
	"github.com/componentconfig/componentconfig/internal/source"
	"github.com/componentconfig/componentconfig/loader"
)

// claimsOf loads a main file with the drop-ins "mine" and "theirs".
func claimsOf(t *testing.T, spec loader.AnySpec, main, mine, theirs string) map[string][]owners.Claim {
	t.Helper()
	c, err := component.Compile(spec)
	if err != nil {
		t.Fatal(err)
	}
	res, faults := pipeline.Load(c, pipeline.Parse(c, source.Snapshot{Texts: []source.Text{
		{Role: source.Main, Name: "main", Data: []byte(main)},
		{Role: source.DropIn, Name: "mine", Data: []byte(mine)},
		{Role: source.DropIn, Name: "theirs", Data: []byte(theirs)},
	}}))
	if res == nil {
		t.Fatal(faults)
	}
	return owners.Claims(res)
}

func kubeletClaims(t *testing.T, mine, theirs string) map[string][]owners.Claim {
	t.Helper()
	return claimsOf(t, kubelet.Spec(), sample.V1beta2+"port: 1\n", sample.V1beta2+mine, sample.V1beta2+theirs)
}

func names(claims []owners.Claim) []string {
	var out []string
	for _, c := range claims {
		out = append(out, c.Name)
	}
	return out
}

const item = `listeners[port=80,protocol="TCP"]`

func TestClaims(t *testing.T) {
	for text, want := range map[string][]string{
		"":                                 nil,
		"colour: red":                      nil,
		"tls: {}":                          nil,
		"maxPods: null":                    {"maxPods"},
		"tls: {certFile: /a}":              {"tls.certFile"},
		"clusterDNS: [1.1.1.1, 2.2.2.2]":   {"clusterDNS"},
		"featureGates: {A: true, B: null}": {"featureGates[A]", "featureGates[B]"},
		"listeners: [{port: 80}]":          {item + ".port", item},
	} {
		claims := kubeletClaims(t, text, "")
		if got := names(claims["mine"]); !slices.Equal(got, want) || claims["main"] != nil {
			t.Errorf("%q claims %q, want %q; the main file claims %q", text, got, want, names(claims["main"]))
		}
	}
}

func TestConflicts(t *testing.T) {
	const address = item + ".address"
	const listener = "listeners: [{port: 80, address: 10.0.0.1}]"
	for _, c := range []struct {
		mine, theirs string
		// want has my name and theirs for each conflict.
		want []string
	}{
		{mine: "maxPods: 1", theirs: "port: 2"},
		{mine: "syncFrequency: 60s", theirs: "syncFrequency: 1m"},
		{mine: "evictionHard: {a: 1Gi}", theirs: "evictionHard: {a: 1024Mi, b: 1Gi}"},
		{mine: "tls: null", theirs: "tls: {certFile: null}"},
		{mine: "listeners: [{port: 80, protocol: UDP}]", theirs: listener},
		{mine: "maxPods: 1", theirs: "maxPods: 2", want: []string{"maxPods", "maxPods"}},
		{mine: "maxPods: null", theirs: "maxPods: 2", want: []string{"maxPods", "maxPods"}},
		{mine: "tls: null", theirs: "tls: {certFile: /a}", want: []string{"tls", "tls.certFile"}},
		{mine: "tls: {certFile: /a}", theirs: "tls: null", want: []string{"tls.certFile", "tls"}},
		{mine: "listeners: null", theirs: listener, want: []string{"listeners", item}},
		{mine: "listeners: [{port: 80, $patch: delete}]", theirs: listener, want: []string{item, item}},
		{mine: "listeners: [{port: 80, address: 10.0.0.2}]", theirs: listener, want: []string{address, address}},
	} {
		claims := kubeletClaims(t, c.mine, c.theirs)
		var got []string
		for _, conflict := range owners.NewSet(claims["mine"]).Conflicts(claims["theirs"]) {
			got = append(got, conflict.Mine.Name, conflict.Theirs.Name)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%q against %q: got %q, want %q", c.mine, c.theirs, got, c.want)
		}
	}
}

func TestAPartConflictsAcrossVersionsAndForms(t *testing.T) {
	const (
		container = "apiVersion: controllermanager.config.example.com/v1beta2\nkind: ControllerManagerConfiguration\n"
		oldJob    = "apiVersion: job.controllers.example.com/v1beta1\nkind: JobControllerConfiguration\ngracePeriod: 1s\n"
	)
	inline := container + "controllers: {job: {terminationGracePeriod: 2s}}"
	claims := claimsOf(t, manager.Container().Spec(), container, oldJob, inline)
	conflicts := owners.NewSet(claims["mine"]).Conflicts(claims["theirs"])
	if len(conflicts) != 1 || conflicts[0].Mine.Name != "controllers.job.terminationGracePeriod" {
		t.Errorf("got %+v", conflicts)
	}
}

func TestFieldsV1(t *testing.T) {
	got, err := owners.FieldsV1(kubeletClaims(t, "maxPods: 1\nlisteners: [{port: 80}]", "")["mine"])
	const want = `{"f:listeners":{"k:{\"port\":80,\"protocol\":\"TCP\"}":{".":{},"f:port":{}}},"f:maxPods":{}}`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}
