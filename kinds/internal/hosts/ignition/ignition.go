// Package ignition finds components' settings in the files and units of Ignition, of Butane, which is
// translated to it, and of OpenShift's MachineConfig, which holds it.
package ignition

import (
	"path"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/decoding"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/disk"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/program"
	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
)

// Finder returns the finder of all three.
func Finder() check.Finder {
	return check.Finder{
		Name:    "Ignition",
		Find:    find,
		MayFind: mayFind,
		Signs:   []string{"variant: fcos", "variant: flatcar", "variant: openshift", `"ignition"`, "kind: MachineConfig\n"},
		Opens:   func(file string) bool { return path.Ext(file) == ".bu" || path.Ext(file) == ".ign" },
	}
}

func mayFind(g check.Glance) bool {
	hasUnits := g.Has("systemd:") && g.Has("units:")
	hasFiles := g.Has("storage:") && g.Has("files:") && g.Has("contents:")
	return g.Has("ignition:", "variant:") || hasUnits || hasFiles || g.HasKind("MachineConfig")
}

func find(doc *check.Document) bool {
	root := doc.Root
	switch {
	case doc.Group == "machineconfiguration.openshift.io" && doc.Kind == "MachineConfig":
		add(doc, root.Get("spec", "config"), true)
	case doc.Kind == "" && isConfig(root):
		add(doc, root, root.Get("variant").Text() == "openshift")
	default:
		return false
	}
	return true
}

var variants = []string{"fcos", "flatcar", "openshift", "rhcos", "r4e", "fiot"}

// isConfig also takes a Container Linux Config and a snippet, which have no header, by their units or files.
func isConfig(root check.Value) bool {
	return root.Get("ignition", "version").Exists() ||
		slices.Contains(variants, root.Get("variant").Text()) && root.Get("version").Exists() ||
		len(root.Select("systemd.units[].name")) > 0 ||
		len(root.Select("storage.files[].contents")) > 0
}

// openShiftConfig is the main file of OpenShift's kubelet, which has feature gates of its own.
const openShiftConfig = "/etc/kubernetes/kubelet.conf"

func add(doc *check.Document, config check.Value, isOpenShift bool) {
	var files disk.Disk
	for _, file := range config.Select("storage.files[]") {
		name := file.Get("path").Text()
		text := textOf(file.Get("contents"), name)
		switch {
		case isOpenShift && name == openShiftConfig:
			layers := program.Layers(text, check.MainFile)
			doc.Add(check.Setup{Kind: "kubelet", Layers: layers, Partial: true, Adjust: program.AllowOwnNames})
		case file.Get("append").Text() == "true": // before Ignition 3
			files.Append(name, text)
		default:
			files.Write(name, text)
		}
		for _, more := range file.Select("append[]") {
			files.Append(name, textOf(more, name))
		}
	}
	for _, unit := range config.Select("systemd.units[]") {
		dropIns := unit.Select("dropins[]")
		files.WriteUnit(unit, dropIns, "contents")
		for _, holder := range append(dropIns, unit) {
			noteElsewhere(holder.Get("contents_local"), unit.Get("name").Text())
		}
	}
	files.Search(doc, func(setup *check.Setup) {
		if isOpenShift {
			setup.Adjust = program.AllowOwnNames
		}
	})

	for _, other := range append(config.Select("ignition.config.merge[]"), config.Select("ignition.config.replace")...) {
		doc.SearchText(textOf(other, ""), check.Embedded{})
	}
}

// textOf returns the text of a resource, which is how Ignition gives the content of a file.
func textOf(resource check.Value, name string) check.Value {
	if inline := resource.Get("inline"); inline.Exists() {
		return inline
	}
	source := resource.Get("source")
	if !strings.HasPrefix(source.Text(), "data:") {
		noteElsewhere(source, name)
		noteElsewhere(resource.Get("local"), name)
		return check.Value{}
	}
	text, err := decoding.DataURL(source)
	if text.Exists() && resource.Get("compression").Text() == "gzip" {
		text, err = decoding.Gzip(text)
	}
	if err != nil {
		decoding.NotChecked(source, err)
	}
	return text
}

// mayHoldSettings matches the name of a file or a unit that may be a component's, and is no program or certificate.
var mayHoldSettings = lazy.Regexp(`kube.*\.(service|conf|ya?ml|json|env)$`)

// noteElsewhere lists a value, if it exists, that names where a file's text comes from.
func noteElsewhere(v check.Value, name string) {
	if v.Exists() && mayHoldSettings().MatchString(name) {
		v.Document().NotChecked(v, "a file's content is kept elsewhere, and was not read from here")
	}
}
