// Package kubeadmrun works out what the components get from a run of kubeadm.
// It serves kubeadm's own files, and the tools that write such files.
package kubeadmrun

import (
	"encoding/json"
	"strconv"
	"strings"
	"unicode"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
)

// The kinds of document that kubeadm reads.
const (
	ClusterKind = "ClusterConfiguration"
	InitKind    = "InitConfiguration"
	JoinKind    = "JoinConfiguration"
	KubeletKind = "KubeletConfiguration"
	ProxyKind   = "KubeProxyConfiguration"
)

// Group is that of kubeadm's own kinds.
const Group = "kubeadm.k8s.io"

// Run is "kubeadm init" or "kubeadm join" on one node.
type Run struct {
	// Doc is the document that gets the setups.
	Doc *check.Document
	// Release and OS are as a setup has them.
	Release, OS string
	// Cluster and Init are the ClusterConfiguration and the InitConfiguration. kubeadm derives its own settings from them.
	Cluster, Init check.Value
	// Partial says that something out of sight may change the settings, as a folder of patches does.
	Partial bool
	// NetworkIsElsewhere says that the cluster's subnets are filled in by another object.
	NetworkIsElsewhere bool
	// Unused says that no component gets these settings, so that their faults stop nothing.
	Unused bool
	// SetsThresholds says that the tool which writes the config sets evictionHard, so it isn't the user who loses the default.
	SetsThresholds bool
}

func (r Run) add(setup check.Setup) {
	setup.Release = r.Release
	setup.OS = r.OS
	setup.Adjust = r.adjust
	r.Doc.Add(setup)
}

func (r Run) adjust(d *diag.Diagnostic) bool {
	if r.Unused {
		d.Severity = diag.Warning
	}
	return !r.SetsThresholds || d.Code != diag.DroppedDefault || d.Path != "evictionHard"
}

// Minor returns the 35 of the release "1.35".
func Minor(release string) int {
	minor, _ := strconv.Atoi(strings.TrimPrefix(release, "1.")) // a release's name has this form
	return minor
}

// Object is a JSON object.
type Object = map[string]any

// GivenBy is [check.Value.Given] for values that may hold some of the user's text.
func GivenBy(host string, at check.Value, values Object) check.Value {
	text, _ := json.Marshal(values) // they are all strings, numbers and booleans
	// JSON allows characters that YAML doesn't.
	printable := func(r rune) rune {
		if !unicode.IsPrint(r) {
			return unicode.ReplacementChar
		}
		return r
	}
	return at.Given(host, strings.Map(printable, string(text)))
}

// given returns values that kubeadm adds by itself, at the place of one of the user's.
func given(at check.Value, values Object) check.Value { return GivenBy("kubeadm", at, values) }

// setting returns a text of the ClusterConfiguration, or kubeadm's default for it.
func (r Run) setting(fallback string, keys ...string) string {
	if value := r.Cluster.Get(keys...); value.IsText() && value.Text() != "" {
		return value.Text()
	}
	return fallback
}

func (r Run) serviceSubnet() string { return r.setting("10.96.0.0/12", "networking", "serviceSubnet") }

func (r Run) podSubnet() string { return r.setting("", "networking", "podSubnet") }

func (r Run) dnsDomain() string { return r.setting("cluster.local", "networking", "dnsDomain") }

// certificate returns the path of a file in the folder of certificates.
func (r Run) certificate(name string) string {
	return strings.TrimSuffix(r.setting("/etc/kubernetes/pki", "certificatesDir"), "/") + "/" + name
}

func report(v check.Value, fault diag.Diagnostic) { v.Document().Report(v, fault) }

// isTemplate reports whether a key or a flag's name is filled in later. No real one has these characters.
func isTemplate(name string) bool { return strings.ContainsAny(name, "{$") }
