package k0s

import (
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/decoding"
	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
)

// This file has the tools that install k0s.

func findInTools(doc *check.Document) bool {
	isClusterAPIs := strings.HasSuffix(doc.Group, ".cluster.x-k8s.io") && strings.HasPrefix(doc.Kind, "K0s")
	switch {
	case isK0sctls(doc):
		release := releaseOfK0sctl(doc)
		addConfig(doc, doc.Root.Get("spec", "k0s", "config"), release)
		for _, host := range doc.Root.Select("spec.hosts[]") {
			addInstallFlags(doc, host.Get("installFlags"), release)
		}
	case isClusterAPIs || doc.Group == "k0smotron.io" && doc.Kind == "Cluster":
		for _, spec := range slices.Concat(doc.Root.Select("spec"), doc.Root.Select("spec.template.spec")) {
			addK0smotron(doc, spec)
		}
	default:
		return false
	}
	return true
}

func isK0sctls(doc *check.Document) bool {
	return doc.Group == "k0sctl.k0sproject.io" && strings.EqualFold(doc.Kind, "Cluster")
}

func releaseOfK0sctl(doc *check.Document) string {
	return doc.Root.Get("spec", "k0s", "version").Text()
}

// releaseOfSiblings returns the release of a ClusterConfig that follows k0sctl's own document.
func releaseOfSiblings(doc *check.Document) string {
	if first := doc.Siblings()[0]; isK0sctls(first) {
		return releaseOfK0sctl(first)
	}
	return ""
}

// addK0smotron takes the spec of a hosted control plane, of one on machines, or of a worker.
func addK0smotron(doc *check.Document, spec check.Value) {
	release := spec.Get("version").Text()
	addConfig(doc, spec.Get("k0sConfig"), release)
	addInstallFlags(doc, spec.Get("controlPlaneFlags"), release)
	addInstallFlags(doc, spec.Get("controllerPlaneFlags"), release) // its name in v1beta1
	for _, machine := range []check.Value{spec, spec.Get("k0sConfigSpec")} {
		addConfig(doc, machine.Get("k0s"), release)
		addInstallFlags(doc, machine.Get("args"), release)
		for _, file := range machine.Select("files[]") {
			doc.SearchText(decoding.File(file), check.Embedded{Name: file.Get("path").Text(), Release: release})
		}
	}
}

// extraArguments matches a flag of k0s whose value is a component's flags. The quotes around that are for a shell.
var extraArguments = lazy.Regexp(`^--(kubelet|kube-controller-manager)-extra-args[= ]["']?((?s).*?)["']?\s*$`)

// addInstallFlags takes a list of the flags of "k0s install".
func addInstallFlags(doc *check.Document, list check.Value, release string) {
	for _, item := range list.Items() {
		match := extraArguments().FindStringSubmatchIndex(item.Text())
		if match == nil {
			continue
		}
		component := item.Text()[match[2]:match[3]]
		var flags []check.Word
		for _, field := range item.Slice(match[4], match[5]).Fields() {
			flags = append(flags, flagOf(field, component))
		}
		doc.Add(check.Setup{Kind: component, Flags: flags, Release: release, Partial: true})
	}
}

// flagOf returns the flag that k0s makes of a word. It gives every word a value, so that none is the value of the one before.
func flagOf(field check.Value, component string) check.Word {
	text := field.Text()
	if field.IsUnknown() {
		return check.Word{Text: text, At: field, Unknown: true}
	}
	if component != "kubelet" {
		text = "--" + strings.TrimPrefix(text, "--")
	}
	if !strings.Contains(text, "=") {
		text += "="
	}
	// Whether quotes within the value reach the component depends on the shells on the way.
	return check.Word{Text: text, At: field, Unknown: strings.ContainsAny(text, `"'\`)}
}
