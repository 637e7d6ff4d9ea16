package kubeadm

import (
	"slices"
	"strings"
	"time"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/kubeadmrun"
)

// This file has what differs between v1beta3 and v1beta4.

// flagMaps are the paths of the maps that become lists.
var flagMaps = []string{
	"apiServer.extraArgs", "controllerManager.extraArgs", "scheduler.extraArgs", "etcd.local.extraArgs",
	"nodeRegistration.kubeletExtraArgs",
}

// movedTimeouts are the fields that v1beta4 has elsewhere, with the same default.
var movedTimeouts = []struct {
	path, newPlace string
	byDefault      time.Duration
}{
	{
		path:      "apiServer.timeoutForControlPlane",
		newPlace:  "timeouts.controlPlaneComponentHealthCheck of the InitConfiguration",
		byDefault: 4 * time.Minute,
	},
	{path: "discovery.timeout", newPlace: "timeouts.discovery", byDefault: 5 * time.Minute},
}

// adviceForV1beta3 says what a document of that version needs in v1beta4.
func adviceForV1beta3(root check.Value) string {
	advice := "write " + kubeadmrun.Group + "/" + currentVersion
	hasFlags := func(path string) bool { return len(root.Select(path)) > 0 }
	if slices.ContainsFunc(flagMaps, hasFlags) {
		advice += `, with each flag as "- name: NAME" and "value: VALUE"`
	}
	for _, timeout := range movedTimeouts {
		if len(root.Select(timeout.path)) > 0 {
			advice += ", and " + timeout.path + " as " + timeout.newPlace
		}
	}
	return advice + `; "kubeadm config migrate" does that in 1.31 to 1.36`
}

// conversion returns how the file's documents of v1beta3 move to v1beta4.
func (f file) conversion() check.Conversion {
	c := check.Conversion{APIVersion: kubeadmrun.Group + "/" + currentVersion}
	for _, kind := range ownKinds {
		root := f.roots[kind]
		if !root.Exists() || root.Document().Version != "v1beta3" {
			continue
		}
		c.APIVersions = append(c.APIVersions, root.Get("apiVersion"))
		for _, path := range flagMaps {
			c.Pairs = append(c.Pairs, root.Select(path)...)
		}
		for _, timeout := range movedTimeouts {
			// v1beta4 refuses the key even with no value.
			written := root.Get(strings.Split(timeout.path, ".")...)
			if written.Exists() || written.IsNull() {
				c.Dropped = append(c.Dropped, written)
			}
			duration, _ := time.ParseDuration(written.Text()) // any other text isn't the default either
			if written.Exists() && duration != timeout.byDefault {
				c.Risk = timeout.path + ` is lost, which "kubeadm config migrate" would keep`
			}
		}
	}
	return c
}
