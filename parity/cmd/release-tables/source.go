package main

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// This file reads from Kubernetes' source the facts that its packages don't export.

var (
	constant  = regexp.MustCompile(`(\w+)\s+(?:string\s+)?= "([^"]+)"`)
	optionSet = regexp.MustCompile(`(alpha|beta|stable)Options\s+= sets\.New\S*\(([^)]*)\)`)
	mapEntry  = regexp.MustCompile(`"([\w.]+)":\s+"([^"]+)"`)
)

func readSource(root string, t *table) (err error) {
	read := func(pattern string) (text string) {
		names, _ := filepath.Glob(filepath.Join(root, pattern))
		for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
			data, readErr := os.ReadFile(name)
			text, err = text+string(data), errors.Join(err, readErr)
		}
		return text
	}
	t.Options = map[string]string{}
	for _, manager := range []string{"cpu", "topology"} {
		text := read("pkg/kubelet/cm/" + manager + "manager/policy_options.go")
		values := pairs(constant, text)
		for stage, names := range pairs(optionSet, text) {
			for name := range strings.FieldsSeq(strings.ReplaceAll(names, ",", " ")) {
				t.Options[manager+"/"+values[name]] = stage
			}
		}
	}
	eviction := pairs(mapEntry, read("pkg/kubelet/eviction/defaults_linux.go"))
	t.Defaults["EvictionHard"], _ = json.Marshal(eviction) // a map of strings always marshals

	if len(eviction) == 0 || len(t.Options) == 0 {
		err = errors.Join(err, errors.New("the source has changed its shape; update source.go"))
	}
	return err
}

func pairs(pattern *regexp.Regexp, text string) map[string]string {
	found := map[string]string{}
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		found[match[1]] = match[2]
	}
	return found
}
