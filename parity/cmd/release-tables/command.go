package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// command is one component's table for all releases. By section and then by name, it says what a thing was like and when.
type command map[string]map[string][]stretch

// stretch is what a thing was like from one minor release to another.
type stretch struct {
	In [2]int          `json:"in"`
	Is json.RawMessage `json:"is,omitempty"`
}

// answer is what a probe prints.
type answer struct {
	Flags map[string]probedFlag        `json:"flags"`
	Gates map[string]json.RawMessage   `json:"gates"`
	Names map[string]map[string]string `json:"names"`
}

// probedFlag has Kubernetes' own words in Deprecated and Usage. They stay out of the tables.
type probedFlag struct {
	recordedFlag
	GoType     string `json:"goType"`
	Deprecated string `json:"deprecated"`
	Usage      string `json:"usage"`
}

type recordedFlag struct {
	Type       string `json:"type"`
	NoValue    string `json:"noValue,omitempty"`
	Shorthand  string `json:"shorthand,omitempty"`
	Deprecated bool   `json:"deprecated,omitempty"`
	Hidden     bool   `json:"hidden,omitempty"`
	Field      string `json:"field,omitempty"`
	Separator  string `json:"separator,omitempty"`
	NoSplit    bool   `json:"noSplit,omitempty"`
	Default    string `json:"default,omitempty"`
}

func (f probedFlag) recorded() recordedFlag {
	out := f.recordedFlag
	// The kubelet marks every flag that has a field, though none of them is about to go.
	isBlanket := strings.Contains(f.Deprecated, "should be set via the config file")
	out.Deprecated = f.Deprecated != "" && !isBlanket
	// Some values call themselves by the name of a type that reads other text.
	out.Type = cmp.Or(typesByGoType[strings.TrimPrefix(f.GoType, "*")], f.Type)
	return out
}

var typesByGoType = map[string]string{
	"flag.IPVar":                          "ipOrEmpty",
	"flag.LangleSeparatedMapStringString": "thresholds",
	"flag.ConfigurationMap":               "configurationMap",
	"featuregate.featureGate":             "mapStringBool",
}

// extendCommand puts a release into a component's table. Of its gates it records those that the kubelet's table lacks.
func extendCommand(name, answerName string, minor int, kubeletGates map[string]json.RawMessage) error {
	var probed answer
	if err := read(answerName, &probed); err != nil {
		return err
	}
	c := command{}
	if err := readIfThere(name, &c); err != nil {
		return err
	}

	// A component with a config file has its defaults in the release's own table.
	hasOnlyFlags := slices.Contains([]string{"kube-apiserver.json", "kube-controller-manager.json"}, filepath.Base(name))
	flags := map[string]json.RawMessage{}
	for flag, described := range probed.Flags {
		if !hasOnlyFlags {
			described.Default = ""
		}
		flags[flag], _ = json.Marshal(described.recorded()) // text and booleans always marshal
	}
	c.put("flags", minor, flags)

	moreGates := maps.Clone(probed.Gates)
	maps.DeleteFunc(moreGates, func(gate string, is json.RawMessage) bool { return bytes.Equal(is, kubeletGates[gate]) })
	c.put("gates", minor, moreGates)
	fewerGates := map[string]json.RawMessage{}
	for gate := range kubeletGates {
		if probed.Gates[gate] == nil {
			fewerGates[gate] = nil
		}
	}
	c.put("withoutGates", minor, fewerGates)

	for section, names := range probed.Names {
		things := map[string]json.RawMessage{}
		for thing, standsFor := range names {
			things[thing] = nil
			if standsFor != "" {
				things[thing], _ = json.Marshal(standsFor)
			}
		}
		c.put(section, minor, things)
	}
	return write(name, c)
}

// put makes the things all that a section has in one release.
func (c command) put(section string, minor int, things map[string]json.RawMessage) {
	merged := map[string][]stretch{}
	for _, name := range slices.Concat(slices.Collect(maps.Keys(c[section])), slices.Collect(maps.Keys(things))) {
		byRelease := expand(c[section][name])
		delete(byRelease, minor)
		if is, has := things[name]; has {
			byRelease[minor] = is
		}
		if len(byRelease) > 0 {
			merged[name] = compress(byRelease)
		}
	}
	c[section] = merged
	if len(merged) == 0 {
		delete(c, section)
	}
}

func expand(stretches []stretch) map[int]json.RawMessage {
	byRelease := map[int]json.RawMessage{}
	for _, s := range stretches {
		for minor := s.In[0]; minor <= s.In[1]; minor++ {
			byRelease[minor] = s.Is
		}
	}
	return byRelease
}

func compress(byRelease map[int]json.RawMessage) []stretch {
	var stretches []stretch
	for _, minor := range slices.Sorted(maps.Keys(byRelease)) {
		last := len(stretches) - 1
		if last >= 0 && stretches[last].In[1] == minor-1 && bytes.Equal(stretches[last].Is, byRelease[minor]) {
			stretches[last].In[1] = minor
			continue
		}
		stretches = append(stretches, stretch{In: [2]int{minor, minor}, Is: byRelease[minor]})
	}
	return stretches
}
