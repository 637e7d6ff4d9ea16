package k3s

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/hint"
	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
)

// ownKeys are common in config.yaml, and rare in any other file.
var ownKeys = []string{
	"write-kubeconfig-mode", "tls-san", "cluster-init", "flannel-backend", "flannel-iface", "node-label", "node-taint",
	"node-external-ip", "disable-network-policy", "disable-cloud-controller", "disable-kube-proxy", "secrets-encryption",
	"etcd-expose-metrics", "etcd-snapshot-schedule-cron", "embedded-registry", "system-default-registry", "etcd-arg",
}

// configPath matches where k3s reads its config, or a repository's copy of that.
var configPath = lazy.Regexp(`(k3s|rke2)/config\.yaml(\.d/[^/]+|\.\w+)?$`)

func isConfigPath(file string) bool {
	return strings.Contains(file, "/config.yaml") && configPath().MatchString(file)
}

// findConfigs judges each map of a document that is a config.yaml. Ansible's roles, Rancher and others keep one at any depth.
func findConfigs(doc *check.Document) bool {
	if strings.HasSuffix(doc.Group, ".k8s.io") {
		return false
	}
	configs := configsIn(doc)
	if len(configs) == 0 {
		return false
	}

	release := releaseIn(doc.Root)
	for _, config := range configs {
		reportMisspelt(doc, config)
		for _, o := range options {
			o.add(doc, o.argumentsIn(config, config == doc.Root), release, config.Get(o.switchedOffBy).Text() == "true")
		}
	}
	doc.SearchWithin(doc.Root) // a playbook may hold other settings too
	return true
}

func configsIn(doc *check.Document) []check.Value {
	var configs []check.Value
	if hasLikelyKey(doc.Root) {
		for v := range doc.Root.All() {
			if isConfig(v) {
				configs = append(configs, v)
			}
		}
	}
	if isConfigFile(doc) && !slices.Contains(configs, doc.Root) {
		configs = append(configs, doc.Root)
	}
	return configs
}

// isConfigFile reports whether a whole document is a config.yaml, whether or not it has a component's flags.
func isConfigFile(doc *check.Document) bool {
	if !doc.Root.IsMap() || doc.Kind != "" {
		return false
	}
	return hasOwnKey(doc.Root) || isConfigPath(filepath.ToSlash(doc.Name()))
}

func hasOwnKey(v check.Value) bool {
	return slices.ContainsFunc(ownKeys, func(key string) bool { return v.Get(key).Exists() })
}

// hasLikelyKey is the quick look that most documents fail.
func hasLikelyKey(root check.Value) bool {
	for v := range root.All() {
		if isLikely(v.Key()) {
			return true
		}
	}
	return false
}

func isLikely(key string) bool {
	return strings.HasPrefix(key, "k") && (strings.Contains(key, "arg") || strings.Contains(key, "Arg"))
}

func isConfig(v check.Value) bool {
	if !v.IsMap() {
		return false
	}
	return slices.ContainsFunc(v.Items(), func(entry check.Value) bool {
		if isOption(entry.Key()) {
			return !entry.IsMap() // that is a schema's entry for the key
		}
		// Other tools have a kubelet_args or a kubelet-args of their own.
		return meantOption(entry.Key()) != "" && (hasOwnKey(v) || v.Get("server").IsText() && v.Get("token").Exists())
	})
}

func isOption(key string) bool {
	return slices.ContainsFunc(options, func(o option) bool { return o.name == strings.TrimSuffix(key, "+") })
}

// meantOption returns the option that a key or a flag's name is a slip for, or "".
func meantOption(name string) string {
	if !isLikely(name) || isOption(name) {
		return ""
	}
	meant, _ := hint.Closest(strings.TrimSuffix(name, "+"), optionNames)
	return meant
}

func reportMisspelt(doc *check.Document, config check.Value) {
	for _, entry := range config.Items() {
		meant := meantOption(entry.Key())
		if meant == "" {
			continue
		}
		if strings.HasSuffix(entry.Key(), "+") {
			meant += "+"
		}
		doc.Report(entry, diag.Diagnostic{
			Severity:   diag.Warning,
			Code:       diag.UnknownField,
			Message:    fmt.Sprintf("k3s and RKE2 skip the unknown key %q, so its flags are not passed on", entry.Key()),
			Hint:       hint.DidYouMean(meant),
			Suggestion: meant,
		})
	}
}

// argumentsIn returns the option's values in a config. A key that ends in + adds to those before it, and any other replaces them.
func (o option) argumentsIn(config check.Value, isFile bool) []check.Word {
	var arguments []check.Word
	var previous check.Value
	for _, entry := range o.entriesIn(config) {
		// Where a config is part of other YAML, that has lost the first of two equal keys before k3s sees it.
		adds := entry.Key() != o.name && (isFile || entry.Key() != previous.Key())
		if previous.Exists() && !adds {
			reportReplaced(previous, entry)
			arguments = nil
		}
		arguments = append(arguments, argumentsOf(entry)...)
		previous = entry
	}
	return arguments
}

// entriesIn returns the option's entries in the order in which they are written, also those whose key comes again.
func (o option) entriesIn(config check.Value) []check.Value {
	var entries []check.Value
	for _, key := range []string{o.name, o.name + "+"} {
		for entry := config.Get(key); entry.Exists(); entry = entry.Overridden() {
			entries = append(entries, entry)
		}
	}
	slices.Reverse(entries)
	slices.SortStableFunc(entries, func(a, b check.Value) int { return a.Position().Line - b.Position().Line })
	return entries
}

func reportReplaced(earlier, later check.Value) {
	later.Document().Report(later, diag.Diagnostic{
		Severity: diag.Warning,
		Code:     diag.DuplicateField,
		Message:  fmt.Sprintf("%q is written twice, so the flags of the first are lost", later.Key()),
		Hint:     "write one key, with a list of all the flags",
		Related:  []diag.Related{{Position: earlier.Position(), Message: "the first is here"}},
	})
}

// argumentsOf returns the values of a key, which has a list of them or only one.
func argumentsOf(entry check.Value) []check.Word {
	items := []check.Value{entry}
	if entry.IsList() {
		items = entry.Items()
	}
	var arguments []check.Word
	for _, item := range items {
		switch {
		case item.IsMap():
			item.Document().Report(item, diag.Diagnostic{
				Code:    diag.WrongType,
				Message: entry.Key() + " takes texts, and a map becomes a flag that the component refuses",
				Hint:    `write each flag as an item "name=value"`,
			})
		case item.IsText() && item.Text() != "":
			arguments = append(arguments, wordOf(item))
		}
	}
	return arguments
}

func wordOf(text check.Value) check.Word {
	return check.Word{Text: text.Text(), At: text.Slice(0, len(text.Text())), Unknown: text.IsUnknown()}
}
