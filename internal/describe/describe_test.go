package describe_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/describe"
	"github.com/componentconfig/componentconfig/internal/sample/commented"
	"github.com/componentconfig/componentconfig/internal/sample/toy"
	"github.com/componentconfig/componentconfig/internal/tree"
)

func resolve(t *testing.T, root *describe.Field, path string) *describe.Field {
	t.Helper()
	field, err := root.Resolve(path)
	if err != nil {
		t.Fatal(err)
	}
	return field
}

// wantTexts compares all that is said of some fields but their types, with "|" between the lines.
func wantTexts(t *testing.T, root *describe.Field, wants map[string]string) {
	t.Helper()
	for path, want := range wants {
		if got := strings.ReplaceAll(resolve(t, root, path).Text("Type"), "\n", "|"); got != want {
			t.Errorf("%q:\n got %s\nwant %s", path, got, want)
		}
	}
}

func TestCommentsBecomeDescriptions(t *testing.T) {
	const policies = "Allowed: Oldest or Least used"
	wantTexts(t, commented.Kind(t, component.Docs{}).Root(nil), map[string]string{
		"":     "Cache keeps answers for a while.",
		"kind": "The kind of config that this document is.|Allowed: Cache",
		"policy": "policy says which answer goes first once maxItems is reached:|- the oldest, or the least used|" +
			"Default: Oldest|" + policies,
		"byTenant[a]":     "byTenant gives some tenants a policy of their own.|" + policies,
		"maxItems":        "maxItems is how many answers are kept.|Default: 100|Range: from 10 to 1000|Flag: --max-items",
		"ratio":           "ratio is the share that is dropped at once.|Range: above 0 and at most 1|Flag: --ratio",
		"note":            "note is free text.",
		"level":           "level is how much is logged.|Default: 0|Allowed: 1, 2 or 3",
		"tier":            "tier is where answers are kept.|Allowed: Fast or Slow",
		"wait":            "wait is in nanoseconds.|Range: at least 0",
		"mirror.on":       "on turns it on.|Default: false",
		"shards":          "Shard is a part of the cache.",
		"shards.replicas": "replicas is how many copies it has.|Default: 2|Range: at least 1",
		"size":            "size was the limit.|Default: 7|Deprecated: use maxItems.",

		"selector.matchLabels": metav1.LabelSelector{}.SwaggerDoc()["matchLabels"],
	})
}

func TestDocsWinOverComments(t *testing.T) {
	docs := component.Docs{
		Descriptions: map[string]string{"": "All.", "shards.replicas": "Copies.", "byTenant[a.b/c]": "One tenant."},
		Ranges:       map[string]component.Range{"shards.replicas": {Max: "9", ExclusiveMax: true}},
		Values:       map[string][]string{"note": {"a", ""}},
		Gates:        map[string]string{"note": "Notes", "gone": "Gone"},
		NoComments:   true,
	}
	root := commented.Kind(t, docs).Root(nil)
	wantTexts(t, root, map[string]string{
		"":                     "All.",
		"Shards[3].Replicas":   "Copies.|Default: 2|Range: below 9",
		"byTenant.a.b/c":       "One tenant.",
		"note":                 `Allowed: a or ""|Needs: the feature gate Notes`,
		"selector.matchLabels": "",
	})
	if keys := resolve(t, root, "byTenant").Keys(); len(keys) != 1 || keys[0].Name != "a.b/c" {
		t.Errorf("the map has the keys %v", keys)
	}
}

func TestATypeHasNoCommentFromWhatItEmbeds(t *testing.T) {
	server := toy.NewServer(t, &component.Component{})
	if got := describe.New(describe.Source{Component: server}).Description(); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestDocsHoldInEveryVersionAndAreReadOnce(t *testing.T) {
	calls := 0
	server := toy.NewServer(t, &component.Component{Docs: func() component.Docs {
		calls++
		return component.Docs{Descriptions: map[string]string{"tls.certFile": "The certificate."}}
	}})
	toy.Load(t, server, "", toy.V2)
	kind := describe.New(describe.Source{Component: server})
	if calls != 0 {
		t.Error("the docs were read before anything was described")
	}
	wantTexts(t, kind.Root(nil), map[string]string{"tls.certFile": "The certificate."})
	wantTexts(t, kind.Root(server.Kind().Version("v1")), map[string]string{"certFile": "The certificate."})
	if calls != 1 {
		t.Errorf("the docs were read %d times", calls)
	}
}

func TestASecretDefaultIsMasked(t *testing.T) {
	token := resolve(t, commented.Kind(t, component.Docs{}).Root(nil), "token")
	if token.Default == "" || strings.Contains(token.Markdown()+token.Value.Text, "built-in") {
		t.Errorf("got %+v", token)
	}
}

func TestAtFollowsAFile(t *testing.T) {
	root := describe.New(describe.Source{Component: toy.NewFleet(t)}).Root(nil)
	for _, test := range []struct{ path, body, want string }{
		{path: "parts.web.certFile", want: "certFile"},
		{path: "parts.web.tls.certFile"},
		{path: "parts.web.tls.certFile", body: "parts: {web: {apiVersion: toy.example.com/v2}}", want: "tls.certFile"},
		{path: "parts.web.ports[2].port", want: "ports[2].port"},
		{path: "parts.web.ports.port"},
		{path: "parts.web.labels.tier", want: "labels[tier]"},
		{path: "parts.mail.workers"},
		{path: "workers[0]"},
	} {
		got := ""
		if field := root.At(tree.ParsePath(test.path), toy.Parse(t, "f", toy.FleetV1+test.body)); field != nil {
			got = field.Path.String()
		}
		if got != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
	if got := resolve(t, root, "parts.web.workers").Inherits; got != "workers" {
		t.Errorf("the part's workers inherit %q", got)
	}
}

func TestResolveSaysWhatWasMeant(t *testing.T) {
	root := describe.New(describe.Source{Component: toy.NewFleet(t)}).Root(nil)
	for path, want := range map[string]string{
		"worker":               `did you mean "workers"`,
		"parts.wbe":            `parts has no part "wbe"`,
		"parts.web.ports.prot": `did you mean "port"`,
		"workers.more":         `has no field "workers.more"`,
	} {
		if _, err := root.Resolve(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

func TestAFlagTakesFromItsField(t *testing.T) {
	kind := commented.Kind(t, component.Docs{})
	for name, want := range map[string]string{
		"max-items": "how many answers to keep|Type: a whole number|Default: 100|Range: from 10 to 1000|Sets: maxItems",
		"ratio":     "the share|Type: a number|Range: above 0 and at most 1|Sets: ratio",
		"codec":     "codec is read in any letter case.|Type: text|Default: gzip|Allowed: gzip or zstd|Sets: codec",
	} {
		flag, _ := kind.Flag(name)
		if got := strings.ReplaceAll(flag.Text(), "\n", "|"); got != want {
			t.Errorf("--%s: got %s", name, got)
		}
	}
}

func TestReleasesAreSoughtFromBothEnds(t *testing.T) {
	releases := []string{"1", "2", "3", "4", "5"}
	having := map[string][]string{"always": releases, "new": releases[3:], "old": releases[:2]}
	var built []string
	var in func(release string) *describe.Kind
	in = func(release string) *describe.Kind {
		built = append(built, release)
		command := describe.Command{Flags: map[string]describe.Entry{}}
		for name, own := range having {
			if slices.Contains(own, release) {
				command.Flags[name] = describe.Entry{}
			}
		}
		return describe.New(describe.Source{Command: func() describe.Command { return command }, Releases: releases, In: in})
	}

	kind := in("5")
	always, _ := kind.Flag("always")
	if got := always.Releases(); got != "1 or earlier to 5" || !slices.Equal(built, []string{"5", "1", "5"}) {
		t.Errorf("got %q, from the releases %v", got, built)
	}
	if added, _ := kind.Flag("new"); added.Releases() != "4 to 5" {
		t.Errorf("got %q", added.Releases())
	}
	_, err := kind.ResolveFlag("old")
	if absent, isAbsent := errors.AsType[*describe.AbsentError](err); !isAbsent || absent.Releases != "1 or earlier to 2" {
		t.Errorf("got %#v", err)
	}
}

func TestTextStaysTextInMarkdown(t *testing.T) {
	for text, want := range map[string]string{
		"<img src=x> ![a](b) *c* &lt; |": `\<img src=x> !\[a\](b) \*c\* \&lt; \|`,
		"# title\n1. one\n> quote\n---":  "\\# title\n\n1\\. one\n\n\\> quote\n\n\\---",
		"    indented":                   "indented",
		"`a_<b>` and c_d":                "`a_<b>` and c\\_d",
		"```\n`<b>":                      "\\`\\`\\`\n\n\\`\\<b>",
		"\x1b[2J":                        `\\x1b\[2J`,
	} {
		if got := (describe.Entry{Description: text}).Markdown(); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	if got, want := (describe.Entry{Default: "a`\n<b>"}).Markdown(), "- Default: `` a`\\n<b> ``"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAPanicOnATrialCostsOnlyTheDefault(t *testing.T) {
	server := toy.NewServer(t, &component.Component{Check: func(config runtime.Object, _ component.Findings) {
		for _, port := range config.(*toy.Server).Ports {
			_ = port.Name[0]
		}
	}})
	root := describe.New(describe.Source{Component: server}).Root(nil)
	wantTexts(t, root, map[string]string{"ports.protocol": "Allowed: TCP or UDP"})
}
