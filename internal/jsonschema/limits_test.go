package jsonschema_test

import (
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/describe"
	"github.com/componentconfig/componentconfig/internal/jsonschema"
	"github.com/componentconfig/componentconfig/internal/sample"
	"github.com/componentconfig/componentconfig/internal/sample/anydoc"
	"github.com/componentconfig/componentconfig/internal/sample/commented"
	"github.com/componentconfig/componentconfig/internal/sample/toy"
)

func TestMarkersRefuseOnlyWhatTheComponentDoes(t *testing.T) {
	held := anydoc.Validator(t, commented.Kind(t, component.Docs{MarkersHold: true}).Root(nil))
	shown := anydoc.Validator(t, commented.Kind(t, component.Docs{}).Root(nil))
	for body, isValid := range map[string]bool{
		"maxItems: 10":             true,
		"maxItems: 9":              false,
		"maxItems: 1001":           false,
		"maxItems: 0":              true, // the default replaces it
		"maxItems: null":           true,
		"port: 0":                  true, // it means "none"
		"port: 80":                 false,
		"ratio: 0":                 false,
		"ratio: 1":                 true,
		"ratio: 1.5":               false,
		"retries: 6":               true, // nothing enforces its marker
		"mirror: {weight: -3}":     true, // only while the mirror is on
		"mirror: {lag: 2}":         true, // not while it is paused
		"memory: 0.5":              true,
		"shards: [{replicas: -2}]": false,
		"policy: Least used":       true,
		"policy: ''":               true,
		"policy: Newest":           false,
		"fallbacks: [Newest]":      false,
		"byTenant: {a: Oldest}":    true,
		"byTenant: {a: Newest}":    false,
		"codec: GZIP":              true, // the defaulter folds it
		"level: 2":                 true,
		"level: 0":                 true,
		"level: 4":                 false,
		"tier: Other":              true,
	} {
		doc := toy.Parse(t, "f", commented.Header+body)
		if err := held(doc); (err == nil) != isValid {
			t.Errorf("%s: want valid to be %t: %v", body, isValid, err)
		}
		if err := shown(doc); err != nil {
			t.Errorf("%s: the markers are only shown, and the schema says %v", body, err)
		}
	}
}

func TestLimitsByPath(t *testing.T) {
	validate := anydoc.Validator(t, commented.Kind(t, component.Docs{
		Ranges: map[string]component.Range{
			"maxItems": {Min: "10", Max: "500"},
			"port":     {Min: "1024", Conditional: true},
		},
		ValuesHold: []string{"policy", "tier"},
	}).Root(nil))
	for body, isValid := range map[string]bool{
		"maxItems: 9":         false,
		"maxItems: 600":       true, // the component belies that bound
		"port: 80":            true,
		"policy: Newest":      false,
		"fallbacks: [Newest]": true,
		"tier: Other":         true, // the component belies that too
	} {
		if err := validate(toy.Parse(t, "f", commented.Header+body)); (err == nil) != isValid {
			t.Errorf("%s: want valid to be %t: %v", body, isValid, err)
		}
	}
}

func TestWhatIsOnlyShown(t *testing.T) {
	fields := jsonschema.For(commented.Kind(t, component.Docs{}).Root(nil)).Properties
	if got := fields["retries"].Description; !strings.HasSuffix(got, "nothing enforces.\nRange: at most 5") {
		t.Errorf("retries has the description %q", got)
	}
	if got := fields["tier"].Examples; len(got) != 2 || string(got[0]) != `"Fast"` {
		t.Errorf("tier offers %s", got)
	}
	if got := fields["token"].Default; got != nil {
		t.Errorf("a secret has the default %s", got)
	}
}

func TestWhatLoadsPassesTheSchema(t *testing.T) {
	sample.Seed(t, 500)
	server := toy.NewServer(t, &component.Component{})
	for name, root := range map[string]*describe.Field{
		"markers":     commented.Kind(t, component.Docs{MarkersHold: true}).Root(nil),
		"old version": describe.New(describe.Source{Component: server}).Root(server.Kind().Version("v1")),
		"parts":       describe.New(describe.Source{Component: toy.NewFleet(t)}).Root(nil),
	} {
		if loaded := anydoc.CheckSchema(t, root); loaded < 100 {
			t.Errorf("%s: only %d documents loaded", name, loaded)
		}
	}
}
