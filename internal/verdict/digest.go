package verdict

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
)

// AcceptedAs returns the verdict that a component starts with a config in effect, which is given as JSON.
// It holds a short digest of what the config says. Headers and zeros don't count, since the types of
// two releases differ in which of them they write.
func AcceptedAs(kind string, config []byte) (Verdict, error) {
	var fields map[string]any
	if err := json.Unmarshal(config, &fields); err != nil {
		return "", err
	}
	if kind == "kube-proxy" {
		dropOtherModes(fields)
		delete(fields, "portRange") // nothing reads it, and from 1.31 on it isn't kept
	}
	prune(fields)
	essence, err := json.Marshal(fields)
	digest := sha256.Sum256(essence)
	return Verdict(fmt.Sprintf("%s%x", Accepted, digest[:2])), err
}

// dropOtherModes removes what kube-proxy, from 1.31 on, keeps only for the mode in use.
func dropOtherModes(fields map[string]any) {
	for _, mode := range []string{"iptables", "ipvs", "nftables"} {
		section, _ := fields[mode].(map[string]any)
		if fields["mode"] == mode {
			continue
		}
		delete(section, "syncPeriod")
		delete(section, "minSyncPeriod")
		if isShared := mode == "iptables" && fields["mode"] == "ipvs"; !isShared {
			delete(section, "masqueradeAll")
		}
	}
}

// prune removes the headers and the zeros from a value's maps, and reports whether the value is a zero itself.
func prune(value any) (isZero bool) {
	switch value := value.(type) {
	case map[string]any:
		maps.DeleteFunc(value, func(key string, child any) bool { return prune(child) || key == "kind" || key == "apiVersion" })
		return len(value) == 0
	case []any:
		for _, item := range value {
			prune(item)
		}
		return len(value) == 0
	case nil:
		return true
	}
	return value == false || value == 0.0 || value == "" || value == "0s"
}
