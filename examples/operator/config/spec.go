// Package config describes the operator's config, for the program, its tests and its linter. It doesn't need controller-runtime.
package config

//go:generate ../../../scripts/deepcopy-gen ./v1beta1 ./v1beta2
//go:generate go run github.com/componentconfig/componentconfig/cmd/config-docs ./...

import (
	"github.com/spf13/pflag"

	"github.com/componentconfig/componentconfig/codecs"
	"github.com/componentconfig/componentconfig/examples/operator/config/v1beta1"
	"github.com/componentconfig/componentconfig/examples/operator/config/v1beta2"
	"github.com/componentconfig/componentconfig/gates"
	"github.com/componentconfig/componentconfig/loader"
	"github.com/componentconfig/componentconfig/operator/sections"
)

// Config is the version that the program works with.
type Config = v1beta2.OperatorConfiguration

// FastSync is the name of the operator's feature gate.
const FastSync = "FastSync"

// Spec returns all that the loader needs to know.
func Spec() loader.Spec[*Config] {
	scheme := loader.SchemeFor((*Config).Default, v1beta2.Group+"/v1beta2")
	renamed := codecs.Fields{Moved: map[string]map[string]string{"v1beta1": {"greeting": "message"}}}
	return loader.Spec[*Config]{
		Scheme: scheme,
		Err:    v1beta1.AddToScheme(scheme),
		Codecs: codecs.Options{Fields: map[string]codecs.Fields{"OperatorConfiguration": renamed}},
		Flags:  func(fs *pflag.FlagSet, c *Config) { c.AddFlags(fs) },
		Check:  (*Config).Check,
		Live:   []string{"greeting", sections.LiveVerbosity},
		Docs:   sections.Docs,
		Gates: gates.Spec{Table: gates.Table{
			FastSync: {Stage: gates.Alpha, Description: "writes a new greeting at once, and not at each ConfigMap's next check"},
		}},
	}
}
