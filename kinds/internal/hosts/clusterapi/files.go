package clusterapi

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/decoding"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/kubeadmrun"
)

// file is one that is written to a machine before kubeadm runs.
type file struct {
	path string
	// content doesn't exist if it is in a Secret, or can't be decoded.
	content check.Value
	// isAppended says that the content is only the end of the file.
	isAppended bool
	// isUsed says that it is a part of a kubelet's setup. roots are its documents then.
	isUsed bool
	roots  []check.Value
}

// files are in the order of their paths, in which kubeadm reads patches and the kubelet drop-ins.
type files []*file

func filesOf(spec check.Value) files {
	var all files
	for _, item := range spec.Select("files[]") {
		all = append(all, &file{
			path:       item.Get("path").Text(),
			content:    decoding.File(item),
			isAppended: item.Get("append").Text() == "true",
		})
	}
	slices.SortStableFunc(all, func(a, b *file) int { return cmp.Compare(a.path, b.path) })
	return all
}

// in returns the files in a folder, and in those below it.
func (all files) in(folder string) files {
	if folder == "" {
		return nil
	}
	prefix := path.Clean(folder) + "/"
	return slices.DeleteFunc(slices.Clone(all), func(f *file) bool { return !strings.HasPrefix(f.path, prefix) })
}

// mayPatchControlPlane reports whether a folder of patches has any for a static Pod, or has only those of the machine's image.
func (all files) mayPatchControlPlane() bool {
	hasKubelets := false
	for _, f := range all {
		name, isPatch := kubeadmrun.ReadPatchName(f.path)
		if isPatch && name.Target != kubeadmrun.KubeletTarget {
			return true
		}
		hasKubelets = hasKubelets || isPatch
	}
	return !hasKubelets
}

// use returns the documents of a file that a kubelet's setup includes. It is false if they can't be known.
func (f *file) use() ([]check.Value, bool) {
	if !f.content.Exists() || f.isAppended {
		return nil, false
	}
	if !f.isUsed {
		f.isUsed = true
		for _, doc := range f.content.Parse() {
			f.roots = append(f.roots, doc.Root)
		}
	}
	return f.roots, len(f.roots) > 0
}

// addKubelet adds the kubelet of an initConfiguration or a joinConfiguration, with the files that this names.
func addKubelet(run kubeadmrun.Run, node check.Value, args kubeadmrun.Args, all files) {
	kubelet := kubeadmrun.Kubelet{Args: args[kubeadmrun.NodeRegistration]}
	run.OS = kubeadmrun.OSOf(node)
	// On Windows, a script of the image adds flags.
	isWhole := run.OS == ""

	if folder := node.Get("patches", "directory").Text(); folder != "" {
		patches, areAll := kubeletPatches(all.in(folder))
		kubelet.Patches = patches
		isWhole = isWhole && areAll
	}

	config, _ := kubeadmrun.Last(kubelet.Args, "config")
	if i := slices.IndexFunc(all, func(f *file) bool { return f.path != "" && f.path == config.Value.Text() }); i >= 0 {
		if roots, ok := all[i].use(); ok {
			kubelet.MainFile = roots[0]
		}
	}

	configDir, _ := kubeadmrun.Last(kubelet.Args, "config-dir")
	for _, f := range all.in(configDir.Value.Text()) {
		if path.Ext(f.path) != ".conf" {
			continue
		}
		roots, ok := f.use()
		if ok {
			kubelet.DropIns = append(kubelet.DropIns, roots[0])
		}
		isWhole = isWhole && ok
	}

	run.Partial = run.Partial || !isWhole
	run.AddKubelet(kubelet)
}

// kubeletPatches returns the merge patches for the kubelet in a folder, and whether those are all that it gets.
// Any other patch is left to be found by its name, and judged by itself.
func kubeletPatches(folder files) (patches []check.Value, areAll bool) {
	const most = 100 // each is merged with all those before it
	areAll = len(folder) > 0
	for _, f := range folder {
		name, ok := kubeadmrun.ReadPatchName(f.path)
		if !ok || name.Target != kubeadmrun.KubeletTarget || !name.IsRead {
			continue
		}
		if name.Type == "json" || name.HasPlus && name.Type == "" || len(patches) > most {
			areAll = false
			continue
		}
		roots, ok := f.use()
		areAll = areAll && ok
		for _, root := range roots {
			patch, hadDirectives := kubeadmrun.WithoutDirectives(root)
			areAll = areAll && !hadDirectives
			patches = append(patches, patch)
		}
	}
	return patches, areAll
}
