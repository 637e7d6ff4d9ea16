package flagrules

import (
	"cmp"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
	"github.com/componentconfig/componentconfig/kinds/internal/texts"
)

// docs joins what the tables know of some flags with our words on them.
func (p Program) docs(command *release.Command, flags map[string]release.Flag) check.CommandDocs {
	docs := check.CommandDocs{
		Description: texts.Flag(p.Name, ""),
		Flags:       make(map[string]check.FlagDoc, len(flags)),
		Gates:       texts.Gates(command.Release.Gates),
	}
	for name, flag := range flags {
		doc := check.FlagDoc{Type: cmp.Or(typeWords[flag.Type], flag.Type), Default: flag.Default, Field: flag.Field}
		doc.Values = p.valuesToOffer(command, name)
		// A flag that sets a field has that field's description.
		if flag.Field == "" {
			doc.Description = texts.Flag(p.Name, name)
		}
		if p.IgnoredWithFile != nil && doc.Field == "" {
			doc.Field, _ = p.IgnoredWithFile(name, flag)
		}
		if flag.Deprecated {
			doc.Deprecated = cmp.Or(p.Advice[name], "remove it")
		}
		docs.Flags[name] = doc
	}
	return docs
}

// typeWords describes the types that are Kubernetes' own.
var typeWords = map[string]string{
	"Level":            "a whole number",
	"LocalMode":        "text",
	"ProxyMode":        "text",
	"version":          "true, false or raw",
	"[]v1.Taint":       "a list of taints, as in key=value:NoSchedule",
	"cidrs":            "a list of ranges, as in 10.0.0.0/8,fd00::/8",
	"configurationMap": "a map, as in a=1,b=2",
	"ipOrEmpty":        "an IP address",
	"ipport":           "an IP address, with or without a port",
	"namedCertKey":     "two files and any domains, as in a.crt,a.key:example.com",
	"pattern=N,...":    "a list of patterns with levels, as in server*=4",
	"port-range":       "a range of ports, as in 30000-32767",
	"portRange":        "a range of ports, as in 30000-32767",
	"reserved-memory":  "amounts by NUMA node, as in 0:memory=1Gi;1:memory=2Gi",
	"thresholds":       "a map, as in memory.available<100Mi",

	"colonSeparatedMultimapStringString": "a map, as in a:1,b:2",
}
