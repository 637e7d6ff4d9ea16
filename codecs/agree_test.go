package codecs_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/util/intstr"
	"pgregory.net/rapid"

	"github.com/componentconfig/componentconfig/codecs"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/sample"
	"github.com/componentconfig/componentconfig/loader"
)

// Everything has a field of every sort that the JSON library treats in its own way.
type Everything struct {
	metav1.TypeMeta `json:",inline"`
	Embedded
	*Optional

	B   bool                 `json:"b"`
	I8  int8                 `json:"i8"`
	I   *int32               `json:"i"`
	I64 int64                `json:"i64"`
	U   uint64               `json:"u"`
	F32 float32              `json:"f32"`
	F   float64              `json:"f"`
	S   string               `json:"s"`
	Q   int                  `json:"q,string"`
	Bin []byte               `json:"bin"`
	D   metav1.Duration      `json:"d"`
	PD  *metav1.Duration     `json:"pd"`
	T   metav1.Time          `json:"t"`
	Qty resource.Quantity    `json:"qty"`
	IS  intstr.IntOrString   `json:"is"`
	Raw runtime.RawExtension `json:"raw"`
	Own shouting             `json:"own"`
	Any any                  `json:"any"`
	L   []string             `json:"l"`
	Arr [2]int               `json:"arr"`
	M   map[string]string    `json:"m"`
	MI  map[int]bool         `json:"mi"`
	MS  map[string]Inner     `json:"ms"`
	In  Inner                `json:"in"`
	P   *Inner               `json:"p"`
	LS  []Inner              `json:"ls"`

	Hidden string `json:"-"`
}

type (
	Embedded struct {
		E string `json:"e"`
		S int    `json:"s"` // loses to the outer field
	}
	Optional struct {
		O int `json:"o"`
	}
	Inner struct {
		S string            `json:"s"`
		I *int32            `json:"i"`
		L []string          `json:"l"`
		M map[string]string `json:"m"`
		P *Inner            `json:"p"`
	}
	shouting string
)

func (s *shouting) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		return errors.New("no lists")
	}
	*s = shouting(strings.ToUpper(string(data)))
	return nil
}

func (e *Everything) DeepCopyObject() runtime.Object { return new(*e) }

const apiVersion = "test.example.com/v1"

var (
	everything = loader.SchemeFor[*Everything](nil, apiVersion)
	policies   = []struct {
		name   string
		ours   *codecs.Factory
		theirs runtime.Decoder
	}{
		{
			name:   "strict",
			ours:   codecs.NewFactory(everything, codecs.Options{}),
			theirs: serializer.NewCodecFactory(everything, serializer.EnableStrict).UniversalDeserializer(),
		},
		{
			name:   "lenient",
			ours:   codecs.NewFactory(everything, codecs.Options{Lenient: []string{"v1"}}),
			theirs: serializer.NewCodecFactory(everything).UniversalDeserializer(),
		},
	}
)

// disagreement returns how we and apimachinery differ on a document, or "".
func disagreement(data []byte) string {
	for _, p := range policies {
		got, warnings, err := p.ours.Decode("f", data)
		want, _, theirErr := p.theirs.Decode(data, nil, nil)
		var faults diag.List
		switch {
		case errors.As(err, &faults) && faults[0].Code == diag.TooLarge:
		case (err == nil) != (theirErr == nil):
			return fmt.Sprintf("%s: we say %v, and apimachinery says %v", p.name, err, theirErr)
		case err == nil:
			want.GetObjectKind().SetGroupVersionKind(got.GetObjectKind().GroupVersionKind())
			if !reflect.DeepEqual(got, want) {
				return p.name + ": " + cmp.Diff(want, got)
			}
		}
		for _, d := range append(faults, warnings...) {
			if d.Position.Line < 1 || d.Position.Column < 1 {
				return fmt.Sprintf("%s has no position", d)
			}
		}
	}
	return ""
}

var (
	numbers = strings.Fields(`0 1 -1 -0 127 128 -128 -129 2147483647 2147483648
		9223372036854775807 9223372036854775808 -9223372036854775808
		18446744073709551615 18446744073709551616 1.0 1.5 1e3 1E2 3.5e38 1e400 0.1`)
	texts = []string{
		`""`, `"a"`, `"5"`, `"true"`, `"1m30s"`, `"7d"`, `"100Mi"`, `"aGk="`, `"2027-01-01T00:00:00Z"`,
		`"é<\u0000>"`, `"\ud800"`, `"null"`,
	}
	yamlWords = strings.Fields(`yes No ON off y N True ~ Null 0755 0o17 0x1F 0b11 1_000 +5 .5 5. 1:30 .inf .nan
		2027-01-01 2027-01-01T00:00:00Z 1m 100Mi aGk= 'it''s' 09 1e+3 0x -.5e1 =`)
	tagged = []string{"!!str 5", "!!int '5'", "!!float 1", "!!binary aGk=", "!!bool yes", "!!null ''", "!own x", ""}
)

// writer draws documents that mostly fit the type, and now and then don't.
type writer struct {
	t       *rapid.T
	json    bool
	anchors []string
}

func (w *writer) one(in int) bool { return rapid.IntRange(1, in).Draw(w.t, "chance") == in }

func (w *writer) pick(from ...string) string { return rapid.SampledFrom(from).Draw(w.t, "pick") }

func (w *writer) scalar() string {
	switch {
	case !w.json && w.one(3):
		return w.pick(yamlWords...)
	case !w.json && w.one(8):
		return w.pick(tagged...)
	case w.one(2):
		return w.pick(numbers...)
	}
	return w.pick(append(texts, "true", "false", "null")...)
}

// value returns a flow value.
func (w *writer) value(t reflect.Type, depth int) string {
	if len(w.anchors) > 0 && w.one(10) {
		return "*" + w.pick(w.anchors...) + " "
	}
	text := w.bare(t, depth)
	if !w.json && w.one(6) {
		w.anchors = append(w.anchors, fmt.Sprint("a", len(w.anchors)))
		return "&" + w.anchors[len(w.anchors)-1] + " " + text
	}
	return text
}

func (w *writer) bare(t reflect.Type, depth int) string {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	_, own := reflect.New(t).Interface().(json.Unmarshaler)
	kind := t.Kind()
	switch {
	case depth > 3 || w.one(8):
		return w.scalar()
	case w.one(12) || (own || kind == reflect.Interface) && w.one(3):
		others := []reflect.Type{reflect.TypeFor[Inner](), reflect.TypeFor[[]any]()}
		return w.bare(others[rapid.IntRange(0, 1).Draw(w.t, "other")], depth+1)
	case own || kind == reflect.Interface || t == reflect.TypeFor[[]byte]():
		return w.scalar()
	case kind == reflect.Struct || kind == reflect.Map:
		return "{" + strings.Join(w.entries(t, depth), ", ") + "}"
	case kind == reflect.Slice || kind == reflect.Array:
		items := make([]string, rapid.IntRange(0, 3).Draw(w.t, "items"))
		for i := range items {
			items[i] = w.value(t.Elem(), depth+1)
		}
		return "[" + strings.Join(items, ", ") + "]"
	case kind == reflect.String:
		return w.pick(texts...)
	case kind == reflect.Bool:
		return w.pick("true", "false")
	}
	return w.pick(numbers...)
}

func (w *writer) entries(t reflect.Type, depth int) (entries []string) {
	for range rapid.IntRange(0, 3).Draw(w.t, "entries") {
		key := w.pick("a", "1", "on", "1.5", "b.c")
		inner := reflect.TypeFor[any]()
		if t.Kind() == reflect.Map {
			inner = t.Elem()
		} else if !w.one(12) {
			fields := reflect.VisibleFields(t)
			f := fields[rapid.IntRange(0, len(fields)-1).Draw(w.t, "field")]
			key, _, _ = strings.Cut(f.Tag.Get("json"), ",")
			inner = f.Type
			if key == "" || w.one(20) {
				key = f.Name
			}
		}
		switch {
		case w.json:
			key = `"` + key + `"`
		case w.one(10):
			key = "<<"
			inner = t
		}
		entries = append(entries, key+": "+w.value(inner, depth+1))
		if w.one(10) {
			entries = append(entries, key+": "+w.value(inner, depth+1))
		}
	}
	return entries
}

func (w *writer) document() string {
	entries := w.entries(reflect.TypeFor[Everything](), 0)
	if !w.one(30) {
		kindKey := w.pick("kind", "kind", "kind", "Kind")
		entries = append(entries, `"apiVersion": "`+apiVersion+`"`, `"`+kindKey+`": "Everything"`)
	}
	text := strings.Join(entries, "\n") + "\n"
	if w.json {
		text = "{" + strings.Join(entries, ",\n") + "}"
	}
	if w.one(8) {
		at := rapid.IntRange(0, len(text)).Draw(w.t, "at")
		slip := w.pick("\t", " ", "\n", ",", ":", "#", `"`, "}", "[", "\n---\n", "\r\n", "\u00a0", "\ufeff", "- ")
		text = text[:at] + slip + text[at:]
	}
	return text
}

func TestAgreesWithApimachinery(t *testing.T) {
	sample.Seed(t, 10000)
	for _, format := range []string{"yaml", "json"} {
		t.Run(format, func(t *testing.T) {
			accepted := 0
			rapid.Check(t, func(t *rapid.T) {
				text := (&writer{t: t, json: format == "json"}).document()
				problem := disagreement([]byte(text))
				if problem != "" && !exception.MatchString(text) {
					t.Fatalf("%s\non:\n%s", problem, text)
				}
				if _, _, err := policies[0].ours.Decode("f", []byte(text)); err == nil {
					accepted++
				}
			})
			if accepted < 10 {
				t.Errorf("only %d documents were valid, so values were hardly compared", accepted)
			}
		})
	}
}

// exception matches the differences that docs/reference/formats.md lists.
var exception = regexp.MustCompile(`!(\s|$|<!>)`)

func FuzzDecode(f *testing.F) {
	for _, body := range []string{
		"s: a\nl: [x]\n",
		"in: &a {s: x}\np: {<<: *a, s: y}\n",
		"m:\n  a: |\n    x\n",
		"i: 0755\nb: yes\n",
		"raw: {a: 1, a: 2}\n",
		"ls:\n- s: a\n  l:\n  - b\n",
	} {
		f.Add([]byte("apiVersion: " + apiVersion + "\nkind: Everything\n" + body))
	}
	f.Add([]byte(`{"apiVersion":"` + apiVersion + `","kind":"Everything","i":3,"i":null,"in":{"s":"a"},"in":{"l":["x"]}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		problem := disagreement(data)
		if problem != "" && !exception.Match(data) {
			t.Fatalf("%s\non %q", problem, data)
		}
	})
}
