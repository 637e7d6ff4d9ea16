package check

import (
	_ "embed"

	yaml "go.yaml.in/yaml/v3"

	"github.com/componentconfig/componentconfig/loader"
)

//go:embed settings.yaml
var settingsTexts string

// settingsDocs describes the keys of the settings. Their texts are parsed only when it is called.
func settingsDocs() loader.Docs {
	var docs loader.Docs
	_ = yaml.Unmarshal([]byte(settingsTexts), &docs.Descriptions) // the file is embedded, and a test reads it
	return docs
}
