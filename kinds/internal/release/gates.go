package release

import (
	"fmt"

	"k8s.io/component-base/featuregate"

	"github.com/componentconfig/componentconfig/gates"
)

// GateSpec describes the release's feature gates, with findings that say when a gate came or went.
func (r *Release) GateSpec() gates.Spec { return gates.Spec{Table: r.Gates, Revise: r.revise} }

// revise adds to a finding what other releases tell of its gate.
func (r *Release) revise(f *gates.Finding) (keep bool) {
	switch f.Reason {
	case gates.Unknown:
		r.explainUnknown(f)
	case gates.Locked:
		f.Message += " in " + r.String()
	case gates.Needless:
		if later := Newest().Absence(GateSection, f.Gate); later != "" {
			f.Hint = "remove it before you upgrade: the gate " + later
		}
	case gates.Outdated:
		return false // Kubernetes also gives this stage to a gate that is added to bring an old behaviour back
	default:
	}
	return true
}

func (r *Release) explainUnknown(f *gates.Finding) {
	absence := r.Absence(GateSection, f.Gate)
	_, othersHaveIt := spansOf(GateSection)[f.Gate]
	switch {
	case absence != "":
		f.Message = "the feature gate " + f.Gate + " " + absence
		f.Hint = "remove it"
	case othersHaveIt:
		f.Hint = "only other components have it; remove it here"
	case f.Suggestion != "":
		return
	default:
		f.Hint = fmt.Sprintf("no release from %s on has it; if it is from an older one, remove it", Names()[0])
	}
	f.Suggestion = ""
	f.Fixable = false
}

// Gates is a release's gates as a config sets them.
type Gates struct {
	gates.State
	// Published validators take this interface, and only ask it what is enabled.
	featuregate.FeatureGate
	release *Release
}

// With returns the gates with some of them set.
func (r *Release) With(set map[string]bool) Gates {
	return Gates{State: r.GateSpec().With(set), release: r}
}

// On reports whether a feature is on. One whose gate is gone has become part of Kubernetes.
func (g Gates) On(name string) bool {
	if _, known := g.release.Gates[name]; known {
		return g.State.On(name)
	}
	s, existed := spansOf(GateSection)[name]
	return !existed || g.release.Minor > s.last()
}

// Enabled implements featuregate.FeatureGate.
func (g Gates) Enabled(name featuregate.Feature) bool { return g.On(string(name)) }

// GatePath returns the path at which a config sets a gate.
func GatePath(name string) string { return "featureGates[" + name + "]" }
