package kubelet

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/kinds/internal/rules"
)

var cpuRange = regexp.MustCompile(`^(\+?\d+)(?:-(\+?\d+))?$`)

// isCPUSet reads a list such as 0-3,8 without counting its members, of which a slip can make billions.
func isCPUSet(text string) bool {
	for part := range strings.SplitSeq(text, ",") {
		bounds := cpuRange.FindStringSubmatch(part)
		if bounds == nil {
			return false
		}
		first, err := strconv.Atoi(bounds[1])
		if last, lastErr := strconv.Atoi(bounds[2]); err != nil || bounds[2] != "" && (lastErr != nil || last < first) {
			return false
		}
	}
	return true
}

func (c checker) cpuManager() {
	const policy, options = "cpuManagerPolicy", "cpuManagerPolicyOptions"
	if cpus := c.ReservedSystemCPUs; cpus != "" {
		c.Must(isCPUSet(cpus), "reservedSystemCPUs", cpus, "must list CPUs as in 0-3,8, with no spaces")
		c.Together(c.SystemReservedCgroup == "" && c.KubeReservedCgroup == "", "reservedSystemCPUs",
			"reservedSystemCPUs can't be used along with systemReservedCgroup or kubeReservedCgroup", "keep one of them", "systemReservedCgroup", "kubeReservedCgroup")
	}
	if !rules.OneOf(c.Rules, policy, c.CPUManagerPolicy, "none", "static") {
		return
	}
	static := c.CPUManagerPolicy == "static"
	cpu, readable := c.reserved("cpu")
	c.Together(!static || !readable || !cpu.IsZero() || c.ReservedSystemCPUs != "", policy,
		"the static CPU policy needs some CPU to be reserved", "set reservedSystemCPUs, or cpu in kubeReserved or systemReserved")
	c.Together(static || len(c.CPUManagerPolicyOptions) == 0, options, options+" needs "+policy+": static", "", policy)

	on := map[string]bool{}
	c.options(options, "cpu/", "CPUManagerPolicy", c.CPUManagerPolicyOptions, func(at, name, value string) {
		var err error
		on[name], err = strconv.ParseBool(value)
		c.Must(err == nil, at, value, `must be "true" or "false"`)
	})
	const cores, numa, cache = "distribute-cpus-across-cores", "distribute-cpus-across-numa", "prefer-align-cpus-by-uncorecache"
	for _, pair := range [][2]string{{cores, "full-pcpus-only"}, {cores, numa}, {cache, cores}, {cache, numa}} {
		c.Together(!on[pair[0]] || !on[pair[1]], rules.Entry(options, pair[0]), pair[0]+" can't be used along with "+pair[1], "", rules.Entry(options, pair[1]))
	}
	c.Together(!on["align-by-socket"] || c.TopologyManagerPolicy != "single-numa-node", rules.Entry(options, "align-by-socket"),
		"align-by-socket can't be used along with the topology policy single-numa-node", "", "topologyManagerPolicy")
}

// options calls check for each policy option that the release has, and refuses those that it lacks or gates.
func (c checker) options(path, prefix, gates string, set map[string]string, check func(at, name, value string)) {
	var names []string
	for _, key := range rules.Keys(set) {
		if names == nil {
			for _, option := range rules.Keys(c.Release.Stages) {
				if name, ok := strings.CutPrefix(option, prefix); ok {
					names = append(names, name)
				}
			}
		}
		if !c.KnownKey(path, "option", key, names...) {
			continue
		}
		if gate, ok := map[string]string{"alpha": "AlphaOptions", "beta": "BetaOptions"}[c.Release.Stages[prefix+key]]; ok {
			c.Gated(true, rules.Entry(path, key), gates+gate)
		}
		check(rules.Entry(path, key), key, set[key])
	}
}

func (c checker) topologyOptions() {
	const options = "topologyManagerPolicyOptions"
	if c.TopologyManagerPolicy == "none" {
		if len(c.TopologyManagerPolicyOptions) > 0 && !c.Partial() {
			c.Warn(diag.IgnoredValue, options, options+" has no effect while topologyManagerPolicy is none", "", "topologyManagerPolicy")
		}
		return
	}
	c.options(options, "topology/", "TopologyManagerPolicy", c.TopologyManagerPolicyOptions, func(at, name, value string) {
		if nodes, err := strconv.Atoi(value); name == "max-allowable-numa-nodes" {
			c.Must(err == nil && nodes >= 8, at, value, "must be a whole number, at least 8")
		} else if _, err := strconv.ParseBool(value); err != nil {
			c.Invalid(at, value, `must be "true" or "false"`)
		}
	})
}

func (c checker) memoryManager() {
	const list = "reservedMemory"
	var total resource.Quantity
	var hugePages []string
	seen := map[string]string{}
	for i, node := range c.ReservedMemory {
		for _, name := range rules.Keys(node.Limits) {
			at, amount := rules.Entry(rules.Item(list, i)+".limits", string(name)), node.Limits[name]
			if strings.HasPrefix(string(name), "hugepages-") {
				hugePages = append(hugePages, at)
			} else if c.KnownKey(rules.Item(list, i)+".limits", "resource", string(name), "memory", "hugepages-2Mi", "hugepages-1Gi") {
				total.Add(amount)
			}
			c.Must(!amount.IsZero(), at, amount.String(), "must not be zero")
			c.Once(seen, at, fmt.Sprintf("%s on NUMA node %d", name, node.NumaNode))
		}
	}
	if !rules.OneOf(c.Rules, "memoryManagerPolicy", c.MemoryManagerPolicy, "None", "Static") || c.MemoryManagerPolicy == "None" {
		return
	}
	for _, at := range slices.Compact(hugePages) {
		c.Together(false, at, "huge pages can't be reserved, since kubeReserved and systemReserved have none to match", "remove this entry", "memoryManagerPolicy")
	}
	want, readable := c.reserved("memory")
	parts := "kubeReserved and systemReserved"
	if threshold, ok := c.EvictionHard["memory.available"]; ok && !disables(threshold) {
		// A percentage depends on the machine.
		q, err := plan.ParseQuantity(threshold)
		want.Add(q)
		readable, parts = readable && err == nil, "kubeReserved, systemReserved and the hard eviction threshold of "+threshold
	}
	if total.IsZero() {
		c.Together(false, "memoryManagerPolicy", "the Static memory policy needs reservedMemory", "reserve the sum of "+parts, list)
	} else if readable {
		c.Together(total.Cmp(want) == 0, list, fmt.Sprintf("reservedMemory adds up to %s, and must be %s", &total, &want), "that is the sum of "+parts, "memoryManagerPolicy")
	}
}
