package tree

import (
	"errors"
	"io"
	"slices"
	"strings"

	yaml "go.yaml.in/yaml/v3"

	"github.com/componentconfig/componentconfig/internal/lazy"
)

// parseYAML returns the documents of a source. It reads them with go-yaml v3,
// which keeps positions. Kubernetes parses with v2, so v2 gets the last word where the two can differ.
func parseYAML(source *Source, budget *Budget) ([]*Node, *Fault) {
	text := source.Text
	if fault := refuseCrowded(source, budget); fault != nil {
		return nil, fault
	}
	r := yamlReader{builder: builder{source: source, budget: budget}}
	documents, err := r.documents(text)
	if err != nil {
		if len(documents) == 0 && kubernetesError(text, 1) == nil {
			// v3 reads ahead, and has tripped on a document that Kubernetes never opens.
			documents, _ = r.documents(text[:firstDocumentEnd(text)])
		}
		r.fail(explainYAML(source, budget, err, kubernetesError(text, len(documents)+1)))
	}
	if len(documents) == 0 {
		return nil, r.fault
	}

	// v2 refuses some tabs that v3 takes.
	if strings.IndexByte(text, '\t') >= 0 {
		if err := kubernetesError(text, 1); err != nil {
			return nil, explainYAML(source, budget, err, err)
		}
	}
	if r.fault == nil && r.aliased > aliasesKubernetesIgnores && kubernetesRefusesAliases(text) {
		return nil, tooLarge(r.lastAlias, "aliases make up more of the document than the limit that Kubernetes sets")
	}
	return documents, r.fault
}

var documentMarker = lazy.Regexp(`(?m)^(---|\.\.\.)(\s|$)`)

// firstDocumentEnd returns the offset of the first marker that has content before it.
func firstDocumentEnd(text string) int {
	for _, match := range documentMarker().FindAllStringIndex(text, 2) {
		var first yaml.Node
		err := yaml.Unmarshal([]byte(text[:match[0]]), &first)
		if err == nil && !first.IsZero() {
			return match[0]
		}
	}
	return len(text)
}

// yamlReader builds trees from go-yaml's nodes. After a fault its methods return placeholders.
type yamlReader struct {
	builder
	expanding    []*yaml.Node // the anchors whose aliases are being expanded, the outermost first
	lastAlias    Point        // where the latest outermost alias is
	aliased      int          // how many keys and values came from aliases
	sawNonFinite bool
}

// documents reads up to the first fault. The error is go-yaml's; any other fault is left in r.
func (r *yamlReader) documents(text string) ([]*Node, error) {
	var documents []*Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return documents, nil
		}
		if err != nil {
			return documents, err
		}
		content := document.Content[0]
		r.expect(countValues(content))
		root := r.value(content, 0)
		if r.sawNonFinite {
			r.refuseNonFinite(root)
		}
		if r.fault != nil {
			return documents, nil
		}
		documents = append(documents, root)
	}
}

// countValues counts y and the values under it, with an alias as one.
func countValues(y *yaml.Node) int {
	count := 1
	for i, child := range y.Content {
		isKey := y.Kind == yaml.MappingNode && i%2 == 0
		if !isKey {
			count += countValues(child)
		}
	}
	return count
}

func pointOf(y *yaml.Node) Point { return Point{Line: int32(y.Line), Column: int32(y.Column)} }

func (r *yamlReader) value(y *yaml.Node, depth int) *Node {
	if y.Kind == yaml.AliasNode {
		return r.alias(y, depth)
	}
	n := r.newNode(pointOf(y))
	n.Shared = y.Anchor != "" || r.inAlias()
	r.chargeIfAliased(y)
	if y.Kind == yaml.ScalarNode {
		r.fillScalar(n, y)
	} else {
		r.fillContainer(n, y, depth)
	}
	return n
}

func (r *yamlReader) fillContainer(n *Node, y *yaml.Node, depth int) {
	r.fail(r.budget.checkDepth(n.At, depth))
	if y.Style&yaml.FlowStyle != 0 {
		n.Style = Flow
	}
	first := len(r.pending)
	if y.Kind == yaml.SequenceNode {
		n.Kind = List
		for i := 0; i < len(y.Content) && r.fault == nil; i++ {
			item := r.value(y.Content[i], depth+1)
			r.pending = append(r.pending, item)
		}
	} else {
		n.Kind = Map
		for i := 0; i < len(y.Content) && r.fault == nil; i += 2 {
			r.entry(y.Content[i], y.Content[i+1], depth+1)
		}
	}
	r.adopt(n, first)
}

func (r *yamlReader) entry(key, value *yaml.Node, depth int) {
	if key.Kind == yaml.ScalarNode && key.Value == "<<" && key.Tag == "!!merge" {
		r.mergeKey(value, depth)
		return
	}
	name := r.key(key)
	n := r.value(value, depth)
	n.Key = name
	n.KeyAt = pointOf(key)
	r.pending = append(r.pending, n)
}

// mergeKey adds the entries of "<<" in place, as v2 does: they override the
// keys before them, and of several maps the first wins.
func (r *yamlReader) mergeKey(value *yaml.Node, depth int) {
	maps := []*yaml.Node{value}
	if value.Kind == yaml.SequenceNode {
		maps = value.Content
	}
	for _, y := range slices.Backward(maps) {
		merged := r.value(y, depth)
		if merged.Kind != Map {
			r.fail(syntaxFault(pointOf(y), `"<<" takes a map or a list of maps`, ""))
		}
		if r.fault != nil {
			return
		}
		// The entries that lost within the merged map come along, oldest first, so that they are reported too.
		for _, winner := range merged.Children {
			first := len(r.pending)
			for entry := winner; entry != nil; entry = entry.Overrides {
				r.pending = append(r.pending, entry)
			}
			slices.Reverse(r.pending[first:])
		}
	}
}

// alias returns a copy of the anchor's value, which has the anchor's place in the file.
func (r *yamlReader) alias(y *yaml.Node, depth int) *Node {
	if slices.Contains(r.expanding, y.Alias) {
		r.fail(syntaxFault(pointOf(y), "an anchor's value holds an alias to itself", ""))
		return r.newNode(pointOf(y))
	}
	r.enterAlias(y)
	defer r.leaveAlias()
	return r.value(y.Alias, depth)
}

func (r *yamlReader) inAlias() bool { return len(r.expanding) > 0 }

func (r *yamlReader) enterAlias(y *yaml.Node) {
	if !r.inAlias() {
		r.lastAlias = pointOf(y)
	}
	r.expanding = append(r.expanding, y.Alias)
}

func (r *yamlReader) leaveAlias() { r.expanding = r.expanding[:len(r.expanding)-1] }

func (r *yamlReader) chargeIfAliased(y *yaml.Node) {
	if r.inAlias() {
		r.aliased++
		r.fail(r.budget.spendAlias(r.lastAlias, y.Value))
	}
}

// refuseNonFinite runs on the finished tree, because a value that lost to a
// duplicate key never has to become JSON.
func (r *yamlReader) refuseNonFinite(root *Node) {
	const message = "YAML reads this value as infinity or as not-a-number, which no config can hold"
	for n := range root.All() {
		if n.Kind == Number && isNonFinite(n.Text) {
			r.fail(syntaxFault(n.At, message, quoteIfText))
			return
		}
	}
}
