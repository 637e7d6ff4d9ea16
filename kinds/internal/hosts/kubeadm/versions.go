package kubeadm

import (
	"fmt"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/hint"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/kubeadmrun"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/ownkeys"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
)

// ownKinds are those of kubeadm's own that carry settings.
var ownKinds = []string{kubeadmrun.ClusterKind, kubeadmrun.InitKind, kubeadmrun.JoinKind}

var shapes = map[string]kubeadmrun.Shape{
	"v1beta1": kubeadmrun.MapShape,
	"v1beta2": kubeadmrun.MapShape,
	"v1beta3": kubeadmrun.MapShape,
	"v1beta4": kubeadmrun.ListShape,
	"v1":      kubeadmrun.ListShape,
}

// currentVersion is the one to write, and currentSince the minor number of the first release whose kubeadm reads it.
const (
	currentVersion = "v1beta4"
	currentSince   = 31
)

// lastReleases has the last release whose kubeadm reads each version that has been removed.
var lastReleases = map[string]string{
	"v1beta1": "1.21",
	"v1beta2": "1.26",
	"v1beta3": "1.36",
}

// checkKind warns of a slip in a kind, for which kubeadm passes over the whole document.
func checkKind(doc *check.Document) {
	others := []string{"ResetConfiguration", "UpgradeConfiguration", "MasterConfiguration"}
	kubeadm := ownkeys.Host{Name: "kubeadm", IsLenient: true}
	kubeadm.ReportMisspeltKind(doc.Root.Get("kind"), ownkeys.Kinds{Wanted: ownKinds, Lookalikes: others})
}

// checkVersion reports an apiVersion that the kubeadm of a release refuses, or warns of.
func checkVersion(root check.Value, releaseName string) {
	doc := root.Document()
	apiVersion := root.Get("apiVersion")
	name, _ := doc.ReleaseFor(releaseName)
	if strings.HasPrefix(doc.Version, "v1alpha") {
		doc.NotChecked(apiVersion, "this version of kubeadm's config is older than any that is known")
		return
	}
	if apiVersion.IsUnknown() || apiVersion.Overridden().Exists() {
		return
	}

	minor := kubeadmrun.Minor(name)
	last, isOld := lastReleases[doc.Version]
	fault := diag.Diagnostic{
		Code:    diag.UnknownVersion,
		Message: fmt.Sprintf("kubeadm %s doesn't read %q", name, hint.Shorten(apiVersion.Text())),
		Hint:    "use " + kubeadmrun.Group + "/" + currentVersion,
	}
	switch {
	case doc.Version == currentVersion && minor >= currentSince:
		return
	case doc.Version == currentVersion:
		// kubeadm can also set up the release before its own.
		fault.Severity = diag.Warning
		fault.Hint = fmt.Sprintf("use v1beta3, or the kubeadm of 1.%d or later", currentSince)
	case doc.Version == "v1beta3" && minor > kubeadmrun.Minor(last):
		fault.Hint = adviceForV1beta3(root)
	case isOld && minor > kubeadmrun.Minor(last):
		fault.Hint = `an older kubeadm can convert the file, with "kubeadm config migrate"`
	case doc.Version == "v1beta3" && minor >= currentSince:
		fault.Severity = diag.Warning
		fault.Code = diag.Deprecated
		fault.Message = apiVersion.Text() + " is deprecated, and no kubeadm after " + last + " reads it"
		fault.Hint = adviceForV1beta3(root)
	case isOld, minor > release.Newest().Minor:
		return
	}
	doc.Report(apiVersion, fault)
}
