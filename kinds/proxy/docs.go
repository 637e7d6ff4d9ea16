package proxy

import (
	"embed"

	"github.com/componentconfig/componentconfig/kinds/internal/texts"
	"github.com/componentconfig/componentconfig/loader"
)

//go:embed docs
var docFiles embed.FS

// docs describes the fields and the feature gates.
func (p proxy) docs() loader.Docs {
	docs := texts.Docs(docFiles, "kube-proxy")
	texts.AddGates(docs, p.release.Gates)
	docs.Ranges = map[string]loader.Range{
		"clientConnection.burst": {Min: "0"},
		"conntrack.maxPerCore":   {Min: "0"},
		"conntrack.min":          {Min: "0"},
		"iptables.masqueradeBit": {Min: "0", Max: "31"},
		"nftables.masqueradeBit": {Min: "0", Max: "31", Conditional: true}, // only its own mode looks at it
		"oomScoreAdj":            {Min: "-1000", Max: "1000"},
	}
	return docs
}
