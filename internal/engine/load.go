package engine

import (
	"cmp"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/decode"
	"github.com/componentconfig/componentconfig/internal/header"
	"github.com/componentconfig/componentconfig/internal/merge"
	"github.com/componentconfig/componentconfig/internal/report"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Input is what a config is made from.
type Input struct {
	// Layers are in order, lowest first.
	Layers  []Layer
	Ignored diag.List
	// Folder says that there is a drop-in folder, even an empty one.
	Folder bool
	// Flags may be nil.
	Flags *Flags
	// Fragment says that the layers are seen without their main file, so no rule that spans fields applies.
	Fragment bool
	// Assume is the version of a document with no header, and of a config with no file. It may be nil.
	Assume *catalog.Version
}

// Layer is one parsed file.
type Layer struct {
	Role Role
	File *tree.File
	// Outer is the document that File's are embedded in, if any. It is never shown.
	Outer *tree.Node
}

// Load builds and validates a config. The result is nil if the files are too
// broken to give one; if the list has errors, a result is only a best effort.
func (c *Component) Load(in Input) (*Result, diag.List) {
	l := load{Component: c, Input: &in, r: new(report.Report), noted: map[diag.Position]bool{}, roles: make(map[*tree.Source]Role, len(in.Layers))}
	var docs []document
	complete := true
	for _, layer := range in.Layers {
		l.roles[layer.File.Source] = layer.Role
		found, ok := l.documents(layer)
		docs, complete = append(docs, found...), complete && ok
	}
	for _, d := range in.Ignored {
		l.r.Order(d.Position.File)
		l.r.Add(d)
	}
	res := l.run(docs, in.Assume, complete)
	return res, l.r.List()
}

// load is the loading of one document and its layers, or of one part.
type load struct {
	*Component
	*Input
	r *report.Report

	// These are set for a part.
	prefix tree.Path
	part   *Part
	outer  *Result

	// versions says which version each file's document was written in.
	versions map[*tree.Source]*catalog.Version
	roles    map[*tree.Source]Role
	// noted holds the values whose odd characters a diagnostic has named.
	noted map[diag.Position]bool
}

// document is a layer's share in a load.
type document struct {
	role   Role
	root   *tree.Node
	assume *catalog.Version
	// part is set if the document is that part alone.
	part *Part
	nest *Nest

	decoder *decode.Decoder
	obj     runtime.Object
}

// documents returns those of a file that are read: the first, and any that are the component's parts.
func (l *load) documents(layer Layer) (docs []document, ok bool) {
	file := layer.File
	l.r.Order(file.Source.Name)
	if layer.Outer != nil {
		l.r.Open(layer.Outer, nil)
	}
	first, several := decode.First(file), len(l.Members()) > 0
	switch {
	case first == nil || several && file.Fault != nil:
		l.r.Syntax(file, diag.Error, l.Plans())
		return nil, false
	case !slices.ContainsFunc(file.Documents, func(n *tree.Node) bool { return n.Kind != tree.Null }):
		// Even where a version is assumed: an empty file is more often a failed write than a choice.
		l.Kind().Served().Explain(header.Read(first), l.r)
		return nil, false
	case !several:
		decode.IgnoreRest(file, l.r)
		return []document{{role: layer.Role, root: first, assume: l.Assume}}, true
	}
	own := false
	for _, root := range file.Documents {
		doc := document{role: layer.Role, root: root, assume: l.Assume}
		switch doc.nest, doc.part = l.PartFor(header.Read(root)); {
		case root.Kind == tree.Null:
		case doc.part != nil:
			docs = append(docs, doc)
		case own:
			l.ignoreOther(root)
		default:
			docs, own = append(docs, doc), true
		}
	}
	return docs, true
}

// run returns nil if there is nothing to build a config from.
func (l *load) run(docs []document, assume *catalog.Version, complete bool) *Result {
	var version *catalog.Version
	l.versions = make(map[*tree.Source]*catalog.Version, len(docs))
	for i := range docs {
		if doc := &docs[i]; doc.part == nil {
			if complete = l.check(doc) && complete; complete {
				version = cmp.Or(version, doc.decoder.Version)
			}
		}
	}
	if !complete {
		return nil
	}
	if l.overPinned(docs, assume) {
		version = assume
	}
	res := &Result{Component: l.Component, versions: l.versions, Version: cmp.Or(version, assume, l.Kind().Versions[0]), outer: l.outer, prefix: l.prefix}
	if len(docs) > 0 {
		res.root = docs[0].root
	}
	obj, err := l.combine(res, docs)
	if err == nil {
		err = l.build(res, obj, docs)
	}
	if err != nil {
		l.fail(res, err)
		return nil
	}
	if len(docs) == 0 || docs[0].role != Main {
		l.applyWithoutFile(res)
	}
	l.inherit(res)
	l.applyFlags(res)
	if !l.loadParts(res) {
		return nil
	}
	l.validate(res)
	l.audit(docs)
	return res
}

// check decodes one document under its own version's policy.
func (l *load) check(doc *document) bool {
	version := l.Kind().Identify(header.Read(doc.root), doc.assume, l.r)
	if version == nil {
		return false
	}
	l.versions[doc.root.Source] = version
	doc.decoder = &decode.Decoder{
		Version: version, Report: l.r, Prefix: l.prefix,
		Patch: doc.role != Main, Loose: doc.role != Main && l.Merge != nil,
		FlagField: func(name string) (tree.Path, bool) { return l.flagField(name, version) },
	}
	doc.obj = doc.decoder.Object(doc.root)
	return true
}

// combine merges the documents into res.Written, and returns that decoded and defaulted.
func (l *load) combine(res *Result, docs []document) (runtime.Object, error) {
	keys, layers := merge.Keys{}, make([]merge.Layer, 0, len(docs))
	for _, doc := range docs {
		root, err := l.inVersion(doc, res.Version)
		if err != nil {
			return nil, err
		}
		keys.Add(root, res.Version, l.prefix, l.r)
		layers = append(layers, merge.Layer{Node: root, Patch: doc.role != Main})
	}
	res.Layers, res.Keys = layers, keys
	if len(layers) == 0 {
		res.Written = &tree.Node{Kind: tree.Map}
	} else {
		res.Written = merge.Layers(layers, res.Version.Plan, keys)
	}
	alone := len(docs) == 1 && res.Written == docs[0].root
	var obj runtime.Object
	switch {
	case l.Merge != nil && len(docs) > 0 && (!alone || l.Folder) && !l.r.Incomplete():
		return l.mergeOwnWay(res, docs)
	case alone:
		obj = docs[0].obj
	default:
		obj = decode.Checked(res.Written, res.Version)
	}
	res.Version.Default(obj)
	return obj, nil
}

// inVersion returns a document as a layer in the main file's version.
func (l *load) inVersion(doc document, version *catalog.Version) (*tree.Node, error) {
	if doc.part != nil {
		path, _ := l.Config.PathIn(version, doc.nest.fields)
		return (*tree.Node)(nil).Put(path.Child(tree.Key(doc.part.Name)), doc.root), nil
	}
	from, root := doc.decoder.Version, doc.root
	if from != version {
		var moves []merge.Move
		var err error
		if root, moves, err = merge.Translate(root, from, version); err != nil {
			return nil, err
		}
		for _, move := range moves {
			l.refuseMove(move, from, version)
		}
	}
	return l.renameAliases(root, version), nil
}

func (l *load) refuseMove(move merge.Move, from, to *catalog.Version) {
	problem := " has no place in "
	if move.Changes {
		problem = " has another form in "
	} else if move.To != nil {
		return
	}
	if path := l.prefix.Child(move.From...).String(); !l.r.Refused(move.Node) {
		l.r.AtKey(move.Node, diag.Diagnostic{
			Code: diag.NeedsMigration, Path: path, Message: path + problem + to.GVK.Version + ", the version of the file that this one is laid over",
			Hint: "migrate one of the two files, so that both are " + from.GVK.Version + " or both " + to.GVK.Version + `; see "config-lint migrate"`,
		})
	}
}

func (l *load) mergeOwnWay(res *Result, docs []document) (runtime.Object, error) {
	var main runtime.Object
	var patches [][]byte
	for i, doc := range docs {
		if doc.role == Main {
			main = doc.obj
			res.Version.Default(main)
		} else {
			patches = append(patches, tree.AppendWire(nil, res.Layers[i].Node))
		}
	}
	merged, err := l.Merge(main, patches)
	// A key in the wrong letter case is the origin of a value if it turns out to have won.
	for _, doc := range docs {
		for _, fold := range doc.decoder.Folded {
			if err == nil && sameAt(res.Version, fold.Path, merged, doc.obj) {
				res.Written = res.Written.Put(fold.Path, fold.Node)
			}
		}
	}
	return merged, err
}

// build converts the merged object into res.Config.
func (l *load) build(res *Result, obj runtime.Object, docs []document) (err error) {
	if sections := l.flagSections(res, obj); sections != nil {
		obj = decode.Checked(sections, res.Version)
		res.Version.Default(obj)
	}
	l.reportReplaced(res, l.writtenZeros(res), reflect.ValueOf(obj))
	for _, doc := range docs {
		if doc.part == nil && doc.decoder.Version == res.Version {
			doc.decoder.NoteDefaults(res.Written, reflect.ValueOf(obj))
		}
	}
	obj.GetObjectKind().SetGroupVersionKind(res.Version.GVK)
	res.Config, err = res.Version.Convert(obj, l.Config)
	return err
}

// fail reports an error of one of the component's own functions.
func (l *load) fail(res *Result, err error) {
	if !l.r.Incomplete() {
		l.report(res.locate(res.Version, nil), diag.Diagnostic{Code: diag.InvalidValue, Message: l.r.Scrub(err.Error())}, false)
	}
}
