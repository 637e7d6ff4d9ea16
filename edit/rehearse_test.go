package edit

import (
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/examples/kubelet/options"
	"github.com/componentconfig/componentconfig/internal/sample"
)

func TestEachStateThatCouldBreakARuleIsRehearsed(t *testing.T) {
	const (
		low  = "imageGCLowThresholdPercent: "
		high = "imageGCHighThresholdPercent: "
	)
	for _, c := range []struct {
		name, manager string
		owners        []string
		refused       bool
	}{
		{name: "the low mark rises first", manager: "a", owners: []string{low + "10", high + "20", "maxPods: 1"}, refused: true},
		{name: "the high mark rises first", manager: "a", owners: []string{high + "20", low + "10", "maxPods: 1"}},
		{name: "a later owner hides the low mark", manager: "a", owners: []string{low + "10", high + "20", low + "5"}},
		{name: "the last to hide it goes first", manager: "a", owners: []string{low + "5", low + "10", high + "20"}, refused: true},
		{name: "the manager hides both", manager: "z", owners: []string{low + "10", high + "20", "maxPods: 1"}},
	} {
		files := map[string]string{"main.yaml": sample.V1beta2}
		for i, body := range c.owners {
			files["d/m"+string(rune('0'+i))+".conf"] = sample.V1beta2 + body + "\n"
		}
		dir := sample.Write(t, t.TempDir(), files)
		opts := ApplyOptions{Config: dir + "/main.yaml", ConfigDir: dir + "/d", Manager: c.manager, Force: true, DryRun: true}
		mine := sample.V1beta2 + low + "50\n" + high + "60\nmaxPods: 2\n"
		_, err := Apply(t.Context(), options.Spec(), "mine.yaml", []byte(mine), opts)
		if c.refused != (err != nil) || c.refused && !strings.Contains(err.Error(), "would not load between") {
			t.Errorf("%s: got %v", c.name, err)
		}
	}
}
