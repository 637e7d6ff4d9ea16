package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/componentconfig/componentconfig/configtest"
	"github.com/componentconfig/componentconfig/examples/controllermanager/options"
	"github.com/componentconfig/componentconfig/internal/sample"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"controllermanager": main}) }

func TestScripts(t *testing.T) { sample.Scripts(t, false) }

func TestRoundTrip(t *testing.T) {
	configtest.Spec(t, options.Container().Spec(), configtest.Options{})
}
