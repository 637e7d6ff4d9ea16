package apiserver

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
)

// This file checks the config of ImagePolicyWebhook. It has no header, and so is of no kind.

const imagePolicyPlugin = "ImagePolicyWebhook"

// HeaderlessFinder returns the finder of the two plugins' configs that have no header.
// The API server also takes either of them in place of an AdmissionConfiguration.
func HeaderlessFinder() check.Finder {
	return check.Finder{
		Name:    "admission configs with no header",
		Find:    findHeaderless,
		MayFind: func(g check.Glance) bool { return g.HasKey("imagePolicy", nodeSelectorKey) },
	}
}

const nodeSelectorKey = "podNodeSelectorPluginConfig"

func findHeaderless(doc *check.Document) bool {
	if doc.Kind != "" {
		return false
	}
	// Charts' values have an imagePolicy of another sort.
	hasImagePolicy := doc.Root.Get("imagePolicy", "kubeConfigFile").Exists()
	if hasImagePolicy {
		checkImagePolicy(doc.Root)
	}
	selectors := doc.Root.Get(nodeSelectorKey)
	if selectors.IsMap() {
		doc.NotChecked(selectors, "the config of PodNodeSelector is not known")
	}
	return hasImagePolicy || selectors.IsMap()
}

// imagePolicyPeriods are its durations, which are written as plain numbers.
var imagePolicyPeriods = []struct {
	key, unit string
	longest   float64
}{
	{key: "allowTTL", unit: "seconds", longest: 1800},
	{key: "denyTTL", unit: "seconds", longest: 1800},
	{key: "retryBackoff", unit: "milliseconds", longest: 300_000},
}

func checkImagePolicy(config check.Value) {
	for _, period := range imagePolicyPeriods {
		value := config.Get("imagePolicy", period.key)
		if !value.Exists() || value.IsUnknown() {
			continue
		}
		number, isNumber := numberOf(value)
		if !isNumber || number < -1 || number > period.longest {
			const format = "imagePolicy.%s must be a number of %s up to %.0f, with no unit"
			value.Document().Report(value, diag.Diagnostic{
				Code:    diag.InvalidValue,
				Message: fmt.Sprintf(format, period.key, period.unit, period.longest),
				Hint:    "0 stands for the default, and -1 for none",
			})
		}
	}
	config.Document().NotChecked(config, "of ImagePolicyWebhook's config, only the durations are known")
}

func warnOfNoBackend(config check.Value) {
	if !config.Get("imagePolicy", "kubeConfigFile").Exists() && !config.Get("imagePolicy").IsUnknown() {
		config.Document().Report(config, diag.Diagnostic{
			Severity: diag.Warning,
			Code:     diag.SuspectValue,
			Message:  imagePolicyPlugin + " has no imagePolicy.kubeConfigFile, so an API server in a static Pod won't start with it",
			Hint:     `put the plugin's settings under "imagePolicy", with the kubeconfig of its backend`,
		})
	}
}

// numberOf takes a number in each of YAML's forms, such as 0x10 or 1e3.
func numberOf(value check.Value) (float64, bool) {
	if value.IsText() {
		return 0, false
	}
	text := strings.ReplaceAll(value.Text(), "_", "")
	if whole, err := strconv.ParseInt(text, 0, 64); err == nil {
		return float64(whole), true
	}
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil
}
