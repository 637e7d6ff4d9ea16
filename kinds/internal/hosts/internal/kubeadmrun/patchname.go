package kubeadmrun

import (
	"path"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
)

// KubeletTarget is the target of a patch for the kubelet's config. The other targets are named after their programs.
const KubeletTarget = "kubeletconfiguration"

// PatchName is what the name of a file in kubeadm's folder of patches says.
type PatchName struct {
	Target string
	// HasPlus says that the name has the sign that comes before a type.
	HasPlus bool
	// Type is "strategic", "merge" or "json". It is empty if the name has none of them.
	Type string
	// IsRead says that the extension is one that kubeadm reads.
	IsRead bool
}

var patchName = lazy.Regexp(
	`^(kubeletconfiguration|kube-apiserver|kube-controller-manager|kube-scheduler)[^.+]*(?:(\+)(strategic|merge|json)?)?`)

// ReadPatchName takes a path with forward slashes. It is false unless the file's name starts with a component's target.
func ReadPatchName(file string) (PatchName, bool) {
	base := path.Base(file)
	if !strings.HasPrefix(base, "kube") {
		return PatchName{}, false
	}
	parts := patchName().FindStringSubmatch(base)
	if parts == nil {
		return PatchName{}, false
	}
	extension := path.Ext(base)
	isRead := extension == ".yaml" || extension == ".json"
	return PatchName{Target: parts[1], HasPlus: parts[2] != "", Type: parts[3], IsRead: isRead}, true
}

var directive = lazy.Regexp(`^\$(patch$|retainKeys$|setElementOrder/|deleteFromPrimitiveList/)`)

// WithoutDirectives returns a strategic merge patch without keys such as $patch. It also reports whether there were any.
func WithoutDirectives(patch check.Value) (check.Value, bool) {
	var kept []check.Value
	found := false
	for _, item := range patch.Items() {
		if directive().MatchString(item.Key()) {
			found = true
			continue
		}
		plain, hadAny := WithoutDirectives(item)
		found = found || hadAny
		kept = append(kept, plain)
	}
	if !found {
		return patch, false
	}
	return patch.WithItems(kept...), true
}
