package kind

import (
	"fmt"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/hint"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/jsonpatch"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/kubeadmrun"
)

// kinds are those of the documents that kind writes for kubeadm.
var kinds = []string{
	kubeadmrun.ClusterKind, kubeadmrun.InitKind, kubeadmrun.JoinKind, kubeadmrun.KubeletKind, kubeadmrun.ProxyKind,
}

// config is the file that kind writes for kubeadm on one node, while patches are applied to it.
type config struct {
	cluster cluster
	node    node
	// documents has those that the user has changed, by their kinds. Their flags are in args.
	documents map[string]check.Value
	args      kubeadmrun.Args
	// isPartial says that a patch could not be followed, or that it names a folder with further patches.
	isPartial bool
}

func (c cluster) configOf(n node) *config {
	args := kubeadmrun.Args{kubeadmrun.NodeRegistration: listedIn("node-labels", n.value.Get("labels"))}
	return &config{cluster: c, node: n, documents: map[string]check.Value{}, args: args}
}

// apply changes the config by a patch, or reports why the patch matches nothing.
func (c *config) apply(p patch) {
	switch {
	case p.doubt != "":
		c.cannotFollow(p.kindAt, p.doubt)
	case !slices.Contains(kinds, p.kind):
		c.warnOfKind(p)
	case p.kind == kubeadmrun.ProxyKind && c.cluster.networking("kubeProxyMode") == "none":
		c.ignore(p, "with kubeProxyMode none there is no kube-proxy", "remove it")
	case !c.matchesVersion(p):
		c.addUnused(p)
	default:
		c.change(p)
	}
}

func (c *config) cannotFollow(at check.Value, reason string) {
	c.isPartial = true
	c.cluster.doc.NotChecked(at, reason)
}

func (c *config) warnOfKind(p patch) {
	fault := diag.Diagnostic{
		Severity: diag.Warning,
		Code:     diag.IgnoredDocument,
		Message:  fmt.Sprintf("kind ignores this patch, since it writes no document of the kind %q", hint.Shorten(p.kind)),
		Hint:     "the kinds are " + hint.Join(kinds, "and"),
	}
	at := p.kindAt
	if meant, isCertain := hint.Closest(p.kind, kinds); meant != "" && at.IsText() {
		fault.Hint = hint.DidYouMean(meant)
		fault.Suggestion = meant
		fault.Fixable = isCertain
		at = at.Slice(0, len(at.Text()))
	}
	if p.kind == "" {
		fault.Message = "kind ignores this patch, since it names no kind"
	}
	c.cluster.doc.Report(at, fault)
}

// ignore warns of a patch that has no effect.
func (c *config) ignore(p patch, reason, advice string) {
	c.cluster.doc.Report(p.kindAt, diag.Diagnostic{
		Severity: diag.Warning,
		Code:     diag.IgnoredDocument,
		Message:  "this patch has no effect, since " + reason,
		Hint:     advice,
	})
	c.addUnused(p)
}

// addUnused judges a patch that has no effect by itself, so that it is right once it has one.
func (c *config) addUnused(p patch) {
	// It gets no base, which holds the user's gates: their faults do stop the cluster.
	empty := map[string]check.Value{p.kind: given(p.body, object{})}
	alone := &config{cluster: c.cluster, node: c.node, documents: empty, args: kubeadmrun.Args{}}
	alone.changeAs(p, kubeadmrun.Format{Unused: true})
	run := alone.run()
	run.Partial = true
	run.Unused = true
	alone.addAll(run)
}

func (c *config) change(p patch) { c.changeAs(p, c.formatFor(p)) }

func (c *config) changeAs(p patch, format kubeadmrun.Format) {
	const most = 200 // each operation copies the document
	if !p.isJSON {
		c.merge(p.kind, p.body, format)
		return
	}
	if !p.body.IsList() || len(p.body.Items()) > most {
		c.cannotFollow(p.body, "this JSON patch is no list of operations, or is too long to follow")
		return
	}
	for _, item := range p.body.Items() {
		c.operate(p.kind, item, format)
	}
}

// document returns one as it is so far. If it is still kind's own, that gets the place of a value.
func (c *config) document(kind string, at check.Value) check.Value {
	if changed := c.documents[kind]; changed.Exists() {
		return changed
	}
	return c.cluster.baseOf(kind, at)
}

func (c *config) merge(kind string, body check.Value, format kubeadmrun.Format) {
	c.documents[kind] = check.Merge(c.document(kind, body), body)
	c.mergeArgs(kind, body, format)
}

// operate applies one operation of a JSON patch.
func (c *config) operate(kind string, item check.Value, format kubeadmrun.Format) {
	op, ok := jsonpatch.Read(item)
	isAboutFlags := slices.ContainsFunc(op.Keys, func(key string) bool {
		return key == "extraArgs" || key == "kubeletExtraArgs" || key == "extraVolumes"
	})
	switch {
	case ok && op.Verb == "test":
	case ok && op.Verb == "add" && op.IsOnItem() && !op.IsWithinItem():
		part := op.Place(item.Get("value"))
		c.documents[kind] = check.MergeAppending(c.document(kind, item), part)
		c.mergeArgs(kind, part, format)
	case ok && (op.Sets() || op.Verb == "remove") && !op.IsOnItem() && !op.IsWithinItem():
		c.documents[kind] = c.document(kind, item).Without(op.Keys...)
		c.removeArgs(op.Keys)
		if part := op.Place(item.Get("value")); op.Sets() && part.Exists() {
			c.merge(kind, part, format)
		}
	case !ok || isAboutFlags || kind == kubeadmrun.KubeletKind || kind == kubeadmrun.ProxyKind:
		c.cannotFollow(item, "this operation of a JSON patch was not followed")
	}
}

// removeArgs removes the flags at a path, or under it.
func (c *config) removeArgs(keys []string) {
	switch {
	case len(keys) > 1 && keys[1] != "extraArgs" && keys[1] != "kubeletExtraArgs":
	case len(keys) < 3:
		delete(c.args, keys[0])
	default:
		c.args[keys[0]] = slices.DeleteFunc(c.args[keys[0]], func(arg kubeadmrun.Arg) bool { return arg.Name == keys[2] })
	}
}

// mergeArgs lays a patch's flags over those so far, by their names. A flag with no value is removed.
func (c *config) mergeArgs(kind string, body check.Value, format kubeadmrun.Format) {
	if kind == kubeadmrun.KubeletKind || kind == kubeadmrun.ProxyKind {
		return
	}
	patched := format.Read(kind, body)
	for _, component := range []string{
		kubeadmrun.APIServer, kubeadmrun.ControllerManager, kubeadmrun.Scheduler, kubeadmrun.NodeRegistration,
	} {
		last := map[string]int{}
		for i, arg := range patched[component] {
			last[arg.Name] = i
		}
		var merged []kubeadmrun.Arg
		for _, arg := range c.args[component] {
			if i, isReplaced := last[arg.Name]; isReplaced {
				warnOfLoss(arg, patched[component][i])
			} else {
				merged = append(merged, arg)
			}
		}
		for i, arg := range patched[component] {
			if last[arg.Name] == i && (arg.Value.Exists() || arg.MayBeAny) {
				merged = append(merged, arg)
			}
		}
		c.args[component] = merged
	}
}

// warnOfLoss warns of a flag that takes the place of one which kind has made of a map, and lacks an entry of that.
func warnOfLoss(lower, upper kubeadmrun.Arg) {
	if !lower.Value.IsMap() || !upper.Value.IsText() || upper.Value.IsUnknown() || len(upper.Words) == 0 {
		return
	}
	for _, entry := range lower.Value.Items() {
		if strings.Contains(upper.Value.Text(), entry.Key()+"=") {
			continue
		}
		upper.Value.Document().Report(upper.Words[0].At, diag.Diagnostic{
			Severity: diag.Warning,
			Code:     diag.Overridden,
			Message: fmt.Sprintf("this %s replaces the flag that kind makes of %s, so %q is lost",
				upper.Name, lower.Value.Key(), hint.Shorten(entry.Key())),
			Hint:    "write them all in one of the two places",
			Related: []diag.Related{{Position: entry.Position(), Message: "it is set here"}},
		})
		return
	}
}

func (c *config) run() kubeadmrun.Run {
	patches := orElse(c.documents[kubeadmrun.InitKind].Get("patches"), c.documents[kubeadmrun.JoinKind].Get("patches"))
	return kubeadmrun.Run{
		Doc:     c.cluster.doc,
		Release: c.node.release,
		Cluster: c.document(kubeadmrun.ClusterKind, c.cluster.doc.Root),
		Init:    c.documents[kubeadmrun.InitKind],
		Partial: c.isPartial || patches.Exists(),

		SetsThresholds: true,
	}
}

// addInit adds the setups of the first control plane.
func (c *config) addInit() {
	// With no patch, these documents are worth a look only if they hold something of the user's.
	if gates := c.cluster.gates(); gates.Exists() {
		c.documents[kubeadmrun.KubeletKind] = c.document(kubeadmrun.KubeletKind, gates)
	}
	if at := orElse(c.cluster.gates(), c.cluster.proxyMode()); at.Exists() && c.cluster.networking("kubeProxyMode") != "none" {
		c.documents[kubeadmrun.ProxyKind] = c.document(kubeadmrun.ProxyKind, at)
	}
	c.addAll(c.run())
}

func (c *config) addAll(run kubeadmrun.Run) {
	run.CheckGates(run.Cluster.Get("featureGates"))
	c.addKubelet(run, c)
	run.AddProxy(c.documents[kubeadmrun.ProxyKind])
	run.AddControlPlane(c.args)
}

// addJoin adds the kubelet of a node that joins, unless that is judged already as the first node's.
func (c *config) addJoin(initial *config, withConfig bool) {
	if len(c.args[kubeadmrun.NodeRegistration]) == 0 && c.node.release == initial.node.release {
		return
	}
	run := c.run()
	run.Cluster = initial.run().Cluster
	run.Partial = run.Partial || initial.isPartial || !withConfig
	if withConfig {
		c.addKubelet(run, initial)
	} else {
		run.AddKubelet(kubeadmrun.Kubelet{Args: c.args[kubeadmrun.NodeRegistration]})
	}
}

// addKubelet adds the node's kubelet, whose config is that of the first node.
func (c *config) addKubelet(run kubeadmrun.Run, initial *config) {
	kubelet := kubeadmrun.Kubelet{Config: initial.documents[kubeadmrun.KubeletKind], Args: c.args[kubeadmrun.NodeRegistration]}
	if len(kubelet.Args) > 0 && len(kubelet.Args[0].Words) > 0 {
		kubelet.Config = initial.document(kubeadmrun.KubeletKind, kubelet.Args[0].Words[0].At)
	}
	run.AddKubelet(kubelet)
}
