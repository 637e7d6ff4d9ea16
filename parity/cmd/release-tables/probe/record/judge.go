//go:build probe

package record

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	utilfeature "k8s.io/apiserver/pkg/util/feature"
	"k8s.io/klog/v2"
)

// folderInCases stands, in cases and in verdicts, for the folder that a probe is given.
const folderInCases = "/probe"

// Input is a case whose files have been written.
type Input struct {
	Kind string
	// Config is the main file, and ConfigDir the folder of drop-ins. Either may be empty.
	Config, ConfigDir string
	Flags             []string
}

// Judge returns what stops a component. If nothing does, it may return the config in effect.
type Judge func(Input) (config any, err error)

type testCase struct {
	Kind    string   `json:"kind"`
	Config  string   `json:"config"`
	DropIns []string `json:"dropIns"`
	Flags   []string `json:"flags"`
}

type verdict struct {
	Refusal string `json:"refusal,omitempty"`
	Config  any    `json:"config,omitempty"`
}

// Main is a probe's main function. With no argument it prints its component's description.
// Given a folder to work in, it reads cases from standard input and prints a verdict on each.
func Main[T any](describe func() T, judge Judge) {
	klog.LogToStderr(false)
	klog.SetOutput(io.Discard)
	klog.SetLogger(klog.Logger{}.V(99))
	if len(os.Args) == 1 {
		utilruntime.Must(json.NewEncoder(os.Stdout).Encode(describe()))
		return
	}

	dir := os.Args[1]
	for cases := json.NewDecoder(os.Stdin); cases.More(); {
		var c testCase
		utilruntime.Must(cases.Decode(&c))
		data, err := json.Marshal(verdictOn(c.writeTo(dir), judge))
		utilruntime.Must(err)
		fmt.Println(strings.ReplaceAll(string(data), dir, folderInCases))
	}
}

func (c testCase) writeTo(dir string) Input {
	place := strings.NewReplacer(folderInCases, dir).Replace
	in := Input{Kind: c.Kind}
	for _, word := range c.Flags {
		in.Flags = append(in.Flags, place(word))
	}
	if c.Config != "" {
		in.Config = filepath.Join(dir, "config.yaml")
		utilruntime.Must(os.WriteFile(in.Config, []byte(place(c.Config)), 0o600))
	}
	for i, text := range c.DropIns {
		// Each number of drop-ins has a folder, so that none is left over from an earlier case.
		in.ConfigDir = filepath.Join(dir, fmt.Sprint(len(c.DropIns), ".d"))
		utilruntime.Must(os.MkdirAll(in.ConfigDir, 0o700))
		utilruntime.Must(os.WriteFile(filepath.Join(in.ConfigDir, fmt.Sprint(i, ".conf")), []byte(place(text)), 0o600))
	}
	return in
}

// verdictOn judges one case, which may set the process's feature gates.
func verdictOn(in Input, judge Judge) (v verdict) {
	saved := utilfeature.DefaultMutableFeatureGate
	utilfeature.DefaultMutableFeatureGate = saved.DeepCopy()
	utilfeature.DefaultFeatureGate = utilfeature.DefaultMutableFeatureGate
	defer func() { utilfeature.DefaultMutableFeatureGate = saved }()

	defer func() {
		switch p := recover().(type) {
		case nil:
		case runtime.Error: // the component would crash as well
			v = verdict{Refusal: "panic: " + p.Error()}
		default: // more likely the probe's fault than the case's
			panic(p)
		}
	}()
	config, err := judge(in)
	if err != nil {
		return verdict{Refusal: err.Error()}
	}
	return verdict{Config: config}
}

// Failure returns the error of a call whose other result doesn't matter.
func Failure[T any](_ T, err error) error { return err }
