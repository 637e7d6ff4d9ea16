package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/componentconfig/componentconfig/configtest"
	"github.com/componentconfig/componentconfig/examples/kubelet/options"
	"github.com/componentconfig/componentconfig/internal/sample"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"kubelet": main}) }

func TestScripts(t *testing.T) { sample.Scripts(t, false) }

func TestRoundTrip(t *testing.T) {
	configtest.Spec(t, options.Spec(), configtest.Options{Lossy: map[string][]string{"v1beta1": {"listeners"}}})
}
