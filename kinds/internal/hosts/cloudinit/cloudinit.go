// Package cloudinit finds components' settings in a machine's user data: a cloud-config, or a MIME message that holds one.
package cloudinit

import (
	"path"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/hint"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/decoding"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/disk"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/mime"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/program"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/script"
	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
)

// Finder returns the finder of user data.
func Finder() check.Finder {
	return check.Finder{
		Name:     "cloud-init",
		Find:     find,
		FindText: func(doc *check.Document) bool { return findMessage(doc) || findWrapped(doc) || findMarked(doc) },
		MayFind:  mayFind,
		Signs:    []string{"#cloud-config", "multipart/mixed"},
		Opens:    opens,
	}
}

func opens(file string) bool {
	name := path.Base(file)
	mayBeUserData := strings.Contains(name, "user") || strings.HasPrefix(name, "cloud")
	return path.Ext(name) == ".mime" || mayBeUserData && userDataName().MatchString(name)
}

var userDataName = lazy.Regexp(`^(user[-_]?data|cloud[-_]?(init|config))(\.(sh|txt|cfg|b64))?$|user[-_]?data.*\.sh$`)

func mayFind(g check.Glance) bool {
	return g.Has("#cloud-config", "multipart/", "write_files:", "runcmd:") || decoding.IsWrapped(g.Text())
}

func findMessage(doc *check.Document) bool {
	if !mime.Is(doc.Root.Text()) {
		return false
	}
	parts, err := mime.Parts(doc.Root)
	if err != nil {
		doc.NotChecked(doc.Root, err.Error())
	}
	for _, part := range parts {
		switch part.Type {
		case "text/x-shellscript", "text/cloud-boothook":
			script.Add(doc, part.Body)
		default:
			doc.SearchText(part.Body, check.Embedded{Name: part.Name})
		}
	}
	return true
}

// startsAsUserData matches the start of any form of it.
var startsAsUserData = lazy.Regexp(`^\s*(#cloud-|## template:|#!|\{\s*"ignition"|---|apiVersion:|` +
	`(?i:mime-version|content-type):)`)

// findWrapped takes user data that is all in base64 or gzip.
func findWrapped(doc *check.Document) bool {
	inner, err := decoding.Unwrap(doc.Root)
	if err != nil {
		decoding.NotChecked(doc.Root, err)
	}
	if inner == doc.Root || !startsAsUserData().MatchString(inner.Text()) {
		return false
	}
	doc.SearchText(inner, check.Embedded{Name: doc.Name()})
	return true
}

var mark = lazy.Regexp(`^\s*(## template: ?jinja\s+)?#cloud-config\s`)

// findMarked takes a text that says it is a cloud-config and concerns Kubernetes, so that it is reported if it doesn't parse.
func findMarked(doc *check.Document) bool {
	text := doc.Root.Text()
	if !mark().MatchString(text) || !program.IsMentioned(text) {
		return false
	}
	for _, inner := range doc.Root.Parse() {
		add(inner)
	}
	return true
}

// find takes a cloud-config by its files too, since a template or a MIME part may lack the first line.
func find(doc *check.Document) bool {
	if doc.Kind != "" || len(doc.Root.Select("write_files[].path")) == 0 && len(doc.Root.Select("runcmd[]")) == 0 {
		return false
	}
	add(doc)
	return true
}

func add(doc *check.Document) {
	var files disk.Disk
	for _, entry := range doc.Root.Items() {
		switch entry.Key() {
		case "write_files", "write-files": // the second is CoreOS'
			addFiles(&files, entry)
		case "coreos":
			for _, unit := range entry.Select("units[]") {
				files.WriteUnit(unit, append(unit.Select("drop-ins[]"), unit.Select("drop_ins[]")...), "content")
			}
		case "runcmd", "bootcmd":
			for _, command := range entry.Items() {
				script.Add(doc, command)
			}
		case "write_file", "writefiles", "writeFiles":
			reportIgnored(entry, "write_files")
		default:
			doc.SearchWithin(entry)
		}
	}
	files.Search(doc, nil)
}

func addFiles(files *disk.Disk, list check.Value) {
	for _, file := range list.Items() {
		name := file.Get("path").Text()
		if !file.Get("content").Exists() && strings.Contains(name, "kube") {
			reportIgnored(file.Get("contents"), "content")
		}
		if file.Get("append").Text() == "true" {
			files.Append(name, decoding.File(file))
		} else {
			files.Write(name, decoding.File(file))
		}
	}
}

// reportIgnored warns of a key, if it exists, that is a slip for one that leads to a file's text.
func reportIgnored(entry check.Value, meant string) {
	if !entry.Exists() {
		return
	}
	entry.Document().Report(entry, diag.Diagnostic{
		Severity:   diag.Warning,
		Code:       diag.UnknownField,
		Message:    `cloud-init has no key "` + entry.Key() + `", so it doesn't write what is under it`,
		Hint:       hint.DidYouMean(meant),
		Suggestion: meant,
	})
}
