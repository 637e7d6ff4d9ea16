package main

import (
	"flag"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/componentconfig/componentconfig/examples/operator/config"
	"github.com/componentconfig/componentconfig/internal/sample"
	"github.com/componentconfig/componentconfig/loader"
)

var update = flag.Bool("update", false, "rewrite the expected output")

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"operator": main}) }

// The scripts get an environment of their own, so the operator can't find the cluster of whoever runs them.
func TestScripts(t *testing.T) { sample.Scripts(t, *update) }

func TestTheSampleFileIsClean(t *testing.T) {
	res, err := loader.LoadFile(config.Spec(), "config.yaml")
	if err != nil {
		t.Fatal(err)
	}
	if len(res.Warnings) > 0 {
		t.Error(res.Warnings)
	}
}
