package kubelet

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/suggest"
	"github.com/componentconfig/componentconfig/kinds/internal/rules"
)

var byteUnit = regexp.MustCompile(`^(?i)([\d.]+) ?([kmgt])(i?)b?$`)

// quantity parses an amount, or refuses it.
func (c checker) quantity(path, text string) (resource.Quantity, bool) {
	q, err := plan.ParseQuantity(text)
	if err == nil {
		return q, true
	}
	d := diag.Diagnostic{Code: diag.InvalidValue, Path: path, Message: fmt.Sprintf("%s %q is not a quantity", path, redact.Shorten(text)), Hint: "write one such as 500m, 2 or 512Mi"}
	if parts := byteUnit.FindStringSubmatch(text); parts != nil {
		d.Suggestion = parts[1] + strings.ToUpper(parts[2]) + "i"
		if d.Hint, d.Fixable = "write "+d.Suggestion, parts[3] != ""; !d.Fixable {
			d.Hint += ", or " + strings.Replace(strings.TrimSuffix(d.Suggestion, "i"), "K", "k", 1) + " for powers of ten"
		}
	}
	c.Report(d)
	return q, false
}

func (c checker) enforcement() {
	const list = "enforceNodeAllocatable"
	allowed := []string{"pods", "system-reserved", "kube-reserved", "none"}
	if c.Since(32) {
		allowed = append(allowed, "system-reserved-compressible", "kube-reserved-compressible")
	}
	seen := map[string]string{}
	for i, value := range c.EnforceNodeAllocatable {
		at := rules.Item(list, i)
		if !rules.OneOf(c.Rules, at, value, allowed...) {
			continue
		}
		if c.Since(31) {
			c.Once(seen, at, value)
		}
		owner, compressible := strings.CutSuffix(value, "-compressible")
		c.Must(!compressible || !slices.Contains(c.EnforceNodeAllocatable, owner), at, value, "can't be listed along with "+owner)
		c.Must(value != "none" || len(c.EnforceNodeAllocatable) == 1, at, value, "can't be listed along with others")
		c.Together(*c.CgroupsPerQOS || value == "none" && c.Since(31), at, list+" has "+value+", which needs cgroupsPerQOS", "write "+list+": [none], or turn cgroupsPerQOS on", "cgroupsPerQOS")
		c.Together(owner != "system-reserved" || c.SystemReservedCgroup != "", at, value+" is enforced on systemReservedCgroup, which isn't set", "set it, or remove this item")
		c.Together(owner != "kube-reserved" || c.KubeReservedCgroup != "", at, value+" is enforced on kubeReservedCgroup, which isn't set", "set it, or remove this item")
	}
	if len(c.EnforceNodeAllocatable) > 0 && c.IsSet(list) && !c.IsSet(rules.Item(list, 0)) && !c.Partial() {
		c.Warn(diag.IgnoredValue, list, "with a drop-in folder, this empty list becomes [pods]", "write [none]")
	}
}

var signals = []string{
	"memory.available", "allocatableMemory.available", "pid.available", "nodefs.available", "nodefs.inodesFree",
	"imagefs.available", "imagefs.inodesFree", "containerfs.available", "containerfs.inodesFree",
}

// bySignal calls check for each entry whose key is an eviction signal, and refuses the others.
func (c checker) bySignal(path string, entries map[string]string, check func(at, signal, value string)) {
	for _, signal := range rules.Keys(entries) {
		if c.KnownKey(path, "eviction signal", signal, signals...) {
			check(rules.Entry(path, signal), signal, entries[signal])
		}
	}
}

func percentage(text string) (float32, bool) {
	value, err := strconv.ParseFloat(strings.TrimRight(text, "%"), 32)
	return float32(value) / 100, err == nil
}

// disables reports whether a threshold turns its signal off.
func disables(threshold string) bool { return threshold == "0%" || threshold == "100%" }

func (c checker) thresholds(defaults map[string]string) {
	threshold := func(at, _, value string) {
		if share, ok := percentage(value); strings.HasSuffix(value, "%") {
			c.Must(ok && !(share < 0 || share > 1), at, value, "must be from 0% to 100%")
		} else if q, ok := c.quantity(at, value); ok {
			c.Must(q.Sign() > 0, at, value, "must be above zero; 0% turns the signal off")
		}
	}
	c.bySignal("evictionHard", c.EvictionHard, threshold)
	c.bySignal("evictionSoft", c.EvictionSoft, func(at, signal, value string) {
		threshold(at, signal, value)
		_, hasPeriod := c.EvictionSoftGracePeriod[signal]
		c.Together(hasPeriod || disables(value), at, "the soft threshold for "+signal+" has no grace period", "add "+signal+" under evictionSoftGracePeriod")
	})
	c.bySignal("evictionSoftGracePeriod", c.EvictionSoftGracePeriod, func(at, _, value string) {
		period, err := time.ParseDuration(value)
		c.Must(err == nil && period >= 0, at, value, "must be a duration such as 1m30s")
	})
	c.bySignal("evictionMinimumReclaim", c.EvictionMinimumReclaim, func(at, _, value string) {
		if share, ok := percentage(value); strings.HasSuffix(value, "%") {
			c.Must(ok && !(share <= 0), at, value, "must be above 0%")
		} else if q, ok := c.quantity(at, value); ok {
			c.Must(q.Sign() >= 0, at, value, "must not be negative")
		}
	})

	// An empty map, and a signal that a drop-in removes, are on purpose.
	var dropped []string
	for _, signal := range rules.Keys(defaults) {
		if _, kept := c.EvictionHard[signal]; !kept && len(c.EvictionHard) > 0 && c.Origin(rules.Entry("evictionHard", signal)).Overrode == nil {
			dropped = append(dropped, signal)
		}
	}
	if dropped != nil && !c.Partial() {
		hint := "list them too"
		if c.MergeDefaultEvictionSettings != nil && !*c.MergeDefaultEvictionSettings && !c.Layered("evictionHard") {
			hint += ", or set mergeDefaultEvictionSettings: true"
		}
		c.Warn(diag.DroppedDefault, "evictionHard", "setting evictionHard turns off the default eviction on "+suggest.Join(dropped, "and"), hint)
	}
}

func (c checker) reservations() {
	for _, list := range []struct {
		path    string
		amounts map[string]string
	}{{"kubeReserved", c.KubeReserved}, {"systemReserved", c.SystemReserved}} {
		for _, name := range rules.Keys(list.amounts) {
			at := rules.Entry(list.path, name)
			if !c.KnownKey(list.path, "resource", name, "cpu", "memory", "ephemeral-storage", "pid") {
				continue
			}
			if name == "cpu" && c.ReservedSystemCPUs != "" {
				c.Warn(diag.IgnoredValue, at, at+" is ignored, because reservedSystemCPUs decides how much CPU is reserved", "", "reservedSystemCPUs")
			} else if q, ok := c.quantity(at, list.amounts[name]); ok {
				c.Must(q.Sign() >= 0, at, list.amounts[name], "must not be negative")
			}
		}
	}
	for _, name := range rules.Keys(c.QOSReserved) {
		text := c.QOSReserved[name]
		if share, err := strconv.Atoi(strings.TrimRight(text, "%")); c.KnownKey("qosReserved", "resource", name, "memory") {
			c.Must(err == nil && strings.HasSuffix(text, "%") && 0 <= share && share <= 100, rules.Entry("qosReserved", name), text, "must be a whole percentage from 0% to 100%")
		}
	}
}

// reserved returns what kubeReserved and systemReserved add up to. It is false if either can't be read.
func (c checker) reserved(name string) (sum resource.Quantity, ok bool) {
	for _, amounts := range []map[string]string{c.KubeReserved, c.SystemReserved} {
		if text, set := amounts[name]; set {
			q, err := plan.ParseQuantity(text)
			if err != nil {
				return sum, false
			}
			sum.Add(q)
		}
	}
	return sum, true
}
