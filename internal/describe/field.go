package describe

import (
	"cmp"
	"slices"

	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/decode"
	"github.com/componentconfig/componentconfig/internal/doccomment"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/suggest"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Field describes a place in a document: a section's field, a list's item, a map's entry, or the whole.
// An item and an entry have the description of their field, unless they have one of their own.
type Field struct {
	Entry
	// Path is within its own document, which for a part's field is the part. It is empty for the whole.
	Path tree.Path
	// Plan is that of its value.
	Plan *plan.Type
	// Declared is the last field on the path, with its marks. It is nil for the whole.
	Declared *plan.Field
	// Value is the default, with secrets masked, or nil.
	Value *tree.Node

	// Inherits is the field of the outer document whose value it takes unless it is set, if it is a part's and has one.
	Inherits string

	document *document
	// inherited gives Inherits for the fields of its part, by their paths.
	inherited map[string]string
	// place is Path with an index or a key for every list and map, so that a value can be put there.
	place tree.Path
	// unnamed is where the comments of its fields are, if its struct has no name.
	unnamed commentKey
	// allowedHolds and rangeHolds say that by the author's word the component refuses other values.
	allowedHolds, rangeHolds bool
}

// Version returns that of the field's own document.
func (f *Field) Version() *catalog.Version { return f.document.version }

// Component returns that of the field's own document.
func (f *Field) Component() *component.Component { return f.document.component }

// IsHeader reports whether the field is a document's apiVersion or kind.
func (f *Field) IsHeader() bool {
	return len(f.Path) == 1 && (f.Name == "apiVersion" || f.Name == "kind")
}

// IsGates reports whether the field is the map that sets the feature gates.
func (f *Field) IsGates() bool {
	path, isPlaced := f.Component().Gates.PathIn(f.Version())
	return isPlaced && slices.Equal(path, f.Path)
}

// IsRecursive reports whether the field holds a type that is also around it, so that a walk has to end here.
func (f *Field) IsRecursive() bool {
	innermost := f.Plan.Item()
	if innermost.Elem != nil {
		return true
	}
	fields := f.Path.Fields()
	for depth := range fields {
		if around, _ := f.Version().Plan.At(fields[:depth]); around.Item().Go == innermost.Go {
			return true
		}
	}
	return false
}

// Keys lists what can be written directly under the field: a section's fields, the feature gates,
// a container's parts, or those keys of another map that have a description or a default. A list has none: see [Field.Item].
func (f *Field) Keys() []*Field {
	var keys []*Field
	switch {
	case f.Plan.Kind == plan.Struct:
		defaults := f.defaultsWithin()
		for _, declared := range f.Plan.Fields {
			keys = append(keys, f.field(declared, defaults))
		}
	case f.Plan.Kind == plan.Map && f.Nest() != nil:
		return f.Parts()
	case f.Plan.Kind == plan.Map:
		for _, key := range f.knownKeys() {
			keys = append(keys, f.entry(key))
		}
	}
	return keys
}

// Child returns what a section or a map has under a key, or nil. In a container it returns a part.
func (f *Field) Child(key string) *Field {
	switch {
	case f.Nest() != nil:
		return f.Part(key, "")
	case f.Plan.Kind == plan.Map:
		return f.entry(key)
	case f.Plan.Field(key) != nil:
		return f.field(f.Plan.Field(key), f.defaultsWithin())
	}
	return nil
}

// Item returns any item of a list, or any value of a map. It is nil for other fields.
func (f *Field) Item() *Field {
	if f.Plan.Elem == nil {
		return nil
	}
	item := *f
	item.Plan = f.Plan.Elem
	item.Type = typeName(item.Plan)
	item.Value = nil
	item.Default = ""
	item.place = f.place.Child(tree.Index(0))
	if f.Plan.Kind == plan.Map {
		item.place = f.place.Child(tree.Key("name"))
	}
	return &item
}

// Innermost returns what is inside any lists and maps, as plan.Type.Item does.
func (f *Field) Innermost() *Field {
	for innermost := f.Plan.Item(); f.Plan != innermost; {
		f = f.Item()
	}
	return f
}

// field describes one of a section's fields, given the section's defaults.
func (f *Field) field(declared *plan.Field, defaults *tree.Node) *Field {
	d := f.document
	comment, unnamed := d.commentOfField(f, declared)
	child := &Field{
		Path:     f.Path.Child(tree.Field(declared.Name)),
		Plan:     declared.Type,
		Declared: declared,
		document: d,
		place:    f.place.Child(tree.Field(declared.Name)),
		unnamed:  unnamed,

		inherited: f.inherited,
	}
	fields := child.Path.Fields()
	child.Inherits = f.inherited[fields.String()]
	spellings := d.spellings(fields)
	child.Entry = Entry{
		Name:        declared.Name,
		Description: cmp.Or(listed(d.docs.Descriptions, spellings), comment.Text),
		Type:        typeName(declared.Type),
		Deprecated:  cmp.Or(declared.Deprecated, comment.Deprecated),
		Flags:       d.flags()[fields.String()],
		releases:    func() string { return d.releasesOf(fields) },
	}
	if gate := cmp.Or(declared.Gate, listed(d.docs.Gates, spellings)); gate != "" {
		child.Needs = []string{gate}
	}
	child.setLimits(spellings, comment)
	child.setDefault(defaults)
	child.addNotes()
	if declared.Nested {
		child.Type = "a document of its own kind"
		if declared.Type.Kind == plan.Map {
			child.Type = "a map, each value " + child.Type
		}
	}
	if child.IsHeader() {
		child.describeHeader()
	}
	return child
}

// setLimits takes the allowed values and the range from the best source that has them.
func (f *Field) setLimits(spellings []string, comment doccomment.Comment) {
	docs := f.document.docs
	shown := listed(docs.Values, spellings)
	switch {
	case f.Declared.Allowed != nil:
		f.Allowed = f.Declared.Allowed
		f.allowedHolds = !f.Declared.Conditional
	case shown != nil:
		f.Allowed = shown
	default:
		f.Allowed = comment.Enum
		f.allowedHolds = docs.MarkersHold
	}
	isVouchedFor := slices.ContainsFunc(spellings, func(path string) bool { return slices.Contains(docs.ValuesHold, path) })
	f.allowedHolds = f.allowedHolds || isVouchedFor

	f.Range = listed(docs.Ranges, spellings)
	f.rangeHolds = !f.Range.Conditional
	if f.Range.IsZero() {
		f.Range = comment.Range
		f.rangeHolds = docs.MarkersHold
	}
}

// setDefault takes the field's default from those of its section, which are nil if they aren't known.
func (f *Field) setDefault(defaults *tree.Node) {
	value := defaults.Get(f.Name)
	// A zero is left out of the section.
	if value == nil && defaults != nil && !f.Declared.Pointer && !f.Declared.Quoted {
		value = zeroOf(f.Plan)
	}
	// In an item, a number that has no default is mostly one that has to be written.
	isInItem := len(f.place) > len(f.place.Fields())
	if isInItem && value != nil && value.Kind == tree.Number && value.Text == "0" {
		return
	}
	if value == nil || value.Kind == tree.Null {
		return
	}
	f.Value = redact.Tree(value)
	// The fields of a section each have their own.
	isEmptyText := value.Kind == tree.String && value.Text == ""
	if f.Plan.Item().Kind != plan.Struct && !f.Declared.Nested && !isEmptyText {
		f.Default = tree.Inline(f.Value)
	}
}

// zeroOf returns nil for the types whose zero is no value to speak of, such as empty text.
func zeroOf(t *plan.Type) *tree.Node {
	switch t.Kind {
	case plan.Bool:
		return boolean(false)
	case plan.Int, plan.Uint, plan.Float:
		return number("0")
	default:
		return nil
	}
}

func (f *Field) addNotes() {
	marks := f.Declared.Marks
	f.note(marks.Secret, "a secret")
	f.note(marks.RelativePath, "a relative path starts from the file's folder")
	f.note(marks.Instance, "belongs to one instance")
	f.note(marks.Keys != nil, "layers merge its items by "+suggest.Join(marks.Keys, "and"))
	f.note(f.Inherits != "", "unless it is set, it has the value of "+f.Inherits)
	if c := f.Component(); c.Live != nil {
		own, isPlaced := f.Version().PathIn(c.Config, f.Path)
		f.note(isPlaced && c.IsLive(own), "a change needs no restart")
	}
}

// describeHeader puts our own words on apiVersion and kind, since those of metav1.TypeMeta are about a server's resources.
func (f *Field) describeHeader() {
	f.Entry = Entry{Name: f.Name, Type: f.Type}
	f.Value = f.Version().Header().Get(f.Name)
	f.Allowed = []string{f.Value.Text}
	f.allowedHolds = false
	f.Description = "The group and the version of the form that this document has."
	if f.Name == "kind" {
		f.Description = "The kind of config that this document is."
	}
}

// entry describes what a map has under a key.
func (f *Field) entry(key string) *Field {
	d := f.document
	entry := f.Item()
	entry.Name = key
	entry.Path = f.Path.Child(tree.Key(key))
	entry.releases = func() string { return d.releasesOf(entry.Path) }
	if f.IsGates() {
		if gate, isGate := d.kind.Gate(key); isGate {
			entry.Entry = gate
			entry.Flags = f.Flags
			entry.Value = &tree.Node{Kind: tree.Bool, Text: gate.Default}
		}
	}
	spellings := each(d.spellings(f.Path.Fields()), func(spelling string) string { return spelling + "[" + key + "]" })
	entry.Description = cmp.Or(listed(d.docs.Descriptions, spellings), entry.Description)
	if value := f.Value.Get(key); value != nil && entry.Plan.Kind != plan.Struct {
		entry.Value = value
		entry.Default = tree.Inline(value)
	}
	return entry
}

func (f *Field) knownKeys() []string {
	var keys []string
	if f.IsGates() {
		for _, gate := range f.Component().Gates.List() {
			keys = append(keys, gate.Name)
		}
		return keys
	}
	keys = f.document.describedKeys(f.Path)
	if f.Value != nil {
		for _, entry := range f.Value.Children {
			keys = append(keys, entry.Key)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func typeName(t *plan.Type) string {
	const deepest = 3 // a list may hold itself
	words := ""
	for range deepest {
		switch t.Kind {
		case plan.List:
			words += "a list, each item "
		case plan.Map:
			words += "a map, each value "
		case plan.Struct:
			return words + "a section"
		case plan.Duration:
			return words + "a duration"
		default:
			return words + cmp.Or(decode.Wanted(t), "a value of its own form")
		}
		t = t.Elem
	}
	return words + "nested further"
}
