package tree

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	yaml "go.yaml.in/yaml/v3"
	k8syaml "sigs.k8s.io/yaml"

	"github.com/componentconfig/componentconfig/diag"
)

// parseYAML reads every document with go-yaml v3, which keeps positions.
// Kubernetes parses with v2, so v2 gets the last word where the two can differ.
func (f *File) parseYAML(text []byte, limits Limits) {
	r := yamlReader{builder: builder{source: f.Source, limits: limits}}
	var err error
	if f.Documents, err = r.documents(text); err != nil {
		if len(f.Documents) == 0 && kubernetesError(text, 1) == nil {
			// v3 reads ahead, and has tripped on a document that Kubernetes never opens.
			f.Documents, _ = r.documents(text[:firstDocumentEnd(text)])
		}
		r.fail(explainYAML(f.Source, err, kubernetesError(text, len(f.Documents)+1)))
	}
	// The parser has a bound on nesting too, far past any limit of ours.
	if f.Fault = r.fault; f.Fault != nil && f.Fault.Message == parserTooDeep {
		f.Fault = tooDeep(f.Fault.At, limits)
	}
	if len(f.Documents) == 0 {
		return
	}
	// v2 refuses some tabs that v3 takes, and has its own bound on aliases.
	if bytes.IndexByte(text, '\t') >= 0 {
		if err := kubernetesError(text, 1); err != nil {
			f.Documents, f.Fault = nil, explainYAML(f.Source, err, err)
		}
	}
	if r.aliased > 100 && f.Fault == nil {
		if _, err := k8syaml.YAMLToJSON(text); err != nil && strings.Contains(err.Error(), "excessive aliasing") {
			f.Documents, f.Fault = nil, tooLarge(r.lastAlias, "aliases make up more of the document than the limit that Kubernetes sets")
		}
	}
}

var documentMarker = regexp.MustCompile(`(?m)^(---|\.\.\.)(\s|$)`)

// firstDocumentEnd returns the offset of the first marker that has content before it.
func firstDocumentEnd(text []byte) int {
	for _, match := range documentMarker.FindAllIndex(text, 2) {
		var first yaml.Node
		if yaml.Unmarshal(text[:match[0]], &first) == nil && !first.IsZero() {
			return match[0]
		}
	}
	return len(text)
}

type yamlReader struct {
	builder
	expanding  []*yaml.Node // the anchors whose aliases are being expanded
	aliased    int          // nodes that came from aliases
	aliasBytes int
	lastAlias  Point
	nonFinite  bool
}

func (r *yamlReader) documents(text []byte) ([]*Node, error) {
	var docs []*Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for {
		var doc yaml.Node
		if err := decoder.Decode(&doc); errors.Is(err, io.EOF) {
			return docs, nil
		} else if err != nil {
			return docs, err
		}
		r.slab = countValues(doc.Content[0])
		r.pending = slices.Grow(r.pending, r.slab)
		root := r.value(doc.Content[0], 0)
		if r.nonFinite {
			r.refuseNonFinite(root)
		}
		if r.fault != nil {
			return docs, nil
		}
		docs = append(docs, root)
	}
}

func countValues(y *yaml.Node) int {
	count, first, stride := 1, 0, 1
	if y.Kind == yaml.MappingNode {
		first, stride = 1, 2
	}
	for i := first; i < len(y.Content); i += stride {
		count += countValues(y.Content[i])
	}
	return count
}

func pointOf(y *yaml.Node) Point { return Point{int32(y.Line), int32(y.Column)} }

func (r *yamlReader) syntax(at Point, message, hint string) {
	r.fail(&Fault{Code: diag.Syntax, At: at, Message: message, Hint: hint})
}

func (r *yamlReader) value(y *yaml.Node, depth int) *Node {
	if y.Kind == yaml.AliasNode {
		return r.alias(y, depth)
	}
	n := r.node(pointOf(y))
	n.Shared = y.Anchor != "" || len(r.expanding) > 0
	r.charge(y)
	if y.Kind == yaml.ScalarNode {
		r.scalar(y, n)
		return n
	}
	if depth >= r.limits.Depth {
		r.fail(tooDeep(n.At, r.limits))
	}
	if y.Style&yaml.FlowStyle != 0 {
		n.Style = Flow
	}
	mark := len(r.pending)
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
	r.close(n, mark)
	return n
}

func (r *yamlReader) entry(key, value *yaml.Node, depth int) {
	if key.Kind == yaml.ScalarNode && key.Value == "<<" && key.Tag == "!!merge" {
		r.mergeKey(value, depth)
		return
	}
	name := r.key(key)
	n := r.value(value, depth)
	n.Key, n.KeyAt = name, pointOf(key)
	r.pending = append(r.pending, n)
}

// mergeKey adds the entries of "<<" in place, as v2 does: they override the
// keys before them, and of several maps the first wins.
func (r *yamlReader) mergeKey(value *yaml.Node, depth int) {
	maps := []*yaml.Node{value}
	if value.Kind == yaml.SequenceNode {
		maps = value.Content
	}
	for _, m := range slices.Backward(maps) {
		merged := r.value(m, depth)
		if merged.Kind != Map {
			r.syntax(pointOf(m), `"<<" takes a map or a list of maps`, "")
			return
		}
		for _, entry := range merged.Children {
			start := len(r.pending)
			for e := entry; e != nil; e = e.Overrides {
				r.pending = append(r.pending, e)
			}
			slices.Reverse(r.pending[start:])
		}
	}
}

func (r *yamlReader) alias(y *yaml.Node, depth int) *Node {
	if len(r.expanding) == 0 {
		r.lastAlias = pointOf(y)
	}
	if slices.Contains(r.expanding, y.Alias) {
		r.syntax(pointOf(y), "an anchor's value holds an alias to itself", "")
		return r.node(pointOf(y))
	}
	r.expanding = append(r.expanding, y.Alias)
	n := r.value(y.Alias, depth)
	r.expanding = r.expanding[:len(r.expanding)-1]
	return n
}

// charge counts a node against the limit on aliases if one is being expanded.
func (r *yamlReader) charge(y *yaml.Node) {
	const nodeCost = 64
	if len(r.expanding) == 0 {
		return
	}
	r.aliased++
	if r.aliasBytes += nodeCost + len(y.Value); r.aliasBytes > r.limits.AliasBytes {
		r.fail(tooLarge(r.lastAlias, "aliases expand to more than the limit of "+byteSize(r.limits.AliasBytes)))
	}
}

// refuseNonFinite runs on the finished tree, because a value that lost to a
// duplicate key never has to become JSON.
func (r *yamlReader) refuseNonFinite(root *Node) {
	for n := range root.All() {
		if n.Kind == Number && isNonFinite(n.Text) {
			r.syntax(n.At, "YAML reads this value as infinity or as not-a-number, which no config can hold", "put it in quotes if it is text")
		}
	}
}
