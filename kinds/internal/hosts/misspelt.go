package hosts

import (
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/ownkeys"
)

// kindsByGroup has the API groups of the hosts that refuse a kind which they don't have. RKE2's kinds
// are left out: other providers' are in the same groups, with names that are as close to them as a slip.
var kindsByGroup = map[string]ownkeys.Kinds{
	"kind.x-k8s.io":                 {Wanted: []string{"Cluster"}, AreAll: true},
	"eksctl.io":                     {Wanted: []string{"ClusterConfig"}, AreAll: true},
	"node.eks.aws":                  {Wanted: []string{"NodeConfig"}, AreAll: true},
	"karpenter.k8s.aws":             {Wanted: []string{"EC2NodeClass"}},
	"core.gardener.cloud":           {Wanted: []string{"Shoot"}},
	"cluster.x-k8s.io":              {Wanted: []string{"ClusterClass"}},
	"controlplane.cluster.x-k8s.io": {Wanted: []string{"KubeadmControlPlane", "KubeadmControlPlaneTemplate"}},
	"bootstrap.cluster.x-k8s.io":    {Wanted: []string{"KubeadmConfig", "KubeadmConfigTemplate"}},
	"machineconfiguration.openshift.io": {
		Wanted:     []string{"KubeletConfig", "MachineConfig"},
		Lookalikes: []string{"MachineOSConfig"},
	},
}

// anyVersion starts each version of those groups. With it, an apiVersion can be told from a label of the same group.
const anyVersion = "v1"

// misspeltKinds is no host's finder. It keeps a host's file with a slip in its kind from passing for another project's.
func misspeltKinds() check.Finder {
	var apiVersions []string
	for group := range kindsByGroup {
		apiVersions = append(apiVersions, group+"/"+anyVersion)
	}
	return check.Finder{
		Name:    "misspelt kinds",
		Find:    findMisspeltKind,
		MayFind: func(g check.Glance) bool { return g.Has(apiVersions...) },
	}
}

func findMisspeltKind(doc *check.Document) bool {
	kinds, isHosts := kindsByGroup[doc.Group]
	if !isHosts || !strings.HasPrefix(doc.Version, anyVersion) {
		return false
	}
	return ownkeys.Host{Name: doc.Group}.ReportMisspeltKind(doc.Root.Get("kind"), kinds)
}
