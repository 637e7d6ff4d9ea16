// Package cases makes the config files and the command lines on which each release's verdict is recorded.
// They are aimed at what differs between releases, and many are valid.
package cases

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"text/template"

	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/pipeline"
	"github.com/componentconfig/componentconfig/internal/source"
	"github.com/componentconfig/componentconfig/internal/tree"
	"github.com/componentconfig/componentconfig/internal/verdict"
	"github.com/componentconfig/componentconfig/kinds/kubelet"
	"github.com/componentconfig/componentconfig/kinds/proxy"
	"github.com/componentconfig/componentconfig/kinds/scheduler"
	"github.com/componentconfig/componentconfig/loader"
	"github.com/componentconfig/componentconfig/parity/internal/mutate"
)

// shares says how many cases of each sort a kind gets.
var shares = []struct {
	kind                                          string
	mutated, templated, withDropIns, commandLines int
}{
	{kind: "kubelet", mutated: 300, templated: 450, withDropIns: 300, commandLines: 300},
	{kind: "credential-provider", templated: 120},
	{kind: "kube-proxy", mutated: 200, templated: 200, commandLines: 250},
	{kind: "kube-scheduler", mutated: 150, templated: 300, commandLines: 150},
	{kind: "kube-controller-manager", commandLines: 300},
	{kind: "kube-apiserver", commandLines: 500},
	{kind: "audit", templated: 100},
	{kind: "encryption", templated: 120},
	{kind: "authentication", templated: 200},
	{kind: "authorization", templated: 150},
	{kind: "tracing", templated: 50},
	{kind: "egress-selector", templated: 100},
	{kind: "admission", templated: 150},
}

type generator struct {
	*rand.Rand
	tables     map[string]table
	components map[string]*component.Component
	templates  *template.Template
}

// Make returns the cases of a seed. It takes the names of gates and flags from the folder of kinds/internal/release.
func Make(seed uint64, releaseDir string) ([]verdict.Case, error) {
	tables, err := readTables(releaseDir)
	if err != nil {
		return nil, err
	}
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), tables: tables, components: map[string]*component.Component{}}
	specs := map[string]loader.AnySpec{
		"kubelet": kubelet.Spec(""), "kube-proxy": proxy.Spec(""), "kube-scheduler": scheduler.Spec(""),
	}
	for kind, spec := range specs {
		g.components[kind], err = component.Compile(spec)
		if err != nil {
			return nil, err
		}
	}

	var all []verdict.Case
	for _, share := range shares {
		kind := share.kind
		for range share.mutated {
			all = append(all, verdict.Case{Kind: kind, Config: g.mutated(kind)})
		}
		for range share.templated {
			all = append(all, verdict.Case{Kind: kind, Config: g.withSlip(g.templated(kind))})
		}
		for range share.withDropIns {
			all = append(all, g.withDropIns())
		}
		for range share.commandLines {
			all = append(all, verdict.Case{Kind: kind, Flags: g.commandLine(kind)})
		}
	}
	return all, nil
}

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

func (g *generator) pick(among ...string) string { return among[g.IntN(len(among))] }

// mutated returns a file that is made from the type of a component's config.
func (g *generator) mutated(kind string) string {
	for {
		doc := mutate.New(g.Rand, g.components[kind]).Document()
		if !enablesOutOfTree(doc) {
			return string(tree.YAML(doc, nil))
		}
	}
}

var stockName = regexp.MustCompile(`^[A-Z]`)

// enablesOutOfTree reports whether a file enables a plugin that we let pass and the stock scheduler doesn't.
func enablesOutOfTree(n *tree.Node) bool {
	isOutOfTree := func(plugin *tree.Node) bool { return !stockName.MatchString(plugin.GetText("name")) }
	return n.Key == "enabled" && slices.ContainsFunc(n.Children, isOutOfTree) || slices.ContainsFunc(n.Children, enablesOutOfTree)
}

// withDropIns returns a kubelet's drop-ins, mostly with a main file, and sometimes with flags.
func (g *generator) withDropIns() verdict.Case {
	c := verdict.Case{Kind: "kubelet"}
	if g.chance(85) {
		c.Config = g.layer()
	}
	if g.chance(50) {
		c.DropIns = append(c.DropIns, g.layer())
	}
	c.DropIns = append(c.DropIns, g.withSlip(g.templated("drop-in")))
	if g.chance(20) {
		c.Flags = g.commandLine("kubelet")
	}
	return c
}

// layer returns a kubelet's file that is valid by itself in the newest release.
// The kubelet lets a later drop-in mend a wrong type in an earlier one, and we don't.
func (g *generator) layer() string {
	c := g.components["kubelet"]
	for {
		text := g.templated("kubelet")
		if g.chance(50) {
			text = g.mutated("kubelet")
		}
		_, faults := pipeline.Load(c, pipeline.Parse(c, source.Snapshot{Texts: []source.Text{{Data: []byte(text)}}}))
		if !faults.HasErrors() {
			return text
		}
	}
}
