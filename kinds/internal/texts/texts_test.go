package texts

import (
	"maps"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/componentconfig/componentconfig/kinds/internal/release"
)

func TestDocsTakeInSections(t *testing.T) {
	cases := []struct {
		name, file string
		want       []string
	}{
		{name: "plain paths", file: "'': The kind.\na.b: A field.", want: []string{"", "a.b"}},
		{name: "under a field", file: "a.*: shape", want: []string{"a.score", "a.utilization"}},
		{name: "at the top", file: "'*': shape", want: []string{"score", "utilization"}},
		{
			name: "a map's keys",
			file: "a.*: reserved-resources",
			want: []string{"a[cpu]", "a[ephemeral-storage]", "a[memory]", "a[pid]"},
		},
	}
	for _, c := range cases {
		docs := Docs(fstest.MapFS{"docs/kind.yaml": {Data: []byte(c.file)}}, "kind")
		if got := slices.Sorted(maps.Keys(docs.Descriptions)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestAComponentsOwnTextWins(t *testing.T) {
	own := Flag(release.Kubelet, "kubeconfig")
	common := Flag(release.Scheduler, "kubeconfig")
	if own == "" || common == "" || own == common {
		t.Errorf("the kubelet has %q, and the scheduler %q", own, common)
	}
}

func TestEachTextHasAFlagOrAGate(t *testing.T) {
	// The tables have only the flags of Linux, and "" is a component itself.
	flags := map[string]bool{
		"kubelet/windows-priorityclass": true, "shared/windows-service": true,
		"kube-apiserver/": true, "kube-controller-manager/": true,
	}
	gates := map[string]bool{}
	for _, name := range release.Names() {
		r, err := release.Get(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, component := range release.Components {
			command := r.Command(component)
			for gate := range command.Release.Gates {
				gates[gate] = true
			}
			for flagName, flag := range command.Flags {
				if flag.Field == "" {
					flags[component+"/"+flagName] = true
					flags["shared/"+flagName] = true
				}
			}
		}
	}

	for owner, texts := range flagTexts() {
		for name := range texts {
			if !flags[owner+"/"+name] {
				t.Errorf("--%s has a text under %s, but there is no such flag that sets no field", name, owner)
			}
		}
	}
	for name := range gateTexts() {
		if !gates[name] {
			t.Errorf("%s has a text, but no release has that gate", name)
		}
	}
}
