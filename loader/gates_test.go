package loader_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	k8sconversion "k8s.io/apimachinery/pkg/conversion"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/codecs"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/gates"
	"github.com/componentconfig/componentconfig/loader"
)

const (
	syncerV1 = "apiVersion: example.com/v1\nkind: Syncer\n"
	syncerV2 = "apiVersion: example.com/v2\nkind: Syncer\n"
)

type syncer struct {
	metav1.TypeMeta `json:",inline"`
	FeatureGates    map[string]bool                 `json:"featureGates,omitempty"`
	Batch           int                             `json:"batch,omitempty" config:"gate=Fast"`
	Eager           *bool                           `json:"eager,omitempty" config:"gate=Fast"`
	Mode            string                          `json:"mode,omitempty"`
	Turbo           *syncQueue                      `json:"turbo,omitempty"`
	Queues          []syncQueue                     `json:"queues,omitempty"`
	Parts           map[string]runtime.RawExtension `json:"parts,omitempty"`
}

type syncQueue struct {
	Depth int `json:"depth,omitempty"`
}

// oldSyncer has other names for the gates' map and for a field that needs a gate.
type oldSyncer struct {
	metav1.TypeMeta `json:",inline"`
	Features        map[string]bool `json:"features,omitempty"`
	Chunk           int             `json:"chunk,omitempty"`
}

type syncPart struct {
	metav1.TypeMeta `json:",inline"`
	Burst           int `json:"burst,omitempty" config:"gate=Fast"`
}

func copyByJSON[T any](in *T) *T {
	out := new(T)
	data, _ := json.Marshal(in)
	_ = json.Unmarshal(data, out)
	return out
}

func (c *syncer) DeepCopyObject() runtime.Object    { return copyByJSON(c) }
func (c *oldSyncer) DeepCopyObject() runtime.Object { return copyByJSON(c) }
func (c *syncPart) DeepCopyObject() runtime.Object  { return copyByJSON(c) }

func syncerScheme() *runtime.Scheme {
	scheme := runtime.NewScheme()
	scheme.AddKnownTypeWithName(schema.FromAPIVersionAndKind("example.com/v1", "Syncer"), &oldSyncer{})
	scheme.AddKnownTypeWithName(schema.FromAPIVersionAndKind("example.com/v2", "Syncer"), &syncer{})
	scheme.AddTypeDefaultingFunc(&syncer{}, func(obj any) {
		c := obj.(*syncer)
		c.Batch = cmp.Or(c.Batch, 10)
		for i := range c.Queues {
			c.Queues[i].Depth = cmp.Or(c.Queues[i].Depth, 3)
		}
	})
	_ = scheme.AddConversionFunc(&oldSyncer{}, &syncer{}, func(from, to any, _ k8sconversion.Scope) error {
		old := from.(*oldSyncer)
		*to.(*syncer) = syncer{FeatureGates: old.Features, Batch: old.Chunk}
		return nil
	})
	_ = scheme.AddConversionFunc(&syncer{}, &oldSyncer{}, func(from, to any, _ k8sconversion.Scope) error {
		c := from.(*syncer)
		*to.(*oldSyncer) = oldSyncer{Features: c.FeatureGates, Chunk: c.Batch}
		return nil
	})
	return scheme
}

func syncerSpec() loader.Spec[*syncer] {
	return loader.Spec[*syncer]{
		Scheme: syncerScheme(),
		Codecs: codecs.Options{Fields: map[string]codecs.Fields{"Syncer": {
			Moved: map[string]map[string]string{"v1": {"featureGates": "features", "batch": "chunk"}},
			Gated: map[string]string{"turbo": "Fast", "queues.depth": "Fast"},
		}}},
		Gates: gates.Spec{Table: gates.Table{
			"Fast":    {Stage: gates.Alpha, Needs: []string{"Cache"}, Description: "syncs in batches"},
			"Cache":   {Stage: gates.Beta, Default: true},
			"Settled": {Default: true, Locked: true},
		}},
		Flags: func(fs *pflag.FlagSet, c *syncer) { fs.IntVar(&c.Turbo.Depth, "turbo-depth", 0, "") },
		Check: func(c *syncer, checker *loader.Checker) {
			if c.Mode == "Quick" {
				checker.NeedGate("mode", "Fast")
			}
		},
	}
}

func withSyncPart(spec loader.Spec[*syncer], check func(*syncPart, *loader.Checker)) loader.Spec[*syncer] {
	part := loader.Spec[*syncPart]{Scheme: loader.SchemeFor(func(*syncPart) {}, "part.example.com/v1"), Check: check}
	spec.Nested = []loader.Nested{{Path: "parts", Parts: []loader.Part{{Name: "web", Spec: part}}}}
	return spec
}

// loadSyncer loads layers named 0, 1 and so on, and lists the errors with their places.
func loadSyncer(t *testing.T, spec loader.Spec[*syncer], args string, layers ...string) string {
	t.Helper()
	l, err := loader.New(spec)
	if err != nil {
		t.Fatal(err)
	}
	fs := pflag.NewFlagSet("", pflag.ContinueOnError)
	l.AddFlags(fs)
	if err := fs.Parse(strings.Fields(args)); err != nil {
		return err.Error()
	}
	for i, text := range layers {
		l.Sources.Documents = append(l.Sources.Documents, loader.Document{Name: fmt.Sprint(i), Data: []byte(text)})
	}
	_, err = l.Load(t.Context())
	faults, _ := errors.AsType[diag.List](err)
	var lines []string
	for _, d := range faults {
		if d.Severity != diag.Error {
			continue
		}
		line := fmt.Sprintf("%s %s", d.Position, d.Message)
		for _, related := range d.Related {
			line += fmt.Sprintf(" (%s)", related.Position)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func TestGatesAreJudgedWhereTheyAreSet(t *testing.T) {
	const (
		needsFast  = " needs the feature gate Fast, which is off"
		needsCache = "the feature gate Fast is on, and needs Cache, which is off"
	)
	for _, c := range []struct{ main, dropIn, args, want string }{
		{main: syncerV2},
		{main: syncerV2 + "featureGates: {Fats: true}", want: `0:3:16 unknown feature gate "Fats"`},
		{main: syncerV1 + "features: {Settled: false}", want: "0:3:12 the feature gate Settled is locked to true"},
		{main: syncerV2, args: "--feature-gates=Fats=true", want: `--feature-gates unknown feature gate "Fats"`},
		{main: syncerV2 + "featureGates: {Fast: true}", args: "--feature-gates=Cache=0",
			want: "0:3:16 " + needsCache + " (--feature-gates)"},
		{main: syncerV2 + "featureGates: {AllAlpha: true}", dropIn: syncerV1 + "features: {Cache: false}",
			want: "1:3:12 " + needsCache + " (0:3:16)"},

		{main: syncerV2 + "batch: 5", want: "0:3:8 batch" + needsFast},
		{main: syncerV1 + "chunk: 5\nfeatures: {AllAlpha: false}", want: "0:3:8 chunk" + needsFast + " (0:4:12)"},
		{main: syncerV2, dropIn: syncerV1 + "chunk: 5", want: "1:3:8 batch" + needsFast},
		{main: syncerV2 + "batch: 5", dropIn: syncerV1 + "features: {Fast: true}"},
		{main: syncerV2 + "batch: 5", args: "--feature-gates=Fast=true --feature-gates=Cache=true"},
		{main: syncerV2 + "batch: 10\neager: false\nqueues: [{}, {depth: 3}]"},
		{main: syncerV2 + "eager: true", want: "0:3:8 eager" + needsFast},
		{main: syncerV2 + "queues: [{}, {depth: 4}]", want: "0:3:22 queues[1].depth" + needsFast},
		{main: syncerV2 + "turbo: {}", want: "0:3:1 turbo" + needsFast},
		{main: syncerV2, args: "--turbo-depth=2", want: "--turbo-depth turbo.depth" + needsFast},
		{main: syncerV1, args: "--turbo-depth=2", want: "--turbo-depth turbo.depth" + needsFast},
		{main: syncerV2 + "mode: Quick", want: "0:3:7 mode" + needsFast},
		{main: syncerV2 + "mode: Quick\nfeatureGates: {AllAlpha: true}"},
	} {
		layers := []string{c.main}
		if c.dropIn != "" {
			layers = append(layers, c.dropIn)
		}
		if got := loadSyncer(t, syncerSpec(), c.args, layers...); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestPartsShareTheirContainersGates(t *testing.T) {
	var isOnInPart bool
	spec := withSyncPart(syncerSpec(), func(_ *syncPart, checker *loader.Checker) { isOnInPart = checker.Gates().On("Fast") })
	const file = syncerV2 + "parts: {web: {burst: 2}}\nfeatureGates: {Fast: false}"

	const want = "0:3:22 parts.web.burst needs the feature gate Fast, which is off (0:4:16)"
	if got := loadSyncer(t, spec, "", file); got != want || isOnInPart {
		t.Errorf("got %q", got)
	}
	if got := loadSyncer(t, spec, "--feature-gates=Fast=true", file); got != "" || !isOnInPart {
		t.Errorf("with the flag, got %q", got)
	}
}

func TestTheFlagOfGates(t *testing.T) {
	got := loadSyncer(t, syncerSpec(), "--feature-gates=Fast")
	if !strings.Contains(got, "Name=true or Name=false") {
		t.Errorf("with no value, got %q", got)
	}

	for _, c := range []struct {
		flag   string
		noFlag bool
		want   string
	}{
		{want: "--feature-gates pairs"},
		{flag: "features", want: "Fast (alpha, off by default: syncs in batches)"},
		{noFlag: true},
	} {
		spec := syncerSpec()
		spec.Gates.Flag = c.flag
		spec.Gates.NoFlag = c.noFlag
		l, err := loader.New(spec)
		if err != nil {
			t.Fatal(err)
		}
		fs := pflag.NewFlagSet("", pflag.ContinueOnError)
		l.AddFlags(fs)
		help := fs.FlagUsages()
		if !strings.Contains(help, c.want) || strings.Contains(help, "Settled") || strings.Contains(help, "Cache") == c.noFlag {
			t.Errorf("%+v: got\n%s", c, help)
		}
	}
}

func TestMistakesInTheSpecOfGates(t *testing.T) {
	for want, spoil := range map[string]func(*loader.Spec[*syncer]){
		`Syncer has no field "gates"`:       func(s *loader.Spec[*syncer]) { s.Gates.Field = "gates" },
		"must be a map[string]bool":         func(s *loader.Spec[*syncer]) { s.Gates.Field = "mode" },
		"which is not in the table":         func(s *loader.Spec[*syncer]) { delete(s.Gates.Table, "Cache") },
		`batch of Syncer needs the feature`: func(s *loader.Spec[*syncer]) { delete(s.Gates.Table, "Fast") },
		`burst of syncPart needs the`:       func(s *loader.Spec[*syncer]) { delete(s.Gates.Table, "Fast") },
	} {
		spec := withSyncPart(syncerSpec(), nil)
		spoil(&spec)
		if _, err := loader.New(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %s in: %v", want, err)
		}
	}
}

func TestGatesOnReload(t *testing.T) {
	spec := syncerSpec()
	spec.Live = []string{"featureGates[Fast]", "batch"}
	l, err := loader.New(spec)
	must(t, err)
	l.Sources.Config = filepath.Join(t.TempDir(), "config.yaml")
	must(t, replace(l.Sources.Config, syncerV2))
	outcomes := make(chan string, 10)
	w, err := l.Watch(t.Context(), loader.WatchOptions[*syncer]{
		Quiet:      5 * time.Millisecond,
		OnChange:   func(_ *loader.Result[*syncer], changed []string) { outcomes <- fmt.Sprint("took ", changed) },
		OnNoChange: func(*loader.Result[*syncer]) { outcomes <- "no change" },
		OnError:    func(err error) { outcomes <- err.Error() },
	})
	must(t, err)
	first := w.Current()

	const needsRestart = "needs a restart, because it changes "
	for _, step := range []struct {
		file, want string
		isOn       bool
	}{
		{file: syncerV2 + "featureGates: {Fast: true}", want: "took [featureGates[Fast]]", isOn: true},
		{file: syncerV2 + "featureGates: {Fast: false, Settled: false}", want: "is locked", isOn: true},
		{file: syncerV2 + "featureGates: {Fast: false, Cache: false}", want: needsRestart + "featureGates[Cache]", isOn: true},
		{file: syncerV2, want: "took [featureGates[Fast]]"},

		// Only the gates that an entry turns on or off count.
		{file: syncerV2 + "featureGates: {Cache: true, Fast: false, Settled: true}", want: "no change"},
		{file: syncerV2 + "featureGates: {AllBeta: true}", want: "no change"},
		{file: syncerV2 + "featureGates: {AllBeta: false}", want: needsRestart + "featureGates[AllBeta]"},
		{file: syncerV2 + "featureGates: {AllBeta: false, Cache: true}", want: "no change"},
		{file: syncerV2 + "featureGates: {AllBeta: false}", want: needsRestart + "featureGates[Cache]"},
		{file: syncerV2 + "featureGates: {AllAlpha: true}", want: "took [featureGates[AllAlpha]]", isOn: true},
		{file: syncerV2 + "featureGates: {Fast: true}", want: "no change", isOn: true},
		{file: syncerV1 + "features: {Fast: true, Cache: true}", want: "took [chunk]", isOn: true},
	} {
		must(t, replace(l.Sources.Config, step.file))
		got := <-outcomes
		if !strings.Contains(got, step.want) || w.Current().Gates.On("Fast") != step.isOn || first.Gates.On("Fast") {
			t.Fatalf("%+v: got %s", step, got)
		}
	}
}
