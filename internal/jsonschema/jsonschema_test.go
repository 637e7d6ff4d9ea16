package jsonschema_test

import (
	"bytes"
	"encoding/json"
	"testing"

	validator "github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/describe"
	"github.com/componentconfig/componentconfig/internal/jsonschema"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/sample/toy"
	"github.com/componentconfig/componentconfig/internal/tree"
)

func schemaOf(c *component.Component) *jsonschema.Schema {
	return jsonschema.For(describe.New(describe.Source{Component: c}).Root(nil))
}

// check returns what a validator says of a text, under the schema of a component's newest version.
func check(t *testing.T, c *component.Component, text string) error {
	t.Helper()
	read := func(data []byte) any {
		value, err := validator.UnmarshalJSON(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
	data, err := json.Marshal(schemaOf(c))
	if err != nil {
		t.Fatal(err)
	}
	compiler := validator.NewCompiler()
	if err := compiler.AddResource("schema.json", read(data)); err != nil {
		t.Fatal(err)
	}
	return compiler.MustCompile("schema.json").Validate(read(tree.JSON(toy.Parse(t, "f", text))))
}

func TestWhatASchemaAccepts(t *testing.T) {
	server := toy.NewServer(t, &component.Component{Catalog: toy.Catalog(t, map[string]plan.Marks{
		"region": {Allowed: []string{"north"}},
		"driver": {Allowed: []string{"native"}, Conditional: true},
	})})
	for body, valid := range map[string]bool{
		"":                                   true,
		"other: 1":                           false,
		"workers: null":                      true,
		"workers: many":                      false,
		"workers: 9223372036854775808":       false,
		"timeout: 1m30s":                     true,
		"timeout: 7d":                        false,
		"labels: {a: 1}":                     false,
		"mode: Fast":                         true,
		"mode: ''":                           true,
		"mode: null":                         true,
		"mode: fast":                         false,
		"region: north":                      true,
		"region: south":                      false,
		"driver: anything":                   true,
		"ciphers: [AES, ChaCha]":             true,
		"ciphers: [AES, DES]":                false,
		"ports: [{port: 1, protocol: SCTP}]": false,
		"ports: [{port: 1, $patch: delete}]": true,
		"ports: [{port: 1, $patch: merge}]":  false,
	} {
		if err := check(t, server, toy.V2+body); (err == nil) != valid {
			t.Errorf("%q: want valid to be %t: %v", body, valid, err)
		}
	}
}

func TestHeadersAndParts(t *testing.T) {
	for text, valid := range map[string]bool{
		"workers: 1":                    false,
		toy.V1:                          false,
		"apiVersion: null\nkind: Fleet": false,
		toy.FleetV1 + "parts: {web: {certFile: a}}":                                 true,
		toy.FleetV1 + "parts: {web: {tls: {certFile: a}}}":                          true,
		toy.FleetV1 + "parts: {web: {apiVersion: toy.example.com/v2, certFile: a}}": false,
		toy.FleetV1 + "parts: {mail: {}}":                                           false,
	} {
		if err := check(t, toy.NewFleet(t), text); (err == nil) != valid {
			t.Errorf("%q: want valid to be %t: %v", text, valid, err)
		}
	}
}

func TestDefaultsAndAdvice(t *testing.T) {
	marks := map[string]plan.Marks{"workers": {Deprecated: "leave it out"}}
	server := toy.NewServer(t, &component.Component{Catalog: toy.Catalog(t, marks)})
	workers := schemaOf(server).Properties["workers"]
	if string(workers.Default) != "4" || !workers.Deprecated || workers.Description != "Flag: --workers\nDeprecated: leave it out" {
		t.Errorf("got %+v", workers)
	}
}
