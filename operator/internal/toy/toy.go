// Package toy is an operator's config for this module's tests.
package toy

import (
	"strings"
	"testing"

	"github.com/spf13/pflag"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/componentconfig/componentconfig/loader"
	"github.com/componentconfig/componentconfig/operator/sections"
)

// Header starts a file.
const Header = "apiVersion: example.com/v1\nkind: Config\n"

// Config has all the sections, a live setting and a secret.
type Config struct {
	metav1.TypeMeta  `json:",inline"`
	sections.Manager `json:",inline"`
	Greeting         string `json:"greeting,omitempty"`
	Password         string `json:"password,omitempty" datapolicy:"password"`
}

// DeepCopyObject implements runtime.Object.
func (c *Config) DeepCopyObject() runtime.Object {
	out := *c
	c.DeepCopyInto(&out.Manager)
	return &out
}

// Spec describes the config.
func Spec() loader.Spec[*Config] {
	return loader.Spec[*Config]{
		Scheme: loader.SchemeFor(func(c *Config) { c.SetDefaults("toy") }, "example.com/v1"),
		Flags:  func(fs *pflag.FlagSet, c *Config) { c.AddFlags(fs) },
		Check:  (*Config).Check,
		Live:   []string{"greeting", sections.LiveVerbosity},
	}
}

// Load loads the lines of a file that follow its header, with some flags.
func Load(t *testing.T, body, flags string) (*loader.Result[*Config], error) {
	t.Helper()
	l, err := loader.New(Spec())
	if err != nil {
		t.Fatal(err)
	}
	fs := pflag.NewFlagSet("", pflag.ContinueOnError)
	l.AddFlags(fs)
	if err := fs.Parse(strings.Fields(flags)); err != nil {
		return nil, err
	}
	l.Sources.Documents = []loader.Document{{Name: "config.yaml", Data: []byte(Header + body)}}
	return l.Load(t.Context())
}

// MustLoad is Load for a config that is valid.
func MustLoad(t *testing.T, body, flags string) *Config {
	t.Helper()
	res, err := Load(t, body, flags)
	if err != nil {
		t.Fatal(err)
	}
	return res.Config
}
