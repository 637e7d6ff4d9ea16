package hosts

import (
	"path"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
)

// patchesAndTemplates is no host's finder. It has a folder's scan open the files that may be of any host.
func patchesAndTemplates() check.Finder {
	extensions := []string{".patch", ".j2", ".jinja", ".jinja2", ".tpl", ".tmpl", ".tftpl", ".gotmpl", ".template"}
	return check.Finder{
		Name:     "patches and templates",
		Opens:    func(file string) bool { return slices.Contains(extensions, path.Ext(file)) },
		FindText: skipDiff,
		MayFind:  func(check.Glance) bool { return false },
	}
}

var hunkHeader = lazy.Regexp(`(?m)^@@ -\d+(,\d+)? \+\d+`)

// skipDiff passes over a patch as git writes it. Its lines may be those of a config, and don't parse as one.
func skipDiff(doc *check.Document) bool {
	isDiff := strings.EqualFold(path.Ext(doc.Name()), ".patch") && hunkHeader().MatchString(doc.Root.Text())
	if isDiff {
		doc.Skip()
	}
	return isDiff
}
