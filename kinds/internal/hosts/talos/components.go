package talos

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
)

// component says where Talos keeps one component's settings, and what it does with them.
type component struct {
	name string
	// path is that of its section in the main document, and configKey that of its config there, if it has one.
	path, configKey string
	// kind is that of the document that takes the section's place from Talos 1.14 on.
	kind string
	// setup returns what the component gets. The kind and the release are added to it.
	setup func(section) check.Setup
}

func (c component) steps() []string { return strings.Split(c.path, ".") }

var components = []component{
	{name: "kubelet", path: "machine.kubelet", configKey: "extraConfig", kind: "KubeletConfig", setup: kubelet},
	{name: "kube-apiserver", path: "cluster.apiServer", kind: "KubeAPIServerConfig", setup: apiServer},
	{
		name: "kube-controller-manager", path: "cluster.controllerManager",
		kind: "KubeControllerManagerConfig", setup: controllerManager,
	},
	{name: "kube-scheduler", path: "cluster.scheduler", configKey: "config", kind: "KubeSchedulerConfig", setup: scheduler},
	{name: "kube-proxy", path: "cluster.proxy", kind: "KubeProxyConfig", setup: proxy},
}

// section is one component's part of a machine's config.
type section struct {
	check.Value
	// config is the component's own fields.
	config check.Value
	// isDocument says that it is a document of its own, as from Talos 1.14.
	isDocument bool
	// isWhole says that it is of a machine's whole config, so that no patch is likely to add a flag.
	isWhole bool
}

// judgement adds the setups of one machine's config to a document.
type judgement struct {
	*machineConfig
	doc *check.Document
	// release is for a component whose own image doesn't tell.
	release string
	// isPartial says that some of the patches are not at hand.
	isPartial bool
	// isLoose says that no tool lists the patches, so that others may be applied along with them.
	isLoose bool
}

// judge adds the setups that some patches make together. One that is neither a map nor a list stands for a patch
// that is not at hand. The release, which may be "", is that which their tool gives them.
func judge(doc *check.Document, patches []check.Value, release string) {
	judgement{doc: doc, release: release}.addPatches(patches)
}

// judgeLoose is judge for the documents of a file that is a machine's config or a patch.
func judgeLoose(doc *check.Document, patches []check.Value) {
	judgement{doc: doc, isLoose: true}.addPatches(patches)
}

func (j judgement) addPatches(patches []check.Value) {
	var atHand []check.Value
	for _, patch := range patches {
		if patch.IsMap() || patch.IsList() {
			atHand = append(atHand, patch)
		}
	}
	const most = 500 // each merge copies what is there, so the time grows with the square of their number
	if len(atHand) > most {
		j.doc.NotChecked(atHand[most], fmt.Sprintf("more than %d patches are not merged with each other", most))
	}
	for batch := range slices.Chunk(atHand, most) {
		j.machineConfig = merged(batch)
		j.isPartial = len(batch) < len(patches)
		j.addAll()
	}
}

func (j judgement) addAll() {
	for _, c := range components {
		j.release = cmp.Or(j.release, releaseOf(j.main.Get(c.steps()...)), releaseOf(j.document(c.kind)))
	}
	for _, c := range components {
		j.addComponent(c)
	}
	j.addConfigFiles()
}

var imageTag = lazy.Regexp(`:v(1\.\d+)\.[^/:@]*(@.*)?$`)

func releaseOf(section check.Value) string {
	if match := imageTag().FindStringSubmatch(section.Get("image").Text()); match != nil {
		return match[1]
	}
	return ""
}

func (j judgement) addComponent(c component) {
	old, document := j.main.Get(c.steps()...), j.document(c.kind)
	if isWritten(old) && old.IsMap() {
		j.addSection(c, section{Value: old, config: old.Get(c.configKey)})
		if document.Exists() {
			j.reportClash(c, old, document)
		}
	}
	if document.Exists() {
		j.addSection(c, section{Value: document, config: document.Get("config"), isDocument: true})
	}
}

func (j judgement) reportClash(c component, old, document check.Value) {
	// A patch that isn't at hand may delete one of the two.
	if j.isPartial {
		return
	}
	kind := document.Get("kind")
	kind.Document().Report(kind, diag.Diagnostic{
		Code:    diag.Conflict,
		Message: fmt.Sprintf("Talos refuses a %s document beside %s", c.kind, c.path),
		Hint:    "move the section's settings into the document, and delete the section",
		Related: []diag.Related{{Position: old.Position(), Message: "the section is here"}},
	})
}

func (j judgement) addSection(c component, s section) {
	arguments := s.Get("extraArgs")
	if s.Get("disabled").Text() == "true" || s.Get("enabled").Text() == "false" {
		if arguments.Exists() || s.config.Exists() {
			j.doc.NotChecked(s.Value, c.name+" is switched off, so its settings are not used")
		}
		return
	}
	// What isn't a map has been reported, or is filled in later.
	isHidden := s.config.Exists() && !s.config.IsMap() || arguments.Exists() && !arguments.IsMap()
	if !s.config.IsMap() {
		s.config = check.Value{}
	}
	s.isWhole = namesMachine(j.main)
	setup := c.setup(s)
	setup.Kind = c.name
	setup.Release = releaseOf(s.Value)
	setup.Partial = isHidden
	j.add(setup)
}

func (j judgement) add(setup check.Setup) {
	setup.Release = cmp.Or(setup.Release, j.release)
	setup.Partial = setup.Partial || j.isPartial
	setup.IsPatch = j.isLoose && !namesMachine(j.main)
	setup.OS = "linux"
	j.doc.Add(setup)
}

// layers returns the file that Talos writes: its defaults, the user's config, and the values that it always sets.
func (s section) layers(defaults check.Value, fixed string) []check.Layer {
	return []check.Layer{{Value: check.Merge(defaults, s.config, given(s.Value, fixed))}}
}

// warnOfOverwritten warns of a value in the config that Talos replaces with its own.
func (s section) warnOfOverwritten(keys ...string) {
	if v := s.config.Get(keys...); v.Exists() {
		message := fmt.Sprintf("Talos overwrites %s, so this value is not used", strings.Join(keys, "."))
		report(v, diag.Diagnostic{Severity: diag.Warning, Code: diag.Overridden, Message: message, Hint: "remove it"})
	}
}

// report adds a diagnostic about a value of a merged config.
func report(v check.Value, fault diag.Diagnostic) { v.Document().Report(v, fault) }

// refuseUnknown is the Adjust of a config that Talos decodes strictly before the component sees it.
func refuseUnknown(d *diag.Diagnostic) bool {
	// Talos decodes with the types of its newest release, so it passes on a field that only a later release has.
	isLater := strings.HasPrefix(d.Hint, "it was added in")
	if d.Code == diag.UnknownField && d.Severity == diag.Warning && !isLater {
		d.Severity = diag.Error
		d.Message = "Talos refuses the " + strings.TrimSuffix(d.Message, " is ignored")
		d.Hint, _, _ = strings.Cut(d.Hint, " As written, the default")
	}
	return true
}
