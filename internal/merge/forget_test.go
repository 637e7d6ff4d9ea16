package merge_test

import (
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/conversion"
	"k8s.io/apimachinery/pkg/runtime"
	"pgregory.net/rapid"

	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/decode"
	"github.com/componentconfig/componentconfig/internal/merge"
	"github.com/componentconfig/componentconfig/internal/sample"
	"github.com/componentconfig/componentconfig/internal/sample/queue"
	"github.com/componentconfig/componentconfig/internal/sample/toy"
	"github.com/componentconfig/componentconfig/internal/tree"
)

func queueUp(t testing.TB, scheme *runtime.Scheme) merge.Crossing {
	t.Helper()
	policy := catalog.Policy{Fields: func(string) catalog.Fields { return catalog.Fields{} }}
	kind, err := catalog.New(scheme, policy).Kind(queue.Kind)
	if err != nil {
		t.Fatal(err)
	}
	return merge.Crossing{From: kind.Version("v1"), To: kind.Version("v2")}
}

func patchesOf(t testing.TB, texts ...string) []merge.Layer {
	layers := make([]merge.Layer, len(texts))
	for i, text := range texts {
		layers[i] = merge.Layer{Node: toy.Parse(t, fmt.Sprint(i), text), Patch: true}
	}
	return layers
}

// outcome describes the config that carried layers give, and their faults.
func outcome(crossing merge.Crossing, carried merge.Carried) string {
	merged := decode.Checked(merge.Over(crossing.Below, carried.Layers, crossing.To), crossing.To)
	body, err := crossing.To.Body(merged)
	text := fmt.Sprint(tree.Inline(body), err)
	for _, fault := range carried.Faults {
		text += fmt.Sprint(" ", fault.Problem, fault.Node.Position())
	}
	return text
}

func TestForgettingChangesNoOutcome(t *testing.T) {
	sample.Seed(t, 150)
	up := queueUp(t, queue.SchemeWithInternal())
	rapid.Check(t, func(r *rapid.T) {
		crossing := up
		header := queue.V1
		below := "address: main:1\nlabels: {a: main}"
		if rapid.Bool().Draw(r, "down") {
			crossing = merge.Crossing{From: up.To, To: up.From}
			header = queue.V2
			below = "host: main\nlabels: {a: main}"
		}
		crossing.Below = toy.Parse(t, "main", below)
		texts := []string{header + "labels: {b: first, z: first}"}
		for range 3 {
			for _, text := range queue.AnyStack(r) {
				if strings.HasPrefix(text, header) {
					texts = append(texts, text)
				}
			}
		}
		layers := patchesOf(t, texts...)
		want := outcome(crossing, merge.CarryAll(crossing, layers, false))
		if got := outcome(crossing, merge.CarryAll(crossing, layers, true)); got != want {
			r.Fatalf("got %s, want %s", got, want)
		}
	})
}

func TestAnEntryThatBearsOnAnotherValueIsNotForgotten(t *testing.T) {
	scheme := queue.Scheme()
	err := scheme.AddConversionFunc(&queue.Old{}, &queue.New{}, func(in, out any, _ conversion.Scope) error {
		old := *in.(*queue.Old)
		if old.Labels["unit"] == "minutes" {
			old.GraceSeconds *= 60
		}
		return queue.Upgrade(&old, out.(*queue.New))
	})
	if err != nil {
		t.Fatal(err)
	}
	crossing := queueUp(t, scheme)
	layers := patchesOf(t, "labels: {unit: minutes}", "graceSeconds: 1", "graceSeconds: 2")
	if got := outcome(crossing, merge.CarryAll(crossing, layers, true)); !strings.Contains(got, "grace: 2m0s") {
		t.Error(got)
	}
}

// carryGrowing returns a function that carries layers which each need converting, and each add to a map.
func carryGrowing(t testing.TB, count int) func() {
	crossing := queueUp(t, queue.SchemeWithInternal())
	texts := make([]string, count)
	for i := range texts {
		texts[i] = fmt.Sprintf("graceSeconds: %d\nlabels: {k%[1]d: v}", i+1)
	}
	layers := patchesOf(t, texts...)
	return func() {
		if carried := merge.Carry(crossing, layers); len(carried.Faults) > 0 || carried.Layers[0].Node.Get("grace") == nil {
			t.Fatal(outcome(crossing, carried))
		}
	}
}

func TestTenTimesTheLayersTakeAboutTenTimesTheAllocations(t *testing.T) {
	few := testing.AllocsPerRun(1, carryGrowing(t, 40))
	many := testing.AllocsPerRun(1, carryGrowing(t, 400))
	if many > 13*few {
		t.Errorf("40 layers take %.0f allocations, and 400 take %.0f", few, many)
	}
}

func BenchmarkLayersThatNeedConvertingAndGrowAMap(b *testing.B) {
	for _, count := range []int{100, 1000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			b.ReportAllocs()
			carry := carryGrowing(b, count)
			for b.Loop() {
				carry()
			}
		})
	}
}
