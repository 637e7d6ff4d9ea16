package node

import (
	"path"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/program"
)

// configFlags name the further configs that a component reads.
var configFlags = []string{
	"image-credential-provider-config",
	"admission-control-config-file", "audit-policy-file", "authentication-config", "authorization-config",
	"egress-selector-config-file", "encryption-provider-config", "tracing-config-file",
}

// locator gives the machine's path for one that a component sees. It is false if the file comes from elsewhere.
type locator func(name string) (string, bool)

// start judges a component with the files that its flags name. The result may be nil.
func (n *node) start(setup check.Setup, locate locator) *check.Result {
	config, hasConfig := n.follow(setup, "config", locate)
	configDir, hasConfigDir := n.follow(setup, "config-dir", locate)
	setup.Partial = setup.Partial || !hasConfig || !hasConfigDir
	result := n.Start(setup, config, configDir)

	for _, flag := range configFlags {
		switch name, _ := n.follow(setup, flag, locate); {
		case name == "":
		case n.IsFolder(name):
			n.SearchFolder(name)
		default:
			n.Search(name)
		}
	}
	return result
}

// follow returns the machine's path for a flag's value, or "" if the flag isn't given. It is false,
// and has said why, if the flag names something that isn't at hand.
func (n *node) follow(setup check.Setup, flag string, locate locator) (string, bool) {
	written, at := program.ValueOf(setup.Flags, flag)
	if written == "" {
		return "", true
	}
	name, isOnHost := locate(written)
	if !isOnHost {
		// The pod's own check says if it isn't mounted at all. Most likely it was meant to be, at the same path.
		n.folders = append(n.folders, path.Dir(written))
		at.Document().NotChecked(at, "what --"+flag+" names is in no hostPath volume, so it was not followed")
		return "", false
	}

	n.folders = append(n.folders, path.Dir(name))
	switch {
	case n.Has(name) && strings.HasSuffix(written, "/"):
		return name + "/", true // the slash tells the kubelet to follow a link
	case n.Has(name):
		return name, true
	case n.Has(path.Dir(name)):
		at.Document().Report(at, diag.Diagnostic{Code: diag.MissingFile, Message: "what --" + flag + " names doesn't exist"})
	default:
		at.Document().NotChecked(at, "the folder of what --"+flag+" names is not in this file system")
	}
	return "", false
}
