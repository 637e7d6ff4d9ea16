package recipes_test

import (
	"cmp"
	"context"
	"log"
	"testing"

	"github.com/spf13/pflag"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/componentconfig/componentconfig/configtest"
	"github.com/componentconfig/componentconfig/loader"
)

// This file has the code of component.md.

type Settings struct {
	metav1.TypeMeta `json:",inline"`
	// Workers is how many jobs run at a time.
	Workers int `json:"workers,omitempty"`
	// Token lets the component take jobs from the queue.
	Token string `json:"token,omitempty" datapolicy:"token"`
}

func (s *Settings) DeepCopyObject() runtime.Object { return new(*s) }

func settingsSpec() loader.Spec[*Settings] {
	return loader.Spec[*Settings]{
		Scheme: loader.SchemeFor(func(s *Settings) { s.Workers = cmp.Or(s.Workers, 4) }, "example.com/v1"),
		Flags:  func(fs *pflag.FlagSet, s *Settings) { fs.IntVar(&s.Workers, "workers", s.Workers, "how many") },
		Validate: func(s *Settings) field.ErrorList {
			if s.Workers < 1 {
				return field.ErrorList{field.Invalid(field.NewPath("workers"), s.Workers, "must be at least 1")}
			}
			return nil
		},
		Live: []string{"workers"},
	}
}

func TestSettings(t *testing.T) { configtest.Spec(t, settingsSpec(), configtest.Options{}) }

// watchSettings returns the settings as a watch has them, once a plain load has passed.
func watchSettings(ctx context.Context, fs *pflag.FlagSet, args ...string) (*Settings, error) {
	l, err := loader.New(settingsSpec())
	if err != nil {
		return nil, err
	}
	l.AddFlags(fs) // --config, --config-dir, --instance-config and --workers
	if err := fs.Parse(args); err != nil {
		return nil, err
	}
	res, err := l.Load(ctx)
	if err != nil {
		return nil, err
	}
	for _, warning := range res.Warnings {
		log.Print(warning)
	}
	w, err := l.Watch(ctx, loader.WatchOptions[*Settings]{OnError: func(err error) { log.Print(err) }})
	if err != nil {
		return nil, err
	}
	return w.Current().Config, nil
}

func TestANewComponent(t *testing.T) {
	const settingsHeader = "apiVersion: example.com/v1\nkind: Settings\n"
	settings, err := watchSettings(t.Context(), new(pflag.FlagSet), "--config", file(t, settingsHeader+"token: a\n"), "--workers=2")
	if err != nil || settings.Workers != 2 || settings.Token != "a" {
		t.Errorf("got %+v and %v", settings, err)
	}

	_, err = watchSettings(t.Context(), new(pflag.FlagSet), "--config", file(t, settingsHeader+"workers: -1\n"))
	wantError(t, err, "config.yaml:3:10: error: workers -1 is not valid: must be at least 1 [invalid-value]")
}
