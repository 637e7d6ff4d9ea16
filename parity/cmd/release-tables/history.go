package main

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"strconv"
	"strings"
)

// history gives, by section and then by name, the first and the last minor release that has a thing.
type history map[string]map[string][2]int

func extendHistory(name, release string, t *table) error {
	h := history{}
	data, err := os.ReadFile(name)
	if err == nil {
		err = json.Unmarshal(data, &h)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	minor, _ := strconv.Atoi(strings.TrimPrefix(release, "1."))
	add := func(section, name string) {
		if h[section] == nil {
			h[section] = map[string][2]int{}
		}
		span, ok := h[section][name]
		if !ok {
			span[0] = minor
		}
		h[section][name] = [2]int{min(span[0], minor), max(span[1], minor)}
	}
	for gate := range t.Gates {
		add("gates", gate)
	}
	for plugin := range t.Plugins {
		add("plugins", plugin)
	}
	for gvk, paths := range t.Fields {
		add("versions", gvk)
		for _, path := range paths {
			add(gvk[strings.LastIndex(gvk, "/")+1:], path)
		}
	}
	return write(name, h)
}
