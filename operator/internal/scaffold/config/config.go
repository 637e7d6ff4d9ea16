// Package config is the package that docs/operators.md has its reader write, for the test of that page.
package config

import (
	"github.com/spf13/pflag"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/componentconfig/componentconfig/loader"
	"github.com/componentconfig/componentconfig/operator/sections"
)

// Configuration is the operator's config file.
// +kubebuilder:object:root=true
type Configuration struct {
	metav1.TypeMeta  `json:",inline"`
	sections.Manager `json:",inline"`

	Greeting string `json:"greeting,omitempty"` // a setting of your own
}

// Spec describes it to the operator and to its linter.
func Spec() loader.Spec[*Configuration] {
	defaults := func(c *Configuration) { c.SetDefaults("da1d9c86.example.com") } // the scaffold's LeaderElectionID
	return loader.Spec[*Configuration]{
		Scheme: loader.SchemeFor(defaults, "config.example.com/v1"),
		Flags:  func(fs *pflag.FlagSet, c *Configuration) { c.AddFlags(fs) },
		Check:  (*Configuration).Check,
		Live:   []string{"greeting", sections.LiveVerbosity},
	}
}

// DeepCopyObject stands for the one that controller-gen writes.
func (c *Configuration) DeepCopyObject() runtime.Object {
	out := *c
	c.DeepCopyInto(&out.Manager)
	return &out
}
