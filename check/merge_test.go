package check_test

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/codecs"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/examples/kubelet/apis/config"
	"github.com/componentconfig/componentconfig/examples/kubelet/options"
)

// checkWith checks a text with one finder.
func checkWith(t *testing.T, finder check.Finder, limits codecs.Limits, text string) *check.Report {
	t.Helper()
	suite := check.Suite{Kinds: []check.Kind{check.KindOf(options.Spec())}, Finders: []check.Finder{finder}}
	w, err := check.NewWorkspace(suite, check.Options{Limits: limits})
	if err != nil {
		t.Fatal(err)
	}
	return checkText(t, w, text)
}

// based is a host that lays the user's values over its own, and then overwrites the port.
var based = check.Finder{Find: func(doc *check.Document) bool {
	users := doc.Root.Get("kubelet")
	base := users.Given("Based", "{maxPods: 50, imageGCHighThresholdPercent: 70, imageGCLowThresholdPercent: 60}")
	merged := check.Merge(base, users, users.Given("Based", "port: 1234"))
	doc.Add(check.Setup{Kind: "kubelet", Layers: []check.Layer{{Value: merged}}})
	return true
}}

func TestAHostsOwnValues(t *testing.T) {
	report := checkWith(t, based, codecs.Limits{}, "kubelet:\n  port: 1\n  maxPods: null\n  imageGCLowThresholdPercent: 65")
	result := report.Results[0]
	got := result.Config.(*config.KubeletConfiguration)
	if got.Port != 1234 || got.MaxPods != 110 || got.ImageGCHighThresholdPercent != 70 || len(report.Diagnostics) > 0 {
		t.Errorf("got %+v and %s", got, summary(report))
	}
	origin := result.Origin("port")
	if origin.Position.String() != "Based" || fmt.Sprint(origin.Overrode) != "[unsaved.yaml:2:3]" {
		t.Errorf("the port's origin is %+v", origin)
	}

	report = checkWith(t, based, codecs.Limits{}, "kubelet:\n  imageGCHighThresholdPercent: 50")
	if got := summary(report); got != "1:1-3 invalid-value" || !strings.Contains(report.Diagnostics[0].Hint, "that Based sets") {
		t.Errorf("a clash with the base gives %s: %+v", got, report.Diagnostics)
	}
}

func TestASecondMergeKeepsWhatLostInTheFirst(t *testing.T) {
	patched := check.Finder{Find: func(doc *check.Document) bool {
		patches := check.Merge(doc.Root.Get("patches").Items()...)
		merged := check.Merge(patches.Given("Based", "maxPods: 50"), patches)
		doc.Add(check.Setup{Kind: "kubelet", Layers: []check.Layer{{Value: merged}}})
		return true
	}}
	report := checkWith(t, patched, codecs.Limits{}, "patches:\n- maxPods: 1\n- maxPods: 2\n")
	origin := report.Results[0].Origin("maxPods")
	if origin.Position.Line != 3 || fmt.Sprint(origin.Overrode) != "[unsaved.yaml:2:3 Based]" {
		t.Errorf("the origin is %+v", origin)
	}
}

func TestFlagsOf(t *testing.T) {
	for text, want := range map[string]string{
		"args: {a: 1, b: [x, z]}":         "--a=1@1:8 --b=x@1:14 --b=z@1:14",
		"args: [{name: a, value: '1'}]":   "--a=1@1:15",
		"args: [--a, '1', \"--b=2\"]":     "--a@1:8 1@1:14 --b=2@1:19",
		"args: [a=1, b]":                  "--a=1@1:8 --b@1:13",
		"args: --a --a --b={{ x | y }}":   "--a@1:7 --a@1:11 --b={{ x | y }}@1:15",
		"args: >\n  --a=1\n  --b=2\n":     "--a=1@2:3 --b=2@3:3",
		"args: |\n  --a=é --b\n    --c\n": "--a=é@2:3 --b@2:9 --c@3:5",
	} {
		var got []string
		checkWith(t, check.Finder{Find: func(doc *check.Document) bool {
			for _, word := range check.FlagsOf(doc.Root.Get("args")) {
				got = append(got, fmt.Sprintf("%s@%d:%d", word.Text, word.At.Position().Line, word.At.Position().Column))
			}
			return true
		}}, codecs.Limits{}, text)
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

// boxed is a format that is no YAML: after a first line, the rest is another text, which may be in base64.
var boxed = check.Finder{FindText: func(doc *check.Document) bool {
	first, rest, _ := strings.Cut(doc.Root.Text(), "\n")
	inner := doc.Root.Slice(len(first)+1, len(doc.Root.Text()))
	switch first {
	case "BOX":
	case "BOX64":
		inner, _ = inner.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(rest)))
	case "AGAIN":
		inner = doc.Root
	default:
		return false
	}
	doc.SearchText(inner, check.Embedded{})
	return true
}}

func TestATextInAnotherFormat(t *testing.T) {
	const faulty = "apiVersion: kubelet.config.example.com/v1beta2\nkind: KubeletConfiguration\nport: x\n"
	for _, c := range []struct{ name, text, want string }{
		{"slices keep their lines", "BOX\nBOX\n" + faulty, "5:7-8 wrong-type"},
		{"a decoded text is where its code starts",
			"BOX64\n" + base64.StdEncoding.EncodeToString([]byte(faulty)), "2:1-2 wrong-type"},
		{"a text that holds itself", "AGAIN\n", "1:1-2 " + string(diag.TooLarge)},
	} {
		if got := summary(checkWith(t, boxed, codecs.Limits{}, c.text)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestADecodedTextCountsTowardTheLimits(t *testing.T) {
	bomb := check.Finder{FindText: func(doc *check.Document) bool {
		unpacked, err := doc.Root.Decode(strings.NewReader(strings.Repeat("x", 101)))
		return err == nil && !unpacked.Exists()
	}}
	if got := summary(checkWith(t, bomb, codecs.Limits{FileBytes: 100}, "x")); got != "1:1-2 too-large" {
		t.Errorf("got %q", got)
	}
}

func TestAMergeShowsNoSecretOfAnEarlierDocument(t *testing.T) {
	merging := check.Finder{Name: "merging", Find: func(doc *check.Document) bool {
		var parts []check.Value
		for _, sibling := range doc.Siblings() {
			sibling.Take()
			parts = append(parts, sibling.Root.Get("m", "kubelet"))
		}
		merged := check.Merge(parts...)
		doc.Report(merged.Get("maxPods"), diag.Diagnostic{Code: diag.Conflict, Message: "the host refuses it"})
		doc.Add(check.Setup{Kind: "kubelet", Layers: []check.Layer{{Value: merged}}})
		return true
	}}
	const text = "m: {word: hunter2, kubelet: {maxPods: many}}\n---\nm:\n  kubelet:\n    port: 1"
	report := checkWith(t, merging, codecs.Limits{}, text)
	if len(report.Diagnostics) != 2 {
		t.Fatalf("got %v", report.Diagnostics)
	}
	for _, d := range report.Diagnostics {
		if !strings.Contains(d.Excerpt.Text, "maxPods") || strings.Contains(d.Excerpt.Text, "hunter2") {
			t.Errorf("%s has the excerpt %q", d.Code, d.Excerpt.Text)
		}
	}
}
