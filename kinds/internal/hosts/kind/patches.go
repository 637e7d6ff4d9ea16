package kind

import (
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
)

const (
	mergeKey = "kubeadmConfigPatches"
	jsonKey  = "kubeadmConfigPatchesJSON6902"

	fromTemplate = "a patch comes from a template"
	tooMany      = "there are too many patches, so this one and those after it were left out"
)

// patch is a change to one document of the file that kind writes for kubeadm.
type patch struct {
	// kind and apiVersion select the document. A patch with no apiVersion fits any.
	kind, apiVersion string
	// kindAt and versionAt are where they are written, or else the patch.
	kindAt, versionAt check.Value
	// body is a merge patch, or if isJSON is set a list of operations.
	body   check.Value
	isJSON bool
	// doubt says why the patch can't be followed, if it can't.
	doubt string
}

func (p patch) isSameAs(other patch) bool {
	return p.kind == other.kind && strings.TrimSpace(p.body.Holder().Text()) == strings.TrimSpace(other.body.Holder().Text())
}

// patchesOf returns those of a cluster or a node, in the order in which kind applies them.
func patchesOf(owner check.Value) []patch {
	const most = 100 // each is merged with all those before it
	var patches []patch
	for _, text := range itemsOf(owner.Get(mergeKey)) {
		patches = append(patches, mergePatchesIn(text)...)
	}
	for _, item := range itemsOf(owner.Get(jsonKey)) {
		patches = append(patches, jsonPatchesIn(item)...)
	}
	if len(patches) > most {
		patches = append(patches[:most], patch{kindAt: patches[most].kindAt, doubt: tooMany})
	}
	return patches
}

// itemsOf returns the items of a list. A template in the place of the list counts as its one item.
func itemsOf(list check.Value) []check.Value {
	switch {
	case list.IsUnknown():
		return []check.Value{list}
	case list.Exists() && !list.IsList():
		list.Document().Report(list, diag.Diagnostic{Code: diag.WrongType, Message: list.Key() + " must be a list"})
		return nil
	}
	return list.Select("[]")
}

func mergePatchesIn(text check.Value) []patch {
	if text.IsMap() || text.IsList() {
		text.Document().Report(text, diag.Diagnostic{
			Code:    diag.WrongType,
			Message: "each item of " + mergeKey + " must be a string",
			Hint:    `start it with "- |", and write the patch on the lines below`,
		})
		return nil
	}
	var patches []patch
	for _, doc := range text.Parse() {
		root := doc.Root
		p := patch{
			kind:       doc.Kind,
			apiVersion: doc.GroupVersion().String(),
			kindAt:     orElse(root.Get("kind"), root),
			versionAt:  orElse(root.Get("apiVersion"), root),
			body:       root.Without("apiVersion").Without("kind"),
		}
		if p.kindAt.IsUnknown() {
			p.doubt = fromTemplate
		}
		if p.versionAt.IsUnknown() || p.versionAt.Overridden().Exists() {
			p.apiVersion = ""
		}
		// kind's own documents have this name, which it removes after patching.
		if root.Get("metadata", "name").Text() == "config" {
			p.body = p.body.Without("metadata")
		}
		patches = append(patches, p)
	}
	if len(patches) == 0 && text.IsUnknown() {
		return []patch{{kindAt: text, doubt: fromTemplate}}
	}
	return patches
}

func jsonPatchesIn(item check.Value) []patch {
	p := patch{
		kind:      item.Get("kind").Text(),
		kindAt:    orElse(item.Get("kind"), item),
		versionAt: orElse(item.Get("version"), item),
		isJSON:    true,
	}
	if !item.Get("version").IsUnknown() && !item.Get("group").IsUnknown() {
		p.apiVersion = strings.TrimPrefix(item.Get("group").Text()+"/"+item.Get("version").Text(), "/")
	}
	docs := item.Get("patch").Parse()
	if len(docs) > 0 {
		p.body = docs[0].Root
	}
	if p.kindAt.IsUnknown() || !p.body.Exists() && item.Get("patch").IsUnknown() {
		p.doubt = fromTemplate
	} else if !p.body.Exists() {
		return nil
	}
	return []patch{p}
}

func orElse(v, other check.Value) check.Value {
	if v.Exists() {
		return v
	}
	return other
}
