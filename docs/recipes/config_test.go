// Package recipes_test holds the code of the pages for authors, and runs it.
package recipes_test

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/componentconfig/componentconfig/internal/sample"
	"github.com/componentconfig/componentconfig/loader"
)

// This file has what a component has before it is ported.

const header = "apiVersion: example.com/v1\nkind: Config\n"

type Config struct {
	metav1.TypeMeta `json:",inline"`
	Workers         int            `json:"workers,omitempty"`
	Queue           string         `json:"queue,omitempty"`
	Plugins         []PluginConfig `json:"plugins,omitempty"`
}

type PluginConfig struct {
	Name string               `json:"name"`
	Args runtime.RawExtension `json:"args"`
}

func (c *Config) DeepCopyObject() runtime.Object {
	out := *c
	out.Plugins = slices.Clone(c.Plugins)
	for i, plugin := range c.Plugins {
		out.Plugins[i].Args = *plugin.Args.DeepCopy()
	}
	return &out
}

var scheme = loader.SchemeFor(func(c *Config) { c.Workers = cmp.Or(c.Workers, 4) }, "example.com/v1")

func addFlags(fs *pflag.FlagSet, c *Config) { fs.IntVar(&c.Workers, "workers", c.Workers, "how many") }

func validate(c *Config) field.ErrorList {
	if c.Workers < 0 {
		return field.ErrorList{field.Invalid(field.NewPath("workers"), c.Workers, "must not be negative")}
	}
	return nil
}

var ErrNoQueue = errors.New("there is no queue to work on")

type RetryArgs struct {
	metav1.TypeMeta `json:",inline"`
	Count           int `json:"count,omitempty"`
}

func (a *RetryArgs) DeepCopyObject() runtime.Object { return new(*a) }

type registered struct {
	Args     runtime.Object
	Default  func(runtime.Object)
	Validate func(runtime.Object) error
}

var registry = map[string]registered{
	"Retry": {
		Args:    &RetryArgs{},
		Default: func(args runtime.Object) { args.(*RetryArgs).Count = cmp.Or(args.(*RetryArgs).Count, 3) },
		Validate: func(args runtime.Object) error {
			if count := args.(*RetryArgs).Count; count > 9 {
				return field.Invalid(field.NewPath("count"), count, "must be below 10")
			}
			return nil
		},
	},
}

// file returns the name of a new config.yaml that holds a text.
func file(t *testing.T, text string) string {
	t.Helper()
	return filepath.Join(sample.Write(t, t.TempDir(), map[string]string{"config.yaml": text}), "config.yaml")
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want an error with %q", err, text)
	}
}
