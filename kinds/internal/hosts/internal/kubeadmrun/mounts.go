package kubeadmrun

import (
	"path"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/program"
)

// inAnyPod are the paths that any container has, and the folders of authorities that kubeadm mounts where it finds them.
var inAnyPod = []string{
	"/dev", "/proc", "/etc/ssl/certs", "/etc/pki", "/etc/ca-certificates", "/usr/share/ca-certificates",
	"/usr/local/share/ca-certificates",
}

// mounts returns the paths that the static Pod of a component has, and whether those are all.
func (r Run) mounts(component string) (paths []string, areAll bool) {
	switch component {
	case APIServer:
		paths = append(paths, r.certificate(""))
		for _, key := range []string{"caFile", "certFile", "keyFile"} {
			if file := r.setting("", "etcd", "external", key); file != "" {
				paths = append(paths, path.Dir(file))
			}
		}
	case ControllerManager:
		paths = append(paths, r.certificate(""), controllerManagerKubeconfig)
	case Scheduler:
		paths = append(paths, schedulerKubeconfig)
	}

	volumes := r.Cluster.Get(component, "extraVolumes")
	areAll = !r.Cluster.Get(component).Varies() && !volumes.IsText()
	for _, volume := range volumes.Items() {
		paths = append(paths, volume.Get("mountPath").Text())
		areAll = areAll && volume.Get("mountPath").IsText()
	}
	return append(paths, inAnyPod...), areAll && !slices.ContainsFunc(paths, isTemplate)
}

// reportUnmounted returns the rule that a file which a flag names must be within the component's Pod.
func (r Run) reportUnmounted(component string) func(*check.Pass) {
	mounts, areAll := r.mounts(component)
	if r.Partial || !areAll {
		return nil
	}
	isMounted := func(file string) bool {
		return slices.ContainsFunc(mounts, func(mount string) bool { return isWithin(file, mount) })
	}
	return func(pass *check.Pass) {
		advice := "add its folder to " + component + ".extraVolumes"
		program.ReportUnmounted(pass, isMounted, "kubeadm doesn't mount in the component's Pod", advice)
	}
}

// isWithin reports whether a file is a mount, or is below it. A relative path starts at the root, where the programs run.
func isWithin(file, mount string) bool {
	folder := strings.TrimSuffix(path.Join("/", mount), "/")
	return strings.HasPrefix(path.Join("/", file)+"/", folder+"/")
}
