package configtest_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/conversion"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/codecs"
	"github.com/componentconfig/componentconfig/configtest"
	"github.com/componentconfig/componentconfig/examples/kubelet/options"
	"github.com/componentconfig/componentconfig/internal/sample"
	"github.com/componentconfig/componentconfig/internal/sample/router"
	"github.com/componentconfig/componentconfig/loader"
)

// recorder keeps the failures of a test that is meant to fail.
type recorder struct {
	testing.TB
	failures []string
}

func (r *recorder) Helper() {}
func (r *recorder) Errorf(format string, args ...any) {
	r.failures = append(r.failures, fmt.Sprintf(format, args...))
}

// wantOnly runs a test that must fail, and only with that text. The advice that ends a run of losses doesn't count.
func wantOnly(t *testing.T, want string, test func(testing.TB)) {
	t.Helper()
	r := &recorder{TB: t}
	test(r)
	isOther := func(text string) bool { return !strings.Contains(text, want) && !strings.Contains(text, "Lossy:") }
	if !strings.Contains(strings.Join(r.failures, "\n"), want) || slices.ContainsFunc(r.failures, isOther) {
		t.Errorf("want only %q, got %q", want, r.failures)
	}
}

type (
	Good struct {
		metav1.TypeMeta   `json:",inline"`
		metav1.ObjectMeta `json:"metadata"`
		Count             int32    `json:"count"`
		Hosts             []string `json:"hosts"`
	}
	Older   Good
	Shallow Good
)

func (g *Good) DeepCopyObject() runtime.Object {
	return &Good{TypeMeta: g.TypeMeta, ObjectMeta: *g.DeepCopy(), Count: g.Count, Hosts: slices.Clone(g.Hosts)}
}
func (o *Older) DeepCopyObject() runtime.Object { return (*Older)((*Good)(o).DeepCopyObject().(*Good)) }
func (s *Shallow) DeepCopyObject() runtime.Object {
	return &Shallow{TypeMeta: s.TypeMeta, ObjectMeta: *s.DeepCopy(), Count: s.Count, Hosts: s.Hosts}
}

func TestCatchesADroppedField(t *testing.T) {
	scheme := loader.SchemeFor[*Good](nil, "example.com/v2")
	scheme.AddKnownTypeWithName(schema.GroupVersionKind{Group: "example.com", Version: "v1", Kind: "Good"}, &Older{})
	_ = scheme.AddConversionFunc(&Older{}, &Good{}, func(a, b any, _ conversion.Scope) error {
		*b.(*Good) = Good(*a.(*Older))
		return nil
	})
	_ = scheme.AddConversionFunc(&Good{}, &Older{}, func(a, b any, _ conversion.Scope) error {
		*b.(*Older) = Older{ObjectMeta: a.(*Good).ObjectMeta, Hosts: a.(*Good).Hosts}
		return nil
	})
	// The annotation would bring the count back, and so hide the mistake.
	wantOnly(t, "count is lost on a trip through v", func(t testing.TB) { configtest.RoundTrip(t, scheme, configtest.Options{}) })
	wantOnly(t, "(seed 42)", func(t testing.TB) { configtest.RoundTrip(t, scheme, configtest.Options{Seed: 42}) })
}

func TestCatchesAShallowCopy(t *testing.T) {
	wantOnly(t, "hosts shares its memory", func(t testing.TB) {
		configtest.RoundTrip(t, loader.SchemeFor[*Shallow](nil, "example.com/v1"), configtest.Options{})
	})
}

func TestCatchesAnUnstableDefault(t *testing.T) {
	scheme := loader.SchemeFor(func(g *Good) { g.Hosts = append(g.Hosts, "localhost") }, "example.com/v1")
	wantOnly(t, "hosts changes when it is", func(t testing.TB) { configtest.RoundTrip(t, scheme, configtest.Options{}) })
}

func TestCatchesAnUnlistedLossOrMove(t *testing.T) {
	spec := options.Spec()
	wantOnly(t, "listeners is lost on a trip through v1beta1", func(t testing.TB) {
		configtest.Spec(t, spec, configtest.Options{})
	})
	spec.Codecs = codecs.Options{}
	wantOnly(t, "list it in Fields.Moved", func(t testing.TB) {
		configtest.Spec(t, spec, configtest.Options{Lossy: map[string][]string{"v1beta1": {"listeners"}}})
	})
}

func TestCatchesAPathInDocsThatNamesNoField(t *testing.T) {
	described := func(path string) loader.Docs { return loader.Docs{Descriptions: map[string]string{path: "A text."}} }
	cases := []struct {
		docs loader.Docs
		want string
	}{
		{docs: described("")},
		{docs: described("tls.certFile")},
		{docs: described("tlsCertFile")},
		{docs: described("listeners.port")},
		{docs: described("evictionHard[memory.available]")},
		{docs: described("leaderElection.leaderElect")},
		{docs: described("listener.port"), want: `did you mean "listeners"?`},
		{docs: described("tls.certFil"), want: `"tls.certFil", which no version has as a field; did you mean "certFile"?`},
		{docs: described("maxpods"), want: `did you mean "maxPods"?`},
		{docs: described("listeners[0].port"), want: `did you mean "listeners.port"?`},
		{docs: described("maxPods.most"), want: `"maxPods.most"`},
		{docs: loader.Docs{Ranges: map[string]loader.Range{"pods": {Min: "1"}}}, want: `"pods"`},
		{docs: loader.Docs{Values: map[string][]string{"colour": {"red"}}}, want: `"colour"`},
		{docs: loader.Docs{ValuesHold: []string{"colour"}}, want: `"colour"`},
		{docs: loader.Docs{Gates: map[string]string{"colour": "Colours"}}, want: `"colour"`},
	}
	for _, c := range cases {
		spec := options.Spec()
		spec.Docs = func() loader.Docs { return c.docs }
		r := &recorder{TB: t}
		configtest.Spec(r, spec, configtest.Options{Objects: 1, Lossy: map[string][]string{"v1beta1": {"listeners"}}})
		failures := slices.DeleteFunc(r.failures, func(text string) bool { return !strings.Contains(text, "Docs") })
		got := strings.Join(failures, "\n")
		if !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("for %+v got %q, want %q", c.docs, got, c.want)
		}
	}
}

func TestGivesTheEntryForAMove(t *testing.T) {
	spec := options.Spec()
	spec.Codecs = codecs.Options{}
	r := &recorder{TB: t}
	configtest.Spec(r, spec, configtest.Options{})
	if all := strings.Join(r.failures, "\n"); !strings.Contains(all, `"v1beta2": {"TLSCertFile": "tls.certFile"},`) {
		t.Error(all)
	}
}

func TestGivesTheLineForAllLosses(t *testing.T) {
	r := &recorder{TB: t}
	configtest.RoundTrip(r, router.Scheme(), configtest.Options{Lossy: map[string][]string{"v1beta1": {"hosts"}}})
	const want = `Lossy: map[string][]string{"v1beta1": {"drain", "hosts", "timeout"}},`
	if len(r.failures) != 3 || !strings.HasSuffix(r.failures[2], want) {
		t.Errorf("want two losses and %s, got %q", want, r.failures)
	}
	configtest.RoundTrip(t, router.Scheme(), configtest.Options{Lossy: map[string][]string{"v1beta1": {"drain", "timeout"}}})
}

func TestOtherKindsAreLeftOut(t *testing.T) {
	scheme := loader.SchemeFor[*Good](nil, "example.com/v1")
	other := schema.GroupKind{Group: "other.example.com", Kind: "Other"}
	scheme.AddKnownTypeWithName(other.WithVersion("v1"), &Older{})
	scheme.AddKnownTypeWithName(other.WithVersion("v2"), &Shallow{})
	metav1.AddToGroupVersion(scheme, schema.GroupVersion{Group: "example.com", Version: "v1"})
	configtest.RoundTrip(t, scheme, configtest.Options{})
	configtest.RoundTrip(t, scheme, configtest.Options{Kinds: []string{"Good"}})

	wantOnly(t, "Other v", func(t testing.TB) {
		configtest.RoundTrip(t, scheme, configtest.Options{Kinds: []string{other.String()}})
	})
	wantOnly(t, "has no kind", func(t testing.TB) {
		configtest.RoundTrip(t, scheme, configtest.Options{Kinds: []string{"Goood"}})
	})
}

func TestFixturesCatchesOtherOutput(t *testing.T) {
	dir := sample.Write(t, t.TempDir(), map[string]string{"a.yaml": sample.V1beta2 + "x: 1\n", "a.yaml.expected": ""})
	wantOnly(t, "unknown field", func(t testing.TB) { configtest.Fixtures(t, options.Spec(), dir) })
}

func ExampleRoundTrip() {
	t := new(recorder) // in a test, its *testing.T
	configtest.RoundTrip(t, loader.SchemeFor[*Shallow](nil, "example.com/v1"), configtest.Options{})
	fmt.Println(t.failures[0])
	// Output: Shallow v1: hosts shares its memory with its deep copy (seed 0)
}
