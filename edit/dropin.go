package edit

import (
	"bytes"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/decode"
	"github.com/componentconfig/componentconfig/internal/files"
	"github.com/componentconfig/componentconfig/internal/header"
	"github.com/componentconfig/componentconfig/internal/lazy"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/source"
	"github.com/componentconfig/componentconfig/internal/tree"
)

const (
	extension = ".conf"
	// markPrefix and the manager's name make the first line of its drop-in. Stored files depend on it.
	markPrefix = "# field-manager: "
	markNote   = "# Written by \"config-lint apply\". The next apply replaces any edit.\n"

	managerNameRule = "use up to 128 letters, digits, dots, dashes and underscores, starting with a letter or a digit"
	byteOrderMark   = "\uFEFF"
)

var managerName = lazy.Regexp(`^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$`)

// isMarked reports whether apply wrote a file under the name that it has.
func isMarked(name string, data []byte) bool {
	firstLine := tree.Parse(name, data, tree.Limits{}).Source.Line(1)
	manager, ok := strings.CutPrefix(strings.TrimSpace(firstLine), markPrefix)
	return ok && manager+extension == path.Base(name)
}

// ownerOf returns a drop-in's manager, or else its name within the folder.
func ownerOf(dir string, dropIn source.Text) string {
	name, err := filepath.Rel(dir, dropIn.Name)
	if err != nil {
		name = dropIn.Name
	}
	if isMarked(dropIn.Name, dropIn.Data) {
		return strings.TrimSuffix(name, extension)
	}
	return name
}

// dropIn writes the applied file anew, so that it has no anchors to get in the way of a later
// trim, and no relative paths to change their meaning. It makes those absolute in input too.
func (a *applier) dropIn(input *tree.File) files.Change {
	var documents []string
	private := false
	for _, root := range input.Documents {
		if root.Kind == tree.Null {
			continue
		}
		c := a.component
		if _, part := c.PartFor(header.Read(root)); part != nil {
			c = part.Component
		}
		makePathsAbsolute(c, root)
		private = private || needsPrivateMode(c, root)
		documents = append(documents, string(tree.YAML(root, nil)))
	}
	text := markPrefix + a.opts.Manager + "\n" + markNote + strings.Join(documents, "---\n")

	old := a.folder.dropIn(a.ownFile)
	if bytes.Contains(old, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if bytes.HasPrefix(old, []byte(byteOrderMark)) {
		text = byteOrderMark + text
	}
	return files.Change{Name: a.ownFile, Data: []byte(text), Private: private}
}

// makePathsAbsolute resolves the relative paths of a document and its parts, in place.
func makePathsAbsolute(c *component.Component, root *tree.Node) {
	for _, r := range readings(c, root) {
		r.version.Plan.Visit(r.root, func(path tree.Path, n *tree.Node, _ *plan.Field) bool {
			_, field := r.version.Plan.At(path)
			if field.RelativePath && n.Kind == tree.String {
				n.Text = decode.ResolvePath(n)
			}
			return true
		})
	}
}

// needsPrivateMode reports whether a document may hold a secret, so that its file gets mode 0600.
func needsPrivateMode(c *component.Component, root *tree.Node) bool {
	return slices.ContainsFunc(readings(c, root), func(r reading) bool {
		// An unknown key may be a secret's, misspelt.
		return redact.Holds(r.root, r.version.Plan) || r.version.HoldsSecret && r.hasUnknownKey()
	})
}

// reading is a document, or a part within one, taken as one version.
type reading struct {
	root    *tree.Node
	version *catalog.Version
}

// readings returns those of a document and of its parts. A part with no header is taken as each of its versions.
func readings(c *component.Component, root *tree.Node) []reading {
	versions := c.Kind().Versions
	if named := c.Kind().Version(header.Read(root).Version); named != nil {
		versions = []*catalog.Version{named}
	}
	var all []reading
	for _, version := range versions {
		all = append(all, reading{root: root, version: version})
		for _, nest := range c.Nests {
			path, _ := c.Config.PathIn(version, nest.Fields())
			for _, n := range root.Find(path).Items() {
				if part := nest.Named(n.Key); part != nil && nest.IsMap() {
					all = append(all, readings(part.Component, n)...)
				}
			}
		}
	}
	return all
}

func (r reading) hasUnknownKey() bool {
	known := map[*tree.Node]bool{r.root: true}
	r.version.Plan.Visit(r.root, func(_ tree.Path, n *tree.Node, _ *plan.Field) bool {
		known[n] = true
		return true
	})
	for n := range r.root.All() {
		if !known[n] && n.Key != decode.Directive {
			return true
		}
	}
	return false
}
