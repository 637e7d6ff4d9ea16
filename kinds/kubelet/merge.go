package kubelet

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/componentconfig/componentconfig/diag"
)

// merge is the kubelet's own way: each drop-in is a JSON merge patch over the defaulted main file.
func (k kubelet) merge(main runtime.Object, dropIns [][]byte) (runtime.Object, error) {
	base, _ := main.(*config)
	if base == nil {
		base = new(config)
		k.withoutFile(base)
	}
	if !k.release.Since(versionedMergeSince) {
		return k.mergeInternal(base, dropIns)
	}
	merged, err := patch(base, dropIns)
	if err != nil {
		return nil, err
	}
	k.dropNewerFields(merged)
	// A fault that the merged config still has is reported later, on its own line.
	fault := k.gateFault(base)
	if fault != "" && k.gateFault(merged) == "" {
		return nil, errors.New("the main file is read before its drop-ins can mend it: " + fault)
	}
	k.setDefaults(merged)
	if merged.EvictionHard == nil {
		merged.EvictionHard = map[string]string{}
	}
	return merged, nil
}

// dropNewerFields empties the fields that the release lacks. A drop-in's JSON is decoded into the newest type, which has them.
func (k kubelet) dropNewerFields(c *config) {
	for field, value := range reflect.ValueOf(c).Elem().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if k.release.Absence(kind, name) != "" {
			value.SetZero()
		}
	}
}

func patch(base *config, patches [][]byte) (*config, error) {
	data, err := json.Marshal(base)
	if err != nil {
		return nil, err
	}
	entries, err := applyPatches(data, patches)
	if err != nil {
		return nil, err
	}
	patched := new(config)
	return patched, storeObject(entries, patched)
}

// gateFault returns the first error in a config's feature gates, or "".
func (k kubelet) gateFault(c *config) string {
	gates := k.release.With(c.FeatureGates)
	for _, found := range append(gates.CheckEach(), gates.CheckNeeds()...) {
		if found.Severity == diag.Error {
			return found.Message
		}
	}
	return ""
}
