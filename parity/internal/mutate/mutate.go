// Package mutate makes config files from the type of a component's config.
package mutate

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// words holds, by a field's name, values that it may have or nearly has. A name with "/key" is for a map's keys.
var words = map[string]string{
	"mode":                        "Webhook AlwaysAllow iptables ipvs nftables kernelspace",
	"hairpinMode":                 "none hairpin-veth promiscuous-bridge",
	"cgroupDriver":                "systemd cgroupfs",
	"cpuManagerPolicy":            "static none",
	"memoryManagerPolicy":         "Static None",
	"memoryReservationPolicy":     "None TieredReservation",
	"topologyManagerPolicy":       "none restricted single-numa-node best-effort",
	"topologyManagerScope":        "pod container",
	"swapBehavior":                "NoSwap LimitedSwap UnlimitedSwap",
	"tlsMinVersion":               "VersionTLS12 VersionTLS13",
	"tlsCipherSuites":             "TLS_AES_128_GCM_SHA256 TLS_RSA_WITH_RC4_128_SHA",
	"reservedSystemCPUs":          "0 0-3,8 3-1 1, +1",
	"podLogsDir":                  "/logs logs /logs/ /é /a/../b",
	"containerLogMaxSize":         "10Mi 1.5 -1 1GB",
	"format":                      "text json",
	"filePattern":                 "a* a=b",
	"endpoint":                    "localhost:4317 unix:///a http://a %%",
	"effect":                      "NoSchedule NoExecute",
	"timeAdded":                   "2027-01-01T00:00:00Z",
	"showHiddenMetricsForVersion": "1.36 1.20",
	"enforceNodeAllocatable":      "pods none system-reserved kube-reserved kube-reserved-compressible",
	"allowedUnsafeSysctls":        "net.* kernel.msg* kernel/sem vm.swappiness * Net.a",
	"defaultPodSysctls/key":       "net.a net/a kernel.sem vm.a net.*",

	"cpuManagerPolicyOptions": "true false",
	"cpuManagerPolicyOptions/key": "full-pcpus-only align-by-socket distribute-cpus-across-numa " +
		"prefer-align-cpus-by-uncorecache",
	"topologyManagerPolicyOptions":              "true 8 7",
	"topologyManagerPolicyOptions/key":          "prefer-closest-numa-nodes max-allowable-numa-nodes",
	"configMapAndSecretChangeDetectionStrategy": "Get Cache Watch",
	"imagePullCredentialsVerificationPolicy":    "NeverVerifyAllowlistedImages AlwaysVerify",
	"preloadedImagesVerificationAllowlist":      "a.io/b a.io/* /* a.io/b:1 a*/* A/B",

	"evictionHard":            "100Mi 5% 0% 100% 101% 0 -1 5%%",
	"evictionSoft":            "1Gi 5% 0%",
	"evictionMinimumReclaim":  "0 0% 1% -1",
	"evictionSoftGracePeriod": "1m -1s 0",
	"kubeReserved":            "1 100m 1Gi -1 0",
	"kubeReserved/key":        "cpu memory pid",
	"systemReserved":          "1 1Gi",
	"systemReserved/key":      "cpu memory ephemeral-storage",
	"qosReserved":             "50% 101% 5",
	"qosReserved/key":         "memory",
	"limits":                  "100Mi 0 1Gi",
	"limits/key":              "memory hugepages-1Gi cpu",
	"infoBufferSize":          "0 1Ki",
	"flushFrequency":          "5s 0s -1s",
	"featureGates/key": "AllAlpha AllBeta GracefulNodeShutdown GracefulNodeShutdownBasedOnPodPriority " +
		"WindowsGracefulNodeShutdown MemoryQoS NodeSwap NodeLogQuery DefaultPodSysctls " +
		"CustomCPUCFSQuotaPeriod KubeletCrashLoopBackOffMax KubeletEnsureSecretPulledImages " +
		"RotateKubeletServerCertificate LoggingAlphaOptions LoggingBetaOptions KubeProxyIPVS",

	"bindAddress":        "10.0.0.1 :: 010.0.0.1",
	"healthzBindAddress": "10.0.0.1 ::1 [::1]:1 10.0.0.1:0 :80",
	"metricsBindAddress": "0.0.0.0:10249 ::1 localhost:1 1.1.1.1:65536",
	"clusterCIDR":        "10.0.0.0/8 10.0.0.0/8,fd00::/8 10.0.0.0/8,11.0.0.0/8 10.0.0.0",
	"excludeCIDRs":       "10.0.0.0/8",
	"nodePortAddresses":  "primary localhost all 10.0.0.0/8",
	"detectLocalMode":    "ClusterCIDR NodeCIDR BridgeInterface InterfaceNamePrefix",

	"resourceLock":      "leases endpoints",
	"type":              "LeastAllocated MostAllocated RequestedToCapacityRatio",
	"defaultingType":    "List System",
	"whenUnsatisfiable": "DoNotSchedule ScheduleAnyway",
	"operator":          "In Exists Gt",
	"key":               "a metadata.name -a",
	"values":            "1 a",
	"name": "* PrioritySort DefaultBinder NodeAffinity NodeResourcesFit VolumeBinding ImageLocality EBSLimits " +
		"example.com/gpu cpu kubernetes.io/a",
	"certData": "aGk=",
	"keyData":  "aGk=",
	"caData":   "aGk=",
}

const signals = "memory.available nodefs.available imagefs.inodesFree pid.available"

// Mutator makes documents in which a few neighbouring fields have values that are mostly right.
type Mutator struct {
	*rand.Rand
	component *component.Component
	// reached holds the path of each field that was given a value.
	reached map[string]bool
}

// New returns a mutator for a component.
func New(random *rand.Rand, c *component.Component) *Mutator {
	return &Mutator{Rand: random, component: c, reached: map[string]bool{}}
}

// Pick returns one of some words, which have spaces between them.
func (m *Mutator) Pick(choices string) string {
	list := strings.Fields(choices)
	return list[m.IntN(len(list))]
}

func (m *Mutator) word(name string) string {
	if strings.HasPrefix(name, "eviction") && strings.HasSuffix(name, "/key") && m.IntN(10) > 0 {
		return m.Pick(signals)
	}
	if choices := words[name]; choices != "" && m.IntN(10) > 0 {
		return m.Pick(choices)
	}
	return strings.Trim(m.Pick("a b a/b _ -"), "_")
}

// Document makes the next document.
func (m *Mutator) Document() *tree.Node {
	version := m.component.Kind().Versions[0]
	doc := version.Header()
	doc.Children = append(doc.Children, m.value(version.Plan, "", "").Children...)
	if f := version.Plan.Field("featureGates"); f != nil && doc.Get(f.Name) == nil && m.IntN(4) == 0 {
		doc.Children = append(doc.Children, m.value(f.Type, f.Name, f.Name).WithKey(f.Name))
	}
	return doc
}

func (m *Mutator) value(t *plan.Type, path, name string) *tree.Node {
	number := func(choices string) *tree.Node { return &tree.Node{Kind: tree.Number, Text: m.Pick(choices)} }
	if path != "" && m.IntN(60) == 0 {
		return []*tree.Node{{}, number("1"), tree.NewString("", "a"), {Kind: tree.List}, {Kind: tree.Map}}[m.IntN(5)]
	}
	switch t.Kind {
	case plan.Bool:
		return &tree.Node{Kind: tree.Bool, Text: m.Pick("true false")}
	case plan.Int, plan.Uint:
		return number("1 1 2 5 10 0 -1 -2 23 31 32 80 85 100 101 1000 1001 65535 65536 131072 2147483648")
	case plan.Float:
		return number("0 0.5 0.9 1 1.1 -1")
	case plan.Duration:
		return tree.NewString("", m.Pick("0s 1s 3s 10s 20s 5m 6m 1h 100ms 500us 2s -1s"))
	case plan.Struct:
		return m.section(t, path)
	case plan.List, plan.Map:
		n := &tree.Node{Kind: map[plan.Kind]tree.Kind{plan.List: tree.List, plan.Map: tree.Map}[t.Kind]}
		for range []int{0, 1, 1, 1, 2, 2}[m.IntN(6)] {
			if child := m.value(t.Elem, path, name).WithKey(m.word(name + "/key")); n.Get(child.Key) == nil {
				n.Children = append(n.Children, child)
			}
		}
		return n
	default:
		return tree.NewString("", m.word(name))
	}
}

func (m *Mutator) section(t *plan.Type, path string) *tree.Node {
	n := &tree.Node{Kind: tree.Map}
	if path == "profiles.pluginConfig" {
		part := m.component.Nests[0].Parts[m.IntN(len(m.component.Nests[0].Parts))]
		m.reached[path+".name"], m.reached[path+".args"] = true, true
		args := m.value(part.Component.Config.Plan, part.Name, "")
		n.Children = []*tree.Node{tree.NewString("name", part.Name), args.WithKey("args")}
		return n
	}
	isHeader := func(f *plan.Field) bool { return f.Name == "kind" || f.Name == "apiVersion" }
	fields := slices.DeleteFunc(slices.Clone(t.Fields), isHeader)
	start := m.IntN(len(fields))
	for i := range fields {
		f, rare := fields[(start+i)%len(fields)], len(fields) > 6
		isChosen := i == 0 ||
			(i < 4 && m.IntN(2) == 0) ||
			(!rare && m.IntN(2) == 0) ||
			m.IntN(len(fields)*2) == 0 ||
			(f.Name == "profiles" && m.IntN(3) > 0) // most of the scheduler's fields are deep in its profiles
		if isChosen {
			inner := strings.TrimPrefix(path+"."+f.Name, ".")
			m.reached[inner] = true
			n.Children = append(n.Children, m.value(f.Type, inner, f.Name).WithKey(f.Name))
		}
	}
	if m.IntN(50) == 0 {
		f := fields[start]
		n.Children = append(n.Children, m.value(f.Type, "?", f.Name).WithKey(strings.ToUpper(f.Name)))
	}
	return n
}

// Unreached lists the fields, those of nested documents too, that were never given a value.
func (m *Mutator) Unreached() (paths []string) {
	check := func(prefix string, t *plan.Type) {
		t.Walk(func(path tree.Path, f *plan.Field) {
			if name := prefix + path.String(); !m.reached[name] && f.Name != "kind" && f.Name != "apiVersion" {
				paths = append(paths, name)
			}
		})
	}
	check("", m.component.Config.Plan)
	for _, nest := range m.component.Nests {
		for _, part := range nest.Parts {
			check(part.Name+".", part.Component.Config.Plan)
		}
	}
	return paths
}
