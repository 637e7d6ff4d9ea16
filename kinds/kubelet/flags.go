package kubelet

import (
	"fmt"
	"net"
	"slices"
	"strings"

	"github.com/spf13/pflag"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/kubelet/config/v1beta1"
	kubeletapis "k8s.io/kubelet/pkg/apis"
	netutils "k8s.io/utils/net"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/hint"
	"github.com/componentconfig/componentconfig/kinds/internal/flagrules"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
)

// commandLine describes the kubelet's flags in a known release.
// The flags that set a field are judged by the rules of [Spec].
func commandLine(kubernetesVersion string) check.CommandLine {
	const (
		useEviction = "use the eviction thresholds instead"
		useCNI      = "remove it: the container runtime sets up the network"
	)
	return flagrules.Program{
		Name:       release.Kubelet,
		ConfigKind: kind,
		Windows: map[string]release.Flag{
			"windows-service":       {Type: "bool", NoValue: "true"},
			"windows-priorityclass": {Type: "string"},
		},
		Files: []string{"config", "config-dir", "image-credential-provider-config", "client-ca-file"},
		Advice: map[string]string{
			"pod-infra-container-image":             "remove it, and name the pause image in the container runtime's config",
			"container-runtime":                     "remove it: --container-runtime-endpoint says all that is needed",
			"network-plugin":                        useCNI,
			"cni-bin-dir":                           useCNI,
			"cni-conf-dir":                          useCNI,
			"maximum-dead-containers":               useEviction,
			"maximum-dead-containers-per-container": useEviction,
			"minimum-container-ttl-duration":        useEviction,
		},
		Check: checkFlags,
	}.CommandLine(kubernetesVersion)
}

// addFlags binds every flag of the release, so that a whole command line can be pasted.
func (k kubelet) addFlags(fs *pflag.FlagSet, c *config) {
	flagrules.Bind(fs, k.release.Command(release.Kubelet), c, map[string]pflag.Value{
		"register-with-taints": listFlag[corev1.Taint]{
			items: &c.RegisterWithTaints, separator: ",", replaces: true, parse: parseTaint,
		},
		"reserved-memory": listFlag[v1beta1.MemoryReservation]{
			items: &c.ReservedMemory, separator: ";", parse: parseReservation,
		},
	})
}

// checkFlags holds the rules for the flags that have no field.
func checkFlags(c flagrules.Checker) {
	for _, label := range c.Entries("node-labels") {
		checkLabel(c, label)
	}
	for _, flag := range c.Flags.All {
		if flag.Name == "register-with-taints" && !flag.Unknown && flag.Value != "" {
			checkTaints(c, flag)
		}
	}
	checkNodeIP(c)
	c.CloudProvider()
	c.Together("image-credential-provider-config", "image-credential-provider-bin-dir")
	if flag, ok := c.Known("exit-on-lock-contention"); ok && c.IsOn(flag.Name, false) {
		c.Need(flag, "lock-file")
	}
}

func checkLabel(c flagrules.Checker, label flagrules.Item) {
	key := hint.Shorten(label.Key)
	switch {
	case len(validation.IsQualifiedName(label.Key)) > 0:
		message := fmt.Sprintf("%q is no name of a label", key)
		const advice = `a name has up to 63 letters, digits, "-", "_" and ".", and may have a domain and a "/" before it`
		c.Refuse(label.Flag, label.Key, message, advice)
	case isKubernetesOwn(label.Key) && !kubeletapis.IsKubeletLabel(label.Key):
		message := fmt.Sprintf("a kubelet may not give its own node the label %q", key)
		const advice = "set it with kubectl once the node has joined, or use a domain of your own or node.kubernetes.io"
		c.Refuse(label.Flag, label.Key, message, advice)
	case len(validation.IsValidLabelValue(label.Value)) > 0:
		message := fmt.Sprintf("%q is not fit for a label's value", hint.Shorten(label.Text))
		const advice = `a value has up to 63 letters, digits, "-", "_" and ".", and starts and ends with a letter or a digit`
		c.Refuse(label.Flag, label.Text, message, advice)
	}
}

// isKubernetesOwn reports whether a label is in one of the domains that Kubernetes keeps for itself.
func isKubernetesOwn(label string) bool {
	domain, _, hasDomain := strings.Cut(label, "/")
	domain = "." + domain
	return hasDomain && (strings.HasSuffix(domain, ".kubernetes.io") || strings.HasSuffix(domain, ".k8s.io"))
}

// checkTaints refuses what the rules for the field don't see: a taint that is
// listed twice, which a file may do, and a faulty one in a flag that a later one replaces.
func checkTaints(c flagrules.Checker, flag check.Flag) {
	seen := map[corev1.Taint]bool{}
	for text := range strings.SplitSeq(flag.Value, ",") {
		taint, _ := parseTaint(text) // a value that doesn't parse isn't known
		identity := corev1.Taint{Key: taint.Key, Effect: taint.Effect}
		switch {
		case seen[identity]:
			c.InvalidItem(flagrules.Item{Flag: flag, Text: text}, "another taint has the same key and effect")
		case flag.Replaced && !isValidTaint(taint):
			c.InvalidItem(flagrules.Item{Flag: flag, Text: text}, "a taint is a label, followed by an effect such as :NoSchedule")
		}
		seen[identity] = true
	}
}

func isValidTaint(taint corev1.Taint) bool {
	isLabel := len(validation.IsQualifiedName(taint.Key))+len(validation.IsValidLabelValue(taint.Value)) == 0
	return isLabel && slices.Contains(taintEffects, string(taint.Effect))
}

func checkNodeIP(c flagrules.Checker) {
	flag, isFilled := c.Filled("node-ip")
	if !isFilled {
		return
	}
	var addresses []net.IP
	for text := range strings.SplitSeq(flag.Value, ",") {
		address := netutils.ParseIPSloppy(strings.TrimSpace(text))
		if address == nil {
			message := fmt.Sprintf("%q is no IP address, so the kubelet passes over it", hint.Shorten(text))
			c.Warn(flag, text, diag.IgnoredValue, message, "")
			continue
		}
		addresses = append(addresses, address)
	}
	switch {
	case len(addresses) < 2:
	case len(addresses) > 2 || netutils.IsIPv6(addresses[0]) == netutils.IsIPv6(addresses[1]):
		c.Invalid(flag, "it takes one address, or one of IPv4 and one of IPv6")
	case slices.ContainsFunc(addresses, net.IP.IsUnspecified):
		c.Invalid(flag, "in a pair, neither address can be 0.0.0.0 or ::")
	}
}
