package main

import (
	"flag"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/componentconfig/componentconfig/internal/sample"
)

var update = flag.Bool("update", false, "rewrite the expected output")

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"operator-lint": main}) }

func TestScripts(t *testing.T) { sample.Scripts(t, *update) }
