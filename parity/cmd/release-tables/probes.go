package main

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

//go:embed probe
var probes embed.FS

// probeModule is the path that the probes import each other by, here and in the module that is made for a release.
const probeModule = "github.com/componentconfig/componentconfig/parity/cmd/release-tables/probe"

// components are the probes' names.
var components = []string{"kubelet", "kube-proxy", "kube-scheduler", "kube-apiserver", "kube-controller-manager"}

// changedIn lists each N for which the probes use the build tag beforeN.
var changedIn = []int{33, 34, 36}

var stagingModule = regexp.MustCompile(`(k8s\.io/\S+) => \./staging`)

// buildProbes builds the probes against a release in an empty folder.
func buildProbes(dir, version string, minor int, goMod string) error {
	sources, err := fs.Sub(probes, "probe")
	if err != nil {
		return err
	}
	if err := os.CopyFS(dir, sources); err != nil {
		return err
	}
	if err := writeModule(dir, version, goMod); err != nil {
		return err
	}
	// They run for seconds, so compiling them fast matters more than the reverse.
	const unoptimized = "-gcflags=all=-N -l -dwarf=false"
	// Some rules depend on the version that a release's build stamps into its programs.
	stamps := fmt.Sprintf("-ldflags=-s -X %[1]s.gitVersion=%s -X %[1]s.gitMajor=1 -X %[1]s.gitMinor=%[3]d",
		"k8s.io/component-base/version", version, minor)
	tags := "-tags=probe"
	for _, change := range changedIn {
		if minor < change {
			tags += fmt.Sprint(",before", change)
		}
	}
	_, err = run(dir, nil, "go", "build", "-mod=mod", tags, unoptimized, stamps, "-o=bin/", "./...")
	return err
}

// describe leaves each probe's description of its component in their folder, as NAME.json.
func describe(dir string) error {
	for _, name := range components {
		answer, err := run(dir, nil, filepath.Join("bin", name))
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, name+".json"), answer, 0o600); err != nil {
			return err
		}
	}
	return nil
}

// writeModule writes a go.mod that requires Kubernetes, whose own go.mod names the modules that have to be replaced.
func writeModule(dir, version, goMod string) error {
	theirs, err := os.ReadFile(goMod)
	if err != nil {
		return err
	}
	mod := "module " + probeModule + "\ngo 1.26.0\nrequire k8s.io/kubernetes " + version + "\n"
	for _, staging := range stagingModule.FindAllStringSubmatch(string(theirs), -1) {
		published := listed(dir, staging[1], "v0"+strings.TrimPrefix(version, "v1"))
		mod += fmt.Sprintf("replace %s => %[1]s %s\n", staging[1], published)
	}
	return os.WriteFile(filepath.Join(dir, "go.mod"), []byte(mod), 0o600)
}

// listed returns a module's version, or the newest of that release if the module proxy lists only others.
func listed(dir, path, version string) string {
	var module struct{ Versions []string }
	err := goJSON(dir, &module, "list", "-m", "-versions", "-json", path+"@latest")
	if err != nil || slices.Contains(module.Versions, version) {
		return version
	}
	for _, other := range slices.Backward(module.Versions) {
		if strings.HasPrefix(other, version[:strings.LastIndex(version, ".")+1]) && !strings.Contains(other, "-") {
			return other
		}
	}
	return version
}

func goJSON[T any](dir string, into *T, args ...string) error {
	data, err := run(dir, nil, "go", args...)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

func run(dir string, input io.Reader, program string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(context.Background(), program, args...)
	cmd.Dir = dir
	cmd.Stdin = input
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", cmd, err)
	}
	return out, nil
}
