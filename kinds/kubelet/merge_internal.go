package kubelet

import (
	"maps"
	"strings"

	"github.com/componentconfig/componentconfig/diag"
)

// versionedMergeSince is the first release that lays drop-ins over the v1beta1 form of the config, and defaults the result.
const versionedMergeSince = 32

// mergeInternal is the way of older kubelets. They decode the drop-ins into the internal type, over the defaulted
// main file, and don't default again. So a zero stays, and a null only takes back what an earlier drop-in said.
func (k kubelet) mergeInternal(base *config, dropIns [][]byte) (*config, error) {
	entries, err := applyPatches([]byte("{}"), dropIns)
	if err != nil {
		return nil, err
	}
	// Keys are matched to Go's names in any letter case, and this is the one field whose name differs from its key.
	maps.DeleteFunc(entries, func(key string, _ any) bool { return strings.EqualFold(key, "resolvConf") })
	if value, isSet := entries["resolverConfig"]; isSet {
		entries["resolvConf"] = value
	}
	merged := base.DeepCopy()
	k.setDefaults(merged) // a config with no main file has only the flags' defaults so far
	if err := storeObject(entries, merged); err != nil {
		return nil, err
	}
	k.dropNewerFields(merged)
	joinStreams(merged)
	return merged, nil
}

// olderDropIns warns of the field that a drop-in can't set in those kubelets.
func (c checker) olderDropIns() {
	const at = "resolvConf"
	if c.Since(versionedMergeSince) || !c.Layered(at) || c.Origin(at).Position.Flag != "" {
		return
	}
	if c.ResolverConfig != nil && *c.ResolverConfig != c.Written(at) {
		c.Warn(diag.IgnoredValue, at, "before 1.32 the kubelet ignores resolvConf in a drop-in", "set it in the main file")
	}
}
