package kind

import (
	"fmt"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/hint"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/kubeadmrun"
)

// The versions of kubeadm's config that kind writes.
const (
	v1beta2 = kubeadmrun.Group + "/v1beta2"
	v1beta3 = kubeadmrun.Group + "/v1beta3"
	v1beta4 = kubeadmrun.Group + "/v1beta4"
)

// written returns the apiVersion of kind's document of a kind, and whether that is certain.
// If nothing names a release, it depends on the version of kind, which has its own default image.
func (c *config) written(kind string) (apiVersion string, isCertain bool) {
	switch kind {
	case kubeadmrun.KubeletKind:
		return "kubelet.config.k8s.io/v1beta1", true
	case kubeadmrun.ProxyKind:
		return "kubeproxy.config.k8s.io/v1alpha1", true
	}
	release, isNamed := c.cluster.doc.ReleaseFor(c.node.release)
	switch minor := kubeadmrun.Minor(release); {
	case minor < 23:
		return v1beta2, isNamed
	case minor < 36:
		return v1beta3, isNamed
	}
	return v1beta4, isNamed
}

// matchesVersion reports whether a patch may be for the version that kind writes, and warns unless it surely is.
func (c *config) matchesVersion(p patch) bool {
	written, isCertain := c.written(p.kind)
	if p.apiVersion == "" || p.apiVersion == written {
		return true
	}
	fault := diag.Diagnostic{
		Severity: diag.Warning,
		Code:     diag.IgnoredDocument,
		Message:  fmt.Sprintf("kind ignores this patch for %q, since it writes %s", hint.Shorten(p.apiVersion), written),
		Hint:     "leave out the apiVersion, so that the patch fits any",
	}
	if p.isJSON {
		fault.Hint = "write the patch for that version"
	}
	mayMatch := !isCertain && p.apiVersion == v1beta3
	if mayMatch {
		fault.Message = "from Kubernetes 1.36 on, " + fault.Message
	}
	c.cluster.doc.Report(p.versionAt, fault)
	return mayMatch
}

// formatFor returns the form that a matching patch's flags must have.
func (c *config) formatFor(p patch) kubeadmrun.Format {
	version, isCertain := c.written(p.kind)
	if p.apiVersion != "" {
		version = p.apiVersion
		isCertain = true
	}
	switch {
	case !isCertain:
		return kubeadmrun.Format{}
	case version != v1beta4:
		return kubeadmrun.Format{Name: version + ", which kind writes before Kubernetes 1.36", Shape: kubeadmrun.MapShape}
	case p.isJSON:
		return kubeadmrun.Format{Name: version, Shape: kubeadmrun.ListShape}
	}
	// kind turns a map into a list only for a patch that names no version. From any other it drops the map.
	return kubeadmrun.Format{Name: version, DropsMaps: p.apiVersion != ""}
}
