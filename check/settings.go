package check

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/bmatcuk/doublestar/v4"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/codecs"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/pipeline"
	"github.com/componentconfig/componentconfig/internal/suggest"
	"github.com/componentconfig/componentconfig/internal/tree"
	"github.com/componentconfig/componentconfig/loader"
)

// SettingsName is that of the file with a project's settings. The nearest one at or above a file applies to it.
const SettingsName = ".config-lint.yaml"

// SettingsError says that a project's settings can't be used.
type SettingsError struct {
	Faults diag.List
}

func (e *SettingsError) Error() string { return e.Faults.Error() }
func (e *SettingsError) Unwrap() error { return e.Faults }

// settings is what the file holds. Its paths and patterns are relative to its folder.
type settings struct {
	metav1.TypeMeta `json:",inline"`
	fileChoices     `json:",inline"`
	Exclude         []string        `json:"exclude,omitempty"`
	Overrides       []override      `json:"overrides,omitempty"`
	Stacks          []settingsStack `json:"stacks,omitempty"`
	Hosts           []declaredHost  `json:"hosts,omitempty"`
}

// fileChoices are the settings that an override can change for some files.
type fileChoices struct {
	KubernetesVersion releaseName `json:"kubernetesVersion,omitempty"`
	OS                string      `json:"os,omitempty" config:"allowed=linux|windows"`
	Select            []string    `json:"select"`
	Ignore            []string    `json:"ignore"`
}

type override struct {
	Paths       []string `json:"paths"`
	fileChoices `json:",inline"`
}

type settingsStack struct {
	Config         string   `json:"config,omitempty"`
	ConfigDir      string   `json:"configDir,omitempty"`
	InstanceConfig string   `json:"instanceConfig,omitempty"`
	Flags          []string `json:"flags,omitempty"`
	// Kind picks one config of several in the main file, or says whose the drop-ins are if there is none.
	Kind string `json:"kind,omitempty"`
	// Patches are patterns of files that a host lays over each other, in order. They take the place of all the rest.
	Patches []string `json:"patches,omitempty"`
}

// releaseName is a type of its own so that the schema takes a number as well as text.
type releaseName string

func (r *releaseName) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, (*string)(r)) }

// DeepCopyObject implements runtime.Object.
func (s *settings) DeepCopyObject() runtime.Object {
	data, _ := json.Marshal(s) // it holds only text
	out := new(settings)
	_ = json.Unmarshal(data, out)
	return out
}

var settingsKind = schema.GroupVersionKind{Group: "config-lint", Version: "v1", Kind: "Settings"}

// SettingsSpec describes .config-lint.yaml, whose header is optional.
func (s Suite) SettingsSpec() loader.AnySpec {
	scheme := runtime.NewScheme()
	scheme.AddKnownTypeWithName(settingsKind, new(settings))
	return loader.Spec[*settings]{
		Scheme:  scheme,
		Codecs:  codecs.Options{Strict: true, AssumeVersion: settingsKind.Version},
		DropIns: loader.DropIns{None: true},
		Docs:    s.settingsDocs,
		Check: func(all *settings, checker *loader.Checker) {
			settingsChecker{suite: s, Checker: checker}.check(all)
		},
	}
}

// parseSettings returns a file's settings, and its document for the places of what they name.
func (w *Workspace) parseSettings(name string, data []byte) (*settings, *tree.Node, error) {
	file := tree.Parse(name, data, w.limits)
	hasContent := slices.ContainsFunc(file.Documents, func(root *tree.Node) bool { return root.Kind != tree.Null })
	if !hasContent && file.Fault == nil {
		return new(settings), nil, nil
	}
	for _, root := range file.Documents {
		keepReleasesAsWritten(root)
	}
	c, err := component.Compile(w.suite.SettingsSpec())
	if err != nil {
		return nil, nil, err
	}
	res, faults := pipeline.Load(c, pipeline.Input{Layers: []pipeline.Layer{{File: file}}})
	// A setting that is passed over changes what is checked, so a warning is a fault too.
	if len(faults) > 0 {
		for i := range faults {
			faults[i].Severity = diag.Error
		}
		return nil, nil, &SettingsError{Faults: faults}
	}
	return res.Config.(*settings), res.Root, nil
}

// keepReleasesAsWritten makes text of each release that has no quotes. As a number, 1.30 would be 1.3.
func keepReleasesAsWritten(root *tree.Node) {
	for n := range root.All() {
		if n.Key == "kubernetesVersion" && n.Kind == tree.Number {
			n.Kind = tree.String
			n.Text = n.Raw
			n.Raw = ""
		}
	}
}

type settingsChecker struct {
	*loader.Checker
	suite Suite
}

func (c settingsChecker) check(all *settings) {
	c.choices("", all.fileChoices)
	c.patterns("exclude", all.Exclude)
	for i, override := range all.Overrides {
		at := fmt.Sprintf("overrides[%d]", i)
		c.choices(at+".", override.fileChoices)
		c.patterns(at+".paths", override.Paths)
		if len(override.Paths) == 0 {
			c.refuse(at, "an override needs paths", "list the files that it is for, as in windows/**")
		}
	}
	for i, stack := range all.Stacks {
		c.stack(fmt.Sprintf("stacks[%d]", i), stack)
	}
	for i, host := range all.Hosts {
		c.host(fmt.Sprintf("hosts[%d]", i), host)
	}
}

func (c settingsChecker) stack(at string, stack settingsStack) {
	c.patterns(at+".patches", stack.Patches)
	hasFiles := stack.Config+stack.ConfigDir+stack.InstanceConfig+stack.Kind != "" || len(stack.Flags) > 0
	switch {
	case len(stack.Patches) > 0 && hasFiles:
		c.refuse(at+".patches", "a stack of patches has nothing else", "give the other files a stack of their own")
	case len(stack.Patches) == 0 && stack.Config == "" && stack.Kind == "":
		c.refuse(at, "a stack needs a config", "name its main file, its kind if it has none, or a host's patches")
	}
}

func (c settingsChecker) host(at string, host declaredHost) {
	c.patterns(at+".paths", host.Paths)
	if len(host.Paths) == 0 && host.APIVersion == "" && host.Kind == "" {
		c.refuse(at, "a host needs paths, or an apiVersion and a kind", "")
	}
	if len(host.Carries) == 0 {
		const hint = "list where it keeps settings, as in {path: kubelet, component: kubelet, as: config}"
		c.refuse(at, "a host needs carries", hint)
	}
	kinds, err := newRegistry(c.suite, tree.Limits{})
	if err != nil {
		return // the workspace has refused such a suite
	}
	for i, carried := range host.Carries {
		entry := fmt.Sprintf("%s.carries[%d]", at, i)
		if _, err := kinds.choose(carried.Component); err != nil {
			c.refuse(entry+".component", err.Error(), "")
		}
		if carried.As == "" {
			c.refuse(entry, "it doesn't say in which form the settings are", "add as: config, flags or gates")
		}
	}
}

func (c settingsChecker) choices(prefix string, choices fileChoices) {
	if choices.KubernetesVersion != "" {
		if _, err := c.suite.parseRelease(string(choices.KubernetesVersion)); err != nil {
			c.refuse(prefix+"kubernetesVersion", err.Error(), "")
		}
	}
	c.names(prefix+"select", "rule", choices.Select, c.suite.selectable())
	c.names(prefix+"ignore", "code", choices.Ignore, c.suite.ignorable())
}

func (c settingsChecker) names(path, what string, names, known []string) {
	for i, name := range names {
		if !slices.Contains(known, name) {
			c.refuse(fmt.Sprintf("%s[%d]", path, i), fmt.Sprintf("there is no %s %q", what, name), choicesHint(name, known))
		}
	}
}

func (c settingsChecker) patterns(path string, patterns []string) {
	for i, pattern := range patterns {
		if !doublestar.ValidatePattern(pattern) {
			hint := "a pattern may have " + suggest.Join([]string{"*", "**", "?", "[a-z]", "{a,b}"}, "and")
			c.refuse(fmt.Sprintf("%s[%d]", path, i), fmt.Sprintf("%q is no pattern", pattern), hint)
		}
	}
}

func (c settingsChecker) refuse(path, message, hint string) {
	c.Report(diag.Diagnostic{Code: diag.InvalidValue, Path: path, Message: message, Hint: hint})
}
