package check

import (
	_ "embed"

	yaml "go.yaml.in/yaml/v3"

	"github.com/componentconfig/componentconfig/loader"
)

//go:embed settings.yaml
var settingsTexts string

// settingsDocs describes the keys of the settings. Their texts are parsed only when it is called.
func (s Suite) settingsDocs() loader.Docs {
	var docs loader.Docs
	_ = yaml.Unmarshal([]byte(settingsTexts), &docs.Descriptions) // the file is embedded, and a test reads it

	var names []string
	for _, kind := range s.Kinds {
		if kind.Name != "" && !kind.Example {
			names = append(names, kind.Name)
		}
	}
	docs.Values = map[string][]string{"stacks.kind": names, "hosts.carries.component": names}
	for _, prefix := range []string{"", "overrides."} {
		docs.Values[prefix+"kubernetesVersion"] = s.Releases
		docs.Values[prefix+"select"] = s.selectable()
		docs.Values[prefix+"ignore"] = s.ignorable()
	}
	return docs
}
