// Package clusterapi finds the components' settings in the objects of Cluster API's providers for kubeadm, RKE2 and k3s.
package clusterapi

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/kubeadmrun"
	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
)

const (
	coreGroup         = "cluster.x-k8s.io"
	controlPlaneGroup = "controlplane." + coreGroup
	bootstrapGroup    = "bootstrap." + coreGroup
)

// Finder returns the finder of Cluster API's objects.
func Finder() check.Finder {
	return check.Finder{
		Name:    "Cluster API",
		Find:    find,
		MayFind: func(g check.Glance) bool { return g.Has(coreGroup) },
		Signs:   []string{controlPlaneGroup + "/", bootstrapGroup + "/"},
	}
}

// specPaths says where each kind has its KubeadmConfigSpec.
var specPaths = map[schema.GroupKind][]string{
	{Group: controlPlaneGroup, Kind: "KubeadmControlPlane"}:         {"spec", "kubeadmConfigSpec"},
	{Group: controlPlaneGroup, Kind: "KubeadmControlPlaneTemplate"}: {"spec", "template", "spec", "kubeadmConfigSpec"},
	{Group: bootstrapGroup, Kind: "KubeadmConfig"}:                  {"spec"},
	{Group: bootstrapGroup, Kind: "KubeadmConfigTemplate"}:          {"spec", "template", "spec"},
}

// shapes follow the version of Cluster API, which converts the flags for whichever kubeadm it runs.
var shapes = map[string]kubeadmrun.Shape{
	"v1alpha3": kubeadmrun.MapShape,
	"v1alpha4": kubeadmrun.MapShape,
	"v1beta1":  kubeadmrun.MapShape,
	"v1beta2":  kubeadmrun.ListShape,
}

func find(doc *check.Document) bool {
	if doc.Group == coreGroup && doc.Kind == "ClusterClass" {
		addClassPatches(doc)
		return true
	}
	path, ok := specPaths[doc.GroupKind()]
	if !ok {
		return findRanchers(doc)
	}
	use := useOf(doc)
	run := kubeadmrun.Run{Doc: doc, Release: use.release, Partial: !use.isWhole}
	addSpec(run, formatOf(doc.Root.Get("apiVersion")), specIn(doc.Root, path))
	return true
}

func formatOf(apiVersion check.Value) kubeadmrun.Format {
	format := kubeadmrun.FormatOf(apiVersion, shapes)
	format.UniqueNames = format.Shape == kubeadmrun.ListShape
	return format
}

// specIn follows a path, and warns of a slip in a key on the way.
func specIn(v check.Value, path []string) check.Value {
	for _, key := range path {
		if v.IsMap() && !v.Get(key).Exists() {
			kubeadmrun.Keys{Leading: []string{key}}.CheckWith(v, diag.Warning, nil)
		}
		v = v.Get(key)
	}
	return v
}

var (
	specKeys = kubeadmrun.Keys{Leading: []string{"clusterConfiguration", "initConfiguration", "joinConfiguration", "files"}}

	homes = map[string]string{
		"kubeletConfiguration":   "write it as a kubeletconfiguration patch in files, and name that folder in patches.directory",
		"kubeProxyConfiguration": "Cluster API has no field for kube-proxy's config",
		"apiServer":              "it belongs under clusterConfiguration",
		"controllerManager":      "it belongs under clusterConfiguration",
		"scheduler":              "it belongs under clusterConfiguration",
		"nodeRegistration":       "it belongs under initConfiguration or joinConfiguration",
		"kubeletExtraArgs":       "it belongs in nodeRegistration, under initConfiguration or joinConfiguration",
	}
)

// addSpec adds the setups of a KubeadmConfigSpec.
func addSpec(run kubeadmrun.Run, format kubeadmrun.Format, spec check.Value) {
	specKeys.CheckWith(spec, diag.Warning, homes)
	run.Cluster = spec.Get("clusterConfiguration")
	run.Init = spec.Get("initConfiguration")
	run.NetworkIsElsewhere = true
	run.Partial = run.Partial || hasCommandsThatEdit(spec)
	run.CheckGates(run.Cluster.Get("featureGates"))

	files := filesOf(spec)
	controlPlane := run
	controlPlane.Partial = run.Partial || run.Init.Get("patches").Exists() && files.mayPatchControlPlane()
	controlPlane.AddControlPlane(format.Read(kubeadmrun.ClusterKind, run.Cluster))

	addKubelet(run, run.Init, format.Read(kubeadmrun.InitKind, run.Init), files)
	join := spec.Get("joinConfiguration")
	addKubelet(run, join, format.Read(kubeadmrun.JoinKind, join), files)

	for _, f := range files {
		if !f.isUsed {
			run.Doc.SearchText(f.content, check.Embedded{Name: f.path, Release: run.Release, OS: kubeadmrun.OSOf(join)})
		}
	}
}

// settingsFile matches the files through which a command could change what a component gets.
var settingsFile = lazy.Regexp(`kubeadm[\w-]*\.(ya?ml|env)|/kubelet\b|kubelet\.service|kubernetes/(manifests|patches)`)

// hasCommandsThatEdit reports whether a spec's commands or files may change the settings after Cluster API has written them.
func hasCommandsThatEdit(spec check.Value) bool {
	texts := slices.Concat(spec.Select("preKubeadmCommands[]"), spec.Select("bootCommands[]"))
	for _, f := range spec.Select("files[]") {
		path := f.Get("path")
		isOfKubeletsUnit := strings.Contains(path.Text(), "/kubelet.service") || strings.HasSuffix(path.Text(), "/kubelet")
		switch {
		case strings.HasSuffix(path.Text(), ".sh"):
			texts = append(texts, f.Get("content"))
		case isOfKubeletsUnit, f.Get("append").Exists():
			texts = append(texts, path)
		}
	}
	return slices.ContainsFunc(texts, func(text check.Value) bool { return settingsFile().MatchString(text.Text()) })
}
