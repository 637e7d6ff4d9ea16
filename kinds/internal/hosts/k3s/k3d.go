package k3s

import (
	"strings"

	"github.com/componentconfig/componentconfig/check"
)

// addK3d takes the flags that k3d gives to k3s. Those with the same node filters are one command line.
func addK3d(doc *check.Document) {
	var groups []string
	lines := map[string][]check.Word{}
	for _, extra := range doc.Root.Select("options.k3s.extraArgs[]") {
		argument := extra.Get("arg")
		if !argument.IsText() {
			continue
		}
		var filters []string
		for _, filter := range extra.Select("nodeFilters[]") {
			filters = append(filters, filter.Text())
		}
		group := strings.Join(filters, ";")
		if lines[group] == nil {
			groups = append(groups, group)
		}
		lines[group] = append(lines[group], wordOf(argument))
	}

	release := releaseIn(doc.Root.Get("image"))
	for _, group := range groups {
		addFlags(doc, lines[group], release)
	}
	doc.SearchWithin(doc.Root.Get("files"))
}
