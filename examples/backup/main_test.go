package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/componentconfig/componentconfig/internal/sample"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"backup": main}) }

func TestScripts(t *testing.T) { sample.Scripts(t, false) }
