package flagbind_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/componentconfig/componentconfig/internal/flagbind"
	"github.com/componentconfig/componentconfig/internal/sample/toy"
)

// storeFlag holds a whole section, so its address names no one field.
type storeFlag struct{ store *toy.Store }

func (f storeFlag) String() string { return f.store.Disk }
func (storeFlag) Type() string     { return "path" }

func (f storeFlag) Set(text string) error {
	f.store.Type = "Disk"
	f.store.Disk = text
	return nil
}

func binder(fs *pflag.FlagSet, config runtime.Object) {
	s := config.(*toy.Server)
	fs.IntVarP(&s.Workers, "workers", "w", 99, "")
	fs.StringVar(&s.TLS.CertFile, "cert", "", "")
	fs.StringSliceVar(&s.Ciphers, "ciphers", nil, "")
	fs.StringToStringVar(&s.Labels, "labels", nil, "")
	fs.StringToStringVar(&s.Labels, "add-labels", nil, "")
	fs.Var(storeFlag{store: s.Store}, "disk", "")
	fs.Bool("verbose", false, "")
	fs.Func("cipher", "", func(text string) error {
		if text == "" {
			return errors.New("it is empty")
		}
		s.Ciphers = append(s.Ciphers, text)
		return nil
	})
}

func bind(t *testing.T, args string) (*flagbind.Binding, *pflag.FlagSet) {
	t.Helper()
	fs := pflag.NewFlagSet("", pflag.ContinueOnError)
	defaults := &toy.Server{Common: toy.Common{Workers: 4, Ciphers: []string{"default"}}}
	binding, faults := flagbind.Bind(fs, defaults, binder, []string{"add-labels"})
	if faults != nil {
		t.Fatal(faults)
	}
	if err := fs.Parse(strings.Fields(args)); err != nil {
		t.Fatal(err)
	}
	return binding, fs
}

func fromFile() *toy.Server {
	return &toy.Server{Common: toy.Common{Workers: 8, Ciphers: []string{"file"}, Labels: map[string]string{"a": "1"}}}
}

func TestApply(t *testing.T) {
	for _, c := range []struct {
		args, settings string
		change         func(*toy.Server)
	}{
		{"", "[]", func(*toy.Server) {}},
		{"--verbose", "[{verbose  []}]", func(*toy.Server) {}},
		{"-w4", "[{workers Workers []}]", func(s *toy.Server) { s.Workers = 4 }},
		{"--cert=a", "[{cert TLS.CertFile []}]", func(s *toy.Server) { s.TLS.CertFile = "a" }},
		{"--ciphers=a", "[{ciphers Ciphers []}]", func(s *toy.Server) { s.Ciphers = []string{"a"} }},
		{"--labels=b=2", "[{labels Labels []}]", func(s *toy.Server) { s.Labels = map[string]string{"b": "2"} }},
		{"--add-labels=b=2", "[{add-labels Labels [b]}]", func(s *toy.Server) { s.Labels["b"] = "2" }},
		{
			"--cipher=a --cipher=b", "[{cipher Ciphers []} {cipher Ciphers []}]",
			func(s *toy.Server) { s.Ciphers = []string{"a", "b"} },
		},
		{
			"--disk=a", "[{disk Store.Type []} {disk Store.Disk []}]",
			func(s *toy.Server) { s.Store = &toy.Store{Type: "Disk", Disk: "a"} },
		},
	} {
		binding, _ := bind(t, c.args)
		want := fromFile()
		c.change(want)
		// A reload applies the flags again, and what it does to its config must not reach the next.
		for range 2 {
			got := fromFile()
			settings, faults := binding.Apply(got)
			if fmt.Sprint(settings) != c.settings || faults != nil || !cmp.Equal(got, want) {
				t.Errorf("%q: %v %v %s", c.args, settings, faults, cmp.Diff(want, got))
			}
			clear(got.Ciphers)
			clear(got.Labels)
		}
	}
}

func TestAgainSharesNoValues(t *testing.T) {
	first, _ := bind(t, "--workers=1 --ciphers=a --add-labels=b=2")
	fs := pflag.NewFlagSet("", pflag.ContinueOnError)
	second, faults := first.Again(fs)
	if err := fs.Parse([]string{"--ciphers=b", "--add-labels=c=3", "--disk=d"}); err != nil || faults != nil {
		t.Fatal(err, faults)
	}

	for binding, args := range map[*flagbind.Binding]string{
		first:  "--workers=1 --ciphers=a --add-labels=b=2",
		second: "--ciphers=b --add-labels=c=3 --disk=d",
	} {
		alone, _ := bind(t, args)
		want := fromFile()
		alone.Apply(want)
		got := fromFile()
		binding.Apply(got)
		if !cmp.Equal(got, want) {
			t.Errorf("%s: %s", args, cmp.Diff(want, got))
		}
	}
}

func TestADeferredFlagFailsWhenItIsApplied(t *testing.T) {
	binding, _ := bind(t, "--cipher= --workers=1")
	config := fromFile()
	_, faults := binding.Apply(config)
	if fmt.Sprint(faults) != "[{cipher it is empty}]" || config.Workers != 1 {
		t.Errorf("faults %v, workers %d", faults, config.Workers)
	}
}

func TestShowLeavesTheDefaultsAsTheyWere(t *testing.T) {
	binding, fs := bind(t, "")
	shown := binding.Show(fromFile())["workers"]
	workers := fs.Lookup("workers")
	if shown != "8" || workers.DefValue != "4" || workers.Value.String() != "4" {
		t.Errorf("shown %s, default %s, value %s", shown, workers.DefValue, workers.Value)
	}
}

func TestFlagsThatCannotBeBound(t *testing.T) {
	for _, c := range []struct {
		want   string
		merged []string
		bind   func(*pflag.FlagSet, *toy.Server)
	}{
		{want: "defined twice", bind: func(fs *pflag.FlagSet, _ *toy.Server) { fs.Bool("workers", false, "") }},
		{want: "defined twice", bind: func(fs *pflag.FlagSet, _ *toy.Server) { fs.BoolP("wait", "w", false, "") }},
		{want: "no such flag", merged: []string{"gates"}, bind: func(*pflag.FlagSet, *toy.Server) {}},
		{want: "an item of Ports", bind: func(fs *pflag.FlagSet, s *toy.Server) { fs.IntVar(&s.Ports[0].Port, "port", 0, "") }},
	} {
		_, fs := bind(t, "")
		defaults := &toy.Server{Common: toy.Common{Ports: []toy.Port{{Port: 1}}}}
		second := func(fs *pflag.FlagSet, config runtime.Object) { c.bind(fs, config.(*toy.Server)) }
		_, faults := flagbind.Bind(fs, defaults, second, c.merged)
		if len(faults) != 1 || !strings.Contains(faults[0].Err.Error(), c.want) {
			t.Errorf("want %s in: %v", c.want, faults)
		}
	}
}
