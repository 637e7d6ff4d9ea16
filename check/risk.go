package check

import (
	"cmp"
	"slices"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/diff"
	"github.com/componentconfig/componentconfig/internal/loaded"
	"github.com/componentconfig/componentconfig/internal/tree"
)

const (
	securityRisk = "it may weaken security"
	layersRisk   = "it could stop the component, depending on files that were not checked along with this one"
)

func startRisk(newError diag.Diagnostic) string {
	return "the component would no longer start, because " + newError.Message
}

// mayStop reports whether a fix can stop a component. That of an error can't, since the component doesn't start anyway.
func mayStop(fix diag.Diagnostic) bool { return fix.Severity != diag.Error }

// riskOf says how the fresh fixes could do harm, on top of those accepted before. It returns "" if they can't.
func (a *attempt) riskOf(fresh diag.List) string {
	risk := ""
	for _, setup := range a.setups {
		own := setup.risk()
		if own == securityRisk {
			return own
		}
		risk = cmp.Or(risk, own)
	}
	// A new error may be in no setup that could be compared.
	if errors := a.newErrors(); len(errors) > 0 && mayStop(fresh[0]) {
		return startRisk(errors[0])
	}
	return risk
}

// risk is riskOf for one setup.
func (c *setupChange) risk() string {
	switch {
	case len(c.fresh) == 0:
		return ""
	case c.anyWeakens(c.changesBeyond(c.accepted)) || slices.ContainsFunc(c.fresh, c.weakensSecurity):
		return securityRisk
	case !mayStop(c.fresh[0]):
		return ""
	case len(c.newErrors.all) > 0:
		return startRisk(c.newErrors.all[0])
	case slices.ContainsFunc(c.fresh, c.dependsOnLayers):
		return layersRisk
	}
	return ""
}

// riskOfAlone returns a risk that one fix has whatever the setup's other fixes do, or "" if none is known.
func (c *setupChange) riskOfAlone(d diag.Diagnostic) string {
	errors := c.errorsAt(d)
	switch {
	case c.weakensSecurity(d):
		return securityRisk
	case !mayStop(d):
		return ""
	case len(errors) > 0 && !c.touchesCrossField(d):
		return startRisk(errors[0])
	case len(c.newErrors.all) == 0 && c.dependsOnLayers(d):
		return layersRisk
	}
	return ""
}

// errorsAt returns the new errors that are about the value which a fix brings into effect.
func (c *setupChange) errorsAt(d diag.Diagnostic) diag.List {
	target := c.targetOf(d)
	isFurtherOut := func(found diag.Diagnostic) bool { return len(tree.ParsePath(found.Path)) < len(target) }
	return slices.DeleteFunc(c.newErrors.overlapping(target), isFurtherOut)
}

// dependsOnLayers reports whether files that weren't checked decide if the component still starts after a fix.
func (c *setupChange) dependsOnLayers(d diag.Diagnostic) bool {
	return c.touchesCrossField(d) && c.mayHaveLayers()
}

// written calls visit for each scalar and empty collection that a fix brings into effect.
func (c *setupChange) written(d diag.Diagnostic, visit func(tree.Path, *tree.Node)) {
	target := c.targetOf(d)
	field := loaded.Of(c.after).Field(target.String())
	place := field.Holder.InFiles(field.Version, field.Path)
	if !place.Exact {
		return
	}
	var walk func(tree.Path, *tree.Node)
	walk = func(path tree.Path, n *tree.Node) {
		if len(n.Children) == 0 {
			visit(path, n)
		}
		for i, child := range n.Children {
			walk(path.Child(n.StepTo(i)), child)
		}
	}
	walk(target, place.Node)
}

func (c *setupChange) anyWeakens(changes []diff.Change) bool {
	return slices.ContainsFunc(changes, func(change diff.Change) bool { return mayWeaken(c.after.Target.Kind, change) })
}

// weakensSecurity reports whether the value that a fix brings into effect may do so.
func (c *setupChange) weakensSecurity(d diag.Diagnostic) bool {
	changes := c.changes.overlapping(c.targetOf(d))
	// In a fragment even a default is a change, to whatever the main file says.
	if c.after.Setup.mayLackLayers() {
		c.written(d, func(path tree.Path, n *tree.Node) { changes = append(changes, diff.Change{Path: path, New: n}) })
	}
	return c.anyWeakens(changes)
}

// touchesCrossField reports whether a fix brings into effect a value that a rule spanning fields may read.
func (c *setupChange) touchesCrossField(d diag.Diagnostic) bool {
	after := loaded.Of(c.after)
	touches := false
	c.written(d, func(path tree.Path, _ *tree.Node) { touches = touches || after.MayBeCrossField(path) })
	return touches
}
