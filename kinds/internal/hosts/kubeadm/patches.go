package kubeadm

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/jsonpatch"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/kubeadmrun"
)

// findPatch recognises a document of a file in kubeadm's folder of patches. Static Pods and whole configs have
// such names too, so the name must also have a type of patch, or the folder's name must speak of patches.
func findPatch(doc *check.Document) bool {
	file := filepath.ToSlash(doc.Name())
	name, ok := kubeadmrun.ReadPatchName(file)
	if !ok || !name.HasPlus && !strings.Contains(strings.ToLower(path.Base(path.Dir(file))), "patch") {
		return false
	}
	parts := partsOf(doc.Root)
	if !slices.ContainsFunc(parts, func(part check.Value) bool { return fits(part, name.Target) }) {
		return false
	}

	checkPatchFile(doc, name)
	const most = 200 // each is merged with all those before it
	if len(parts) > most {
		doc.NotChecked(parts[most], "the patch has too many operations, so this one and those after it were left out")
		parts = parts[:most]
	}
	if name.Target == kubeadmrun.KubeletTarget {
		// A merge leaves out the nulls, which only remove a value.
		doc.Add(check.Setup{Kind: "kubelet", Layers: []check.Layer{{Value: check.MergeAppending(parts...)}}, Partial: true})
	} else {
		doc.Add(check.Setup{Kind: name.Target, Flags: flagsIn(parts, name.Target)})
	}
	return true
}

// partsOf returns what a patch of any type writes, as parts of its target.
func partsOf(patch check.Value) []check.Value {
	if patch.IsMap() {
		plain, _ := kubeadmrun.WithoutDirectives(patch)
		return []check.Value{plain}
	}
	var parts []check.Value
	for _, item := range patch.Items() {
		if op, ok := jsonpatch.Read(item); ok && op.Sets() {
			parts = append(parts, op.Place(item.Get("value")))
		}
	}
	return parts
}

// fits reports whether a part could be one of a target, and isn't another tool's patch.
func fits(part check.Value, target string) bool {
	kind := part.Get("kind").Text()
	if target != kubeadmrun.KubeletTarget {
		return (kind == "" || kind == "Pod") && part.Get("spec", "containers").Exists()
	}
	isOthers := part.Get("machine").Exists() || part.Get("spec").Exists()
	return (kind == "" || kind == kubeadmrun.KubeletKind) && part.IsMap() && !isOthers
}

// flagsIn returns the words that some parts of a Pod give to a program's container.
func flagsIn(parts []check.Value, program string) []check.Word {
	var words []check.Word
	for _, part := range parts {
		for _, container := range part.Select("spec.containers[]") {
			if name := container.Get("name"); name.Exists() && name.Text() != program {
				continue
			}
			for _, word := range slices.Concat(container.Select("command[]"), container.Select("args[]")) {
				words = append(words, check.Word{Text: word.Text(), At: word.Slice(0, len(word.Text()))})
			}
		}
	}
	// What comes before the first flag is the program, or one that starts it.
	first := slices.IndexFunc(words, func(word check.Word) bool { return strings.HasPrefix(word.Text, "--") })
	if first < 0 {
		return nil
	}
	return words[first:]
}

// checkPatchFile reports a name that kubeadm refuses or passes over, and a patch that isn't of the type that its name says.
func checkPatchFile(doc *check.Document, name kubeadmrun.PatchName) {
	if !name.HasPlus {
		return // it may be meant for another tool
	}
	extension := path.Ext(doc.Name())
	switch {
	case !name.IsRead && slices.Contains([]string{".yml", ".yaml", ".json"}, strings.ToLower(extension)):
		doc.Report(doc.Root, diag.Diagnostic{
			Severity: diag.Warning,
			Code:     diag.IgnoredFile,
			Message:  "kubeadm ignores a patch whose name ends in " + extension,
			Hint:     "end it in .yaml",
		})
	case !name.IsRead:
		// It is a template, and gets another name when it is filled in.
	case name.Type == "":
		doc.Report(doc.Root, diag.Diagnostic{
			Code:    diag.InvalidValue,
			Message: "kubeadm refuses a patch whose name has no known type after the +",
			Hint:    "the types are strategic, merge and json",
		})
	case doc.Root.IsList() != (name.Type == "json"):
		doc.Report(doc.Root, diag.Diagnostic{
			Code:    diag.WrongType,
			Message: "this is no " + name.Type + " patch, as the file's name says",
			Hint:    "a list of operations needs +json in the name, and a map +strategic or +merge",
		})
	}
}
