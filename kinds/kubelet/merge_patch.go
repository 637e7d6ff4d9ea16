package kubelet

import (
	"bytes"
	"encoding/json"
	"errors"
)

// object is a decoded JSON object.
type object = map[string]any

// applyPatches lays JSON merge patches (RFC 7386) over a document, in order. The kubelet's library for
// this reads and writes the whole document for each patch, which is slow once the patches make it grow.
func applyPatches(document []byte, patches [][]byte) (object, error) {
	merged, err := readObject(document)
	if err != nil {
		return nil, err
	}
	for _, data := range patches {
		patch, err := readObject(data)
		if err != nil {
			return nil, err
		}
		applyPatch(merged, patch)
	}
	return merged, nil
}

// applyPatch returns a value with a patch laid over it. It changes both.
func applyPatch(value, patch any) any {
	switch patch := patch.(type) {
	case object:
		entries, isObject := value.(object)
		if !isObject {
			entries = object{}
		}
		for key, entry := range patch {
			if entry == nil {
				delete(entries, key)
			} else {
				entries[key] = applyPatch(entries[key], entry)
			}
		}
		return entries
	case []any:
		// Unlike the RFC, the kubelet's library also drops the null entries of a list's items.
		for i, item := range patch {
			patch[i] = applyPatch(nil, item)
		}
	}
	return patch
}

func readObject(data []byte) (object, error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber() // a float can't hold every integer
	var entries object
	if err := decoder.Decode(&entries); err != nil {
		return nil, err
	}
	if entries == nil {
		return nil, errors.New("a drop-in must be a map")
	}
	return entries, nil
}

// storeObject decodes an object into a config, which keeps the fields that the object lacks.
func storeObject(entries object, into *config) error {
	data, err := json.Marshal(entries)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}
