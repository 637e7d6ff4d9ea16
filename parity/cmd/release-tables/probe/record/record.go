//go:build probe

// Package record is what the probes share. Each probe is linked like one component, since a program's imports
// decide its gates and some of its flags. They are built against each release, so they may use only what all have.
// Where a function that isn't exported changed in 1.N, the build tag beforeN chooses its older declaration.
package record

import (
	"fmt"
	"sort"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	utilfeature "k8s.io/apiserver/pkg/util/feature"
	cliflag "k8s.io/component-base/cli/flag"
	"k8s.io/component-base/featuregate"
	"k8s.io/component-base/logs"
	_ "k8s.io/component-base/logs/json/register" // registers the JSON format for logs, as each component does
)

// Component is what one component accepts.
type Component struct {
	Flags map[string]*Flag `json:"flags"`
	Gates map[string]Gate  `json:"gates"`
	// Names holds sets of names that flags take, such as "controllers". An alias maps to the name that it stands for.
	Names map[string]map[string]string `json:"names"`
}

// Flag is one flag, as pflag describes it.
type Flag struct {
	Type       string `json:"type"`
	GoType     string `json:"goType"`
	NoValue    string `json:"noValue"`
	Shorthand  string `json:"shorthand"`
	Deprecated string `json:"deprecated"`
	Hidden     bool   `json:"hidden"`
	Default    string `json:"default"`
	Usage      string `json:"usage"`
	Field      string `json:"field"`
	Separator  string `json:"separator"`
	NoSplit    bool   `json:"noSplit"`
}

// Gate is one feature gate.
type Gate struct {
	Stage   string   `json:"stage"`
	Default bool     `json:"default,omitempty"`
	Locked  bool     `json:"locked,omitempty"`
	Needs   []string `json:"needs,omitempty"`
}

// Command describes a command, with the flags that cli.Run and cobra add to it.
func Command(cmd *cobra.Command) Component {
	cmd.SetGlobalNormalizationFunc(cliflag.WordSepNormalizeFunc)
	logs.AddFlags(cmd.PersistentFlags())
	cmd.InitDefaultHelpFlag()
	return Flags(cmd.Flags())
}

// Flags describes a component that has these flags.
func Flags(fs *pflag.FlagSet) Component {
	c := Component{Flags: map[string]*Flag{}, Gates: gates(), Names: map[string]map[string]string{}}
	fs.VisitAll(func(f *pflag.Flag) {
		c.Flags[f.Name] = &Flag{
			Type:       f.Value.Type(),
			GoType:     fmt.Sprintf("%T", f.Value),
			NoValue:    f.NoOptDefVal,
			Shorthand:  f.Shorthand,
			Deprecated: f.Deprecated,
			Hidden:     f.Hidden,
			Default:    f.DefValue,
			Usage:      f.Usage,
			NoSplit:    takesOnePair(f.Value),
		}
	})
	return c
}

// takesOnePair reports whether a map's flag leaves commas alone. It is found by trying, since the value may be wrapped.
func takesOnePair(value pflag.Value) bool {
	return value.Type() == "mapStringString" && value.Set("a=b,c") == nil && value.Set("c") != nil
}

// Set returns names that are no aliases, for Component.Names.
func Set(names []string) map[string]string {
	set := map[string]string{}
	for _, name := range names {
		set[name] = ""
	}
	return set
}

func gates() map[string]Gate {
	type withDependencies interface {
		Dependencies() map[featuregate.Feature][]featuregate.Feature
	}
	var needs map[featuregate.Feature][]featuregate.Feature
	if g, ok := utilfeature.DefaultMutableFeatureGate.(withDependencies); ok {
		needs = g.Dependencies()
	}
	all := map[string]Gate{}
	for name, spec := range utilfeature.DefaultMutableFeatureGate.GetAll() {
		g := Gate{Stage: strings.ToLower(string(spec.PreRelease)), Default: spec.Default, Locked: spec.LockToDefault}
		if g.Stage == "" {
			g.Stage = "ga"
		}
		for _, need := range needs[name] {
			g.Needs = append(g.Needs, string(need))
		}
		sort.Strings(g.Needs)
		if g.Stage != "pre-alpha" {
			all[string(name)] = g
		}
	}
	return all
}
