package clusterapi

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/k3s"
)

// This file has the providers for RKE2 and k3s, which pass lists of arguments on as they are.

// arguments is where a spec has the list for a component.
type arguments struct{ path, component string }

var (
	rke2Lists = []arguments{
		{path: "agentConfig.kubelet.extraArgs", component: "kubelet"},
		{path: "agentConfig.kubeProxy.extraArgs", component: "kube-proxy"},
		{path: "serverConfig.kubeAPIServer.extraArgs", component: "kube-apiserver"},
		{path: "serverConfig.kubeControllerManager.extraArgs", component: "kube-controller-manager"},
		{path: "serverConfig.kubeScheduler.extraArgs", component: "kube-scheduler"},
	}
	k3sLists = []arguments{
		{path: "agentConfig.kubeletArgs", component: "kubelet"},
		{path: "agentConfig.kubeProxyArgs", component: "kube-proxy"},
		{path: "serverConfig.kubeAPIServerArg", component: "kube-apiserver"}, // the provider's own spelling
		{path: "serverConfig.kubeControllerManagerArgs", component: "kube-controller-manager"},
		{path: "serverConfig.kubeSchedulerArgs", component: "kube-scheduler"},
	}
)

const inTemplate = "spec.template.spec"

// rancherKinds says where each kind has its spec, and what that holds.
var rancherKinds = map[schema.GroupKind]struct {
	spec  string
	lists []arguments
}{
	{Group: controlPlaneGroup, Kind: "RKE2ControlPlane"}:            {spec: "spec", lists: rke2Lists},
	{Group: controlPlaneGroup, Kind: "RKE2ControlPlaneTemplate"}:    {spec: inTemplate, lists: rke2Lists},
	{Group: bootstrapGroup, Kind: "RKE2Config"}:                     {spec: "spec", lists: rke2Lists},
	{Group: bootstrapGroup, Kind: "RKE2ConfigTemplate"}:             {spec: inTemplate, lists: rke2Lists},
	{Group: controlPlaneGroup, Kind: "KThreesControlPlane"}:         {spec: "spec.kthreesConfigSpec", lists: k3sLists},
	{Group: controlPlaneGroup, Kind: "KThreesControlPlaneTemplate"}: {spec: inTemplate + ".kthreesConfigSpec", lists: k3sLists},
	{Group: bootstrapGroup, Kind: "KThreesConfig"}:                  {spec: "spec", lists: k3sLists},
	{Group: bootstrapGroup, Kind: "KThreesConfigTemplate"}:          {spec: inTemplate, lists: k3sLists},
}

func findRanchers(doc *check.Document) bool {
	kind, ok := rancherKinds[doc.GroupKind()]
	if !ok {
		return false
	}
	release := useOf(doc).release
	for _, spec := range doc.Root.Select(kind.spec) {
		for _, list := range kind.lists {
			for _, v := range spec.Select(list.path) {
				k3s.AddArguments(doc, list.component, v, release)
			}
		}
		for _, f := range filesOf(spec) {
			doc.SearchText(f.content, check.Embedded{Name: f.path, Release: release})
		}
	}
	return true
}
