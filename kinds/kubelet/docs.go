package kubelet

import (
	"embed"

	cliflag "k8s.io/component-base/cli/flag"

	"github.com/componentconfig/componentconfig/kinds/internal/texts"
	"github.com/componentconfig/componentconfig/loader"
)

//go:embed docs
var docFiles embed.FS

// docs describes the fields and the feature gates. A range takes in zero where the default replaces that.
func (k kubelet) docs() loader.Docs {
	docs := texts.Docs(docFiles, "kubelet")
	texts.AddGates(docs, k.release.Gates)
	docs.Values = map[string][]string{"tlsCipherSuites": cliflag.TLSCipherPossibleValues()}

	port := loader.Range{Min: "0", Max: "65535"}
	percent := loader.Range{Min: "0", Max: "100"}
	bit := loader.Range{Min: "0", Max: "31"}
	notNegative := loader.Range{Min: "0"}
	docs.Ranges = map[string]loader.Range{
		"port":                           port,
		"readOnlyPort":                   port,
		"healthzPort":                    port,
		"imageGCHighThresholdPercent":    percent,
		"imageGCLowThresholdPercent":     percent,
		"iptablesDropBit":                bit,
		"iptablesMasqueradeBit":          bit,
		"eventBurst":                     notNegative,
		"eventRecordQPS":                 notNegative,
		"kubeAPIBurst":                   notNegative,
		"kubeAPIQPS":                     notNegative,
		"registryBurst":                  notNegative,
		"registryPullQPS":                notNegative,
		"maxOpenFiles":                   notNegative,
		"maxPods":                        notNegative,
		"podsPerCore":                    notNegative,
		"nodeLeaseDurationSeconds":       notNegative,
		"containerLogMaxFiles":           {Min: "2"},
		"containerLogMaxWorkers":         {Min: "1"},
		"maxParallelImagePulls":          {Min: "1"},
		"memoryThrottlingFactor":         {Min: "0", ExclusiveMin: true, Max: "1"},
		"nodeStatusMaxImages":            {Min: "-1"},
		"oomScoreAdj":                    {Min: "-1000", Max: "1000"},
		"tracing.samplingRatePerMillion": {Min: "0", Max: "1000000"},
	}
	return docs
}

func credentialProviderDocs() loader.Docs { return texts.Docs(docFiles, "credential-provider") }
