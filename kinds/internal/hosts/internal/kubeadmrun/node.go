package kubeadmrun

import (
	"slices"
	"strings"

	netutils "k8s.io/utils/net"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
)

// Kubelet is what a user has written for a node's kubelet. Any part may be missing.
type Kubelet struct {
	// Config is the KubeletConfiguration that kubeadm is given.
	Config check.Value
	// Patches are merged over the file that kubeadm has made of that.
	Patches []check.Value
	Args    []Arg
	// MainFile is the one that the config flag names in place of kubeadm's.
	MainFile check.Value
	// DropIns are in the folder that the config-dir flag names.
	DropIns []check.Value
}

// AddKubelet adds the setup of a kubelet, if the user has written any of it.
func (r Run) AddKubelet(k Kubelet) {
	setup := check.Setup{Kind: "kubelet", Flags: r.kubeletWords(k.Args), Partial: r.Partial || mayBeAny(k.Args)}
	written := slices.Concat([]check.Value{k.Config, k.MainFile}, k.Patches, k.DropIns)
	for _, word := range setup.Flags {
		written = append(written, word.At)
	}
	first := slices.IndexFunc(written, check.Value.Exists)
	if first < 0 {
		return
	}

	main := k.MainFile
	if !main.Exists() {
		main = r.kubeletFile(k.Config, written[first])
		if len(k.Patches) > 0 {
			main = check.Merge(append([]check.Value{main}, k.Patches...)...)
		}
		setup.Partial = setup.Partial || has(k.Args, "config")
	}
	setup.Layers = []check.Layer{{Value: main}}
	for _, dropIn := range k.DropIns {
		setup.Layers = append(setup.Layers, check.Layer{Role: check.DropIn, Value: dropIn})
	}
	if has(k.Args, "config-dir") && len(k.DropIns) == 0 {
		setup.Partial = true
	}
	r.add(setup)
}

// kubeletWords returns the kubelet's flags. kubeadm joins them into one variable, which systemd splits at each space.
func (r Run) kubeletWords(args []Arg) []check.Word {
	var words []check.Word
	for _, arg := range args {
		fields := arg.Value.Fields()
		isPlain := !arg.Value.IsUnknown() && !strings.ContainsAny(arg.Value.Text(), "\"'\\\n") && r.OS != "windows"
		if len(fields) < 2 || len(arg.Words) != 1 || !isPlain {
			words = append(words, arg.Words...)
			continue
		}
		words = append(words, check.Word{Text: "--" + arg.Name + "=" + fields[0].Text(), At: arg.Words[0].At, ValueAt: fields[0]})
		for _, field := range fields[1:] {
			words = append(words, check.Word{Text: field.Text(), At: field})
		}
	}
	return words
}

// kubeletFile returns the file that kubeadm writes from a config, which may not exist. Its own values get the place of another.
func (r Run) kubeletFile(config, at check.Value) check.Value {
	rotation := config.Get("rotateCertificates")
	if !rotation.IsText() && rotation.Text() == "false" {
		report(rotation, diag.Diagnostic{
			Severity: diag.Warning,
			Code:     diag.IgnoredValue,
			Message:  "rotateCertificates: false has no effect, since kubeadm always turns it on",
			Hint:     "to turn it off, use a kubeletconfiguration patch",
		})
		config = check.Merge(config, given(rotation, Object{"rotateCertificates": true}))
	}

	// For any other list or map, empty means the same to the kubelet as missing.
	if thresholds := config.Get("evictionHard"); thresholds.IsMap() {
		config = withoutEmpty(config, thresholds)
	}
	if enforced := config.Get("enforceNodeAllocatable"); enforced.IsList() {
		config = withoutEmpty(config, enforced)
	}

	return fill(config, given(at, Object{
		"authentication": Object{
			"anonymous": Object{"enabled": false},
			"webhook":   Object{"enabled": true},
			"x509":      Object{"clientCAFile": r.certificate("ca.crt")},
		},
		"authorization":      Object{"mode": "Webhook"},
		"cgroupDriver":       "systemd",
		"clusterDNS":         []string{r.dnsAddress()},
		"clusterDomain":      r.dnsDomain(),
		"healthzBindAddress": "127.0.0.1",
		"healthzPort":        10248,
		"rotateCertificates": true,
		"staticPodPath":      "/etc/kubernetes/manifests",
	}))
}

// withoutEmpty drops an entry that has no items, as kubeadm does when it encodes a config again.
func withoutEmpty(config, entry check.Value) check.Value {
	if len(entry.Items()) > 0 {
		return config
	}
	hint := "to keep it empty, use a kubeletconfiguration patch"
	if entry.IsList() {
		hint = "to enforce nothing, write [none]"
	}
	report(entry, diag.Diagnostic{
		Severity: diag.Warning,
		Code:     diag.IgnoredValue,
		Message:  "kubeadm leaves out the empty " + entry.Key() + " when it writes the file, so the kubelet's default applies",
		Hint:     hint,
	})
	return config.Without(entry.Key())
}

// dnsAddress returns the tenth address of the first service subnet.
func (r Run) dnsAddress() string {
	const usual = "10.96.0.10"
	first, _, _ := strings.Cut(r.serviceSubnet(), ",")
	_, subnet, err := netutils.ParseCIDRSloppy(strings.TrimSpace(first))
	if err != nil {
		return usual
	}
	address, err := netutils.GetIndexedIP(subnet, 10)
	if err != nil {
		return usual
	}
	return address.String()
}

// AddProxy adds the setup of kube-proxy, if it has a config.
func (r Run) AddProxy(config check.Value) {
	if !config.Exists() {
		return
	}
	base := Object{"clientConnection": Object{"kubeconfig": "/var/lib/kube-proxy/kubeconfig.conf"}}
	if r.podSubnet() != "" {
		base["clusterCIDR"] = r.podSubnet()
	}
	if netutils.IsIPv6String(r.Init.Get("localAPIEndpoint", "advertiseAddress").Text()) {
		base["bindAddress"] = "::"
	}
	r.add(check.Setup{Kind: "kube-proxy", Layers: []check.Layer{{Value: fill(config, given(config, base))}}, Partial: r.Partial})
}

// fill gives a config the values of a base where it has none, or an empty string.
// Unlike a merge, it keeps the config's nulls, and any value of the wrong type.
func fill(config, base check.Value) check.Value {
	if !config.Exists() {
		return base
	}
	if !config.IsMap() || !base.IsMap() {
		return config
	}
	for _, entry := range base.Items() {
		own := config.Get(entry.Key())
		if entry.IsText() && own.IsText() && own.Text() == "" {
			own = check.Value{}
		}
		if !own.Exists() || own.IsMap() {
			config = config.With(fill(own, entry), entry.Key())
		}
	}
	return config
}

// OSOf returns "windows" if an InitConfiguration or a JoinConfiguration is for such a node, and otherwise "".
func OSOf(node check.Value) string {
	if strings.HasPrefix(node.Get(NodeRegistration, "criSocket").Text(), "npipe:") {
		return "windows"
	}
	return ""
}
