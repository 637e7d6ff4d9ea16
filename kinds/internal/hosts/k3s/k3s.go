// Package k3s finds the flags that k3s and RKE2 pass on to the components: in their config.yaml, wherever
// that is kept, on their command line, and in the config of k3d.
package k3s

import (
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
)

// Finder returns the finder of the config of k3s, RKE2 or k3d.
func Finder() check.Finder {
	return check.Finder{
		Name:    "k3s and RKE2",
		Find:    find,
		MayFind: mayFind,
		Signs:   optionNames,
	}
}

func mayFind(g check.Glance) bool {
	mayHaveMisspeltOption := g.HasKey("server") && g.HasKey("token") && g.Has("arg")
	return g.Has("k3d.io") || g.Has(optionNames...) || g.HasKey(ownKeys...) || mayHaveMisspeltOption || isConfigPath(g.Name())
}

func find(doc *check.Document) bool {
	if doc.Group == "k3d.io" {
		addK3d(doc)
		return true
	}
	return findConfigs(doc)
}

// option is a key of config.yaml, and a flag of k3s, whose values are flags of a component.
type option struct {
	name, component string
	// switchedOffBy is the option that keeps the component from running.
	switchedOffBy string
}

var options = []option{
	{name: "kubelet-arg", component: "kubelet", switchedOffBy: "disable-agent"},
	{name: "kube-proxy-arg", component: "kube-proxy", switchedOffBy: "disable-kube-proxy"},
	{name: "kube-scheduler-arg", component: "kube-scheduler", switchedOffBy: "disable-scheduler"},
	{name: "kube-apiserver-arg", component: "kube-apiserver", switchedOffBy: "disable-apiserver"},
	{name: "kube-controller-manager-arg", component: "kube-controller-manager", switchedOffBy: "disable-controller-manager"},
}

var optionNames = func() []string {
	names := make([]string, len(options))
	for i, o := range options {
		names[i] = o.name
	}
	return names
}()

// add adds the setup of the option's component. Each argument is one value of the option, such as "max-pods=64".
func (o option) add(doc *check.Document, arguments []check.Word, release string, isOff bool) {
	if len(arguments) == 0 {
		return
	}
	if isOff {
		doc.NotChecked(arguments[0].At, o.switchedOffBy+" is set, so "+o.name+" is not used")
		return
	}
	var flags []check.Word
	for i := 0; i < len(arguments); i++ {
		argument := arguments[i]
		// k3s takes these two out of the kubelet's flags itself, and lets the next argument be the value.
		name := strings.TrimPrefix(argument.Text, "--")
		if o.component == "kubelet" && (name == "config" || name == "config-dir") && i+1 < len(arguments) {
			i++
			argument.Text += "=" + arguments[i].Text
			argument.ValueAt = arguments[i].At
			argument.Unknown = arguments[i].Unknown
		}
		flags = append(flags, flagOf(argument))
	}
	// k3s has flags and a config of its own, and other files may add more.
	doc.Add(check.Setup{Kind: o.component, Flags: flags, Release: release, Partial: true})
}

// flagOf returns the flag that k3s makes of an argument. The dashes are optional, and a name alone means true.
// A name that ends in + or - adds to the value that k3s gives the flag.
func flagOf(argument check.Word) check.Word {
	name, value, hasValue := strings.Cut(strings.TrimPrefix(argument.Text, "--"), "=")
	if argument.Unknown && (!hasValue || strings.ContainsAny(name, "${")) {
		argument.Text = name // nobody knows which flag it is
		return argument
	}
	if !hasValue {
		value = "true"
	}
	argument.Text = "--" + strings.TrimRight(name, "+-") + "=" + value
	return argument
}

// version matches one of k3s or RKE2, or the tag of their image.
var version = lazy.Regexp(`v(1\.\d+)\.\d+(?:-rc\d+)?[+-](?:k3s|rke2r)\d`)

// releaseIn returns the release of the versions of k3s or RKE2 that a value names, or "" unless they agree.
func releaseIn(root check.Value) string {
	const longest = 64 << 10 // a script is searched once for each of its commands
	var release string
	for v := range root.All() {
		if len(v.Text()) > longest {
			continue
		}
		for _, match := range version().FindAllStringSubmatch(v.Text(), -1) {
			if release != "" && release != match[1] {
				return ""
			}
			release = match[1]
		}
	}
	return release
}
