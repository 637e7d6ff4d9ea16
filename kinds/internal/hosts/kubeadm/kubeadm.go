// Package kubeadm finds the components' settings in kubeadm's config files, its patches and its ConfigMaps.
package kubeadm

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/kubeadmrun"
	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
)

// Finder returns the finder of kubeadm's files.
func Finder() check.Finder {
	return check.Finder{
		Name:    "kubeadm",
		Find:    find,
		MayFind: mayFind,
		Signs:   []string{kubeadmrun.Group + "/"},
		Opens:   hasOtherName,
	}
}

func mayFind(g check.Glance) bool {
	_, isPatchName := kubeadmrun.ReadPatchName(g.Name())
	// A ConfigMap's key names a file too.
	mayHavePatch := g.HasKind("ConfigMap") && g.Has("+strategic", "+merge", "+json", kubeadmrun.KubeletTarget)
	return isPatchName || mayHavePatch || g.Has(kubeadmrun.Group, "kubelet-config")
}

// hasOtherName reports whether a file is named as one of kubeadm's configs that doesn't say YAML, such as kubeadm.cfg.
func hasOtherName(file string) bool {
	extension := path.Ext(file)
	isConfig := extension == ".cfg" || extension == ".config" || strings.HasPrefix(extension, ".v1beta")
	return isConfig && strings.HasPrefix(path.Base(file), "kubeadm")
}

func find(doc *check.Document) bool {
	if doc.Group != kubeadmrun.Group {
		return findPatch(doc) || findKubeletConfigMap(doc)
	}
	// This is the first of kubeadm's documents in its text, since the others are taken along with it.
	docs := doc.Siblings()
	if !slices.Contains(docs, doc) || doc.IsPatch() {
		docs = []*check.Document{doc}
	}
	readFile(doc, docs).add()
	return true
}

// groups has the group of each kind that carries settings.
var groups = map[string]string{
	kubeadmrun.ClusterKind: kubeadmrun.Group,
	kubeadmrun.InitKind:    kubeadmrun.Group,
	kubeadmrun.JoinKind:    kubeadmrun.Group,
	kubeadmrun.KubeletKind: "kubelet.config.k8s.io",
	kubeadmrun.ProxyKind:   "kubeproxy.config.k8s.io",
}

// file is one that kubeadm's --config names.
type file struct {
	// first is the first of its documents that is kubeadm's own.
	first *check.Document
	// roots has the documents by their kinds.
	roots map[string]check.Value
}

func readFile(first *check.Document, docs []*check.Document) file {
	f := file{first: first, roots: map[string]check.Value{}}
	for _, doc := range docs {
		earlier, isRepeat := f.roots[doc.Kind]
		switch {
		case doc.Group == "" || doc.Group != groups[doc.Kind]:
			// It carries no settings, or is judged by itself.
		case isRepeat:
			refuseTwin(doc, earlier)
		default:
			f.roots[doc.Kind] = doc.Root
			doc.Take()
		}
		if doc.Group == kubeadmrun.Group {
			doc.Take()
			checkKind(doc)
		}
	}
	return f
}

func refuseTwin(doc *check.Document, earlier check.Value) {
	doc.Report(doc.Root, diag.Diagnostic{
		Code:    diag.DuplicateField,
		Message: "kubeadm refuses a file with two " + doc.Kind + " documents",
		Hint:    "merge them",
		Related: []diag.Related{{Position: earlier.Position(), Message: "the other one is here"}},
	})
}

// label matches what comes before the release in a version such as "stable-1.35" or "ci/v1.35.0-beta.1".
var label = lazy.Regexp(`^(\w[\w-]*/)?((stable|latest)-)?`)

func (f file) add() {
	cluster := f.roots[kubeadmrun.ClusterKind]
	initial := f.roots[kubeadmrun.InitKind]
	run := kubeadmrun.Run{Doc: f.first, Cluster: cluster, Init: initial}
	run.Release = f.release(label().ReplaceAllString(cluster.Get("kubernetesVersion").Text(), ""))

	args := map[string]kubeadmrun.Args{}
	for _, kind := range ownKinds {
		if root := f.roots[kind]; root.Exists() {
			checkVersion(root, run.Release)
			args[kind] = kubeadmrun.FormatOf(root.Get("apiVersion"), shapes).Read(kind, root)
		}
	}
	f.first.OfferConversion(f.conversion())
	run.CheckGates(cluster.Get("featureGates"))

	config := f.roots[kubeadmrun.KubeletKind]
	if join := f.roots[kubeadmrun.JoinKind]; join.Exists() && !cluster.Exists() && !initial.Exists() {
		f.addIgnored(run)
		config = check.Value{}
	} else {
		initRun := f.runOn(run, initial)
		initRun.AddControlPlane(args[kubeadmrun.ClusterKind])
		initRun.AddKubelet(kubeadmrun.Kubelet{Config: config, Args: args[kubeadmrun.InitKind][kubeadmrun.NodeRegistration]})
		f.addProxy(run)
	}

	if joinArgs := args[kubeadmrun.JoinKind][kubeadmrun.NodeRegistration]; len(joinArgs) > 0 {
		joinRun := f.runOn(run, f.roots[kubeadmrun.JoinKind])
		// A node that joins gets its config from the cluster.
		joinRun.Partial = joinRun.Partial || !config.Exists()
		joinRun.AddKubelet(kubeadmrun.Kubelet{Config: config, Args: joinArgs})
	}
}

// release returns the one to judge the file for, given its kubernetesVersion. If nothing
// names one, the file is meant for a kubeadm that reads it, which may not be the newest.
func (f file) release(written string) string {
	name, isNamed := f.first.ReleaseFor(written)
	if isNamed {
		return name
	}
	return cmp.Or(lastReleases[f.first.Version], written)
}

// runOn returns the run on the node that an InitConfiguration or a JoinConfiguration describes.
func (f file) runOn(run kubeadmrun.Run, node check.Value) kubeadmrun.Run {
	run.OS = kubeadmrun.OSOf(node)
	run.Partial = f.first.IsPatch() || node.Get("patches").Exists() || run.OS != ""
	return run
}

func (f file) addProxy(run kubeadmrun.Run) {
	isSkipped := slices.ContainsFunc(run.Init.Get("skipPhases").Items(), func(phase check.Value) bool {
		return phase.Text() == "addon/kube-proxy" || phase.Text() == "addon"
	})
	run.Unused = isSkipped || run.Cluster.Get("proxy", "disabled").Text() == "true"
	run.AddProxy(f.roots[kubeadmrun.ProxyKind])
}

// addIgnored handles the components' configs in a file that only "kubeadm join" can read.
func (f file) addIgnored(run kubeadmrun.Run) {
	for _, kind := range []string{kubeadmrun.KubeletKind, kubeadmrun.ProxyKind} {
		if root := f.roots[kind]; root.Exists() {
			f.first.Report(root.Get("kind"), diag.Diagnostic{
				Severity: diag.Warning,
				Code:     diag.IgnoredDocument,
				Message:  "kubeadm join ignores this " + kind + ", and takes the cluster's",
				Hint:     "give it to kubeadm init; for one node's kubelet, use a kubeletconfiguration patch",
			})
		}
	}
	run.Unused = true
	run.AddKubelet(kubeadmrun.Kubelet{Config: f.roots[kubeadmrun.KubeletKind]})
	run.AddProxy(f.roots[kubeadmrun.ProxyKind])
}

// findKubeletConfigMap finds the config from which kubeadm writes the kubelet's file on each join and upgrade.
func findKubeletConfigMap(doc *check.Document) bool {
	if doc.Kind != "ConfigMap" || doc.Group != "" {
		return false
	}
	metadata := doc.Root.Get("metadata")
	data := doc.Root.Get("data")
	isKubeadms := metadata.Get("name").Text() == "kubelet-config" && metadata.Get("namespace").Text() == "kube-system"
	if !isKubeadms || len(data.Items()) != 1 || !data.Get("kubelet").IsText() {
		return false
	}
	for _, inner := range data.Get("kubelet").Parse() {
		if inner.Kind == kubeadmrun.KubeletKind && inner.Group == groups[inner.Kind] {
			kubeadmrun.Run{Doc: doc}.AddKubelet(kubeadmrun.Kubelet{Config: inner.Root})
		} else {
			inner.Search(inner.Root)
		}
	}
	return true
}
