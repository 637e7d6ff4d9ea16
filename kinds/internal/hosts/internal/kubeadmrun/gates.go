package kubeadmrun

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/hint"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
)

// span is the first and the last minor release that have something.
type span struct{ first, last int }

// ownGates are kubeadm's own feature gates. Those that are older than 1.30 have no first release.
var ownGates = map[string]span{
	"ControlPlaneKubeletLocalMode":     {first: 31, last: 35},
	"EtcdLearnerMode":                  {last: 32},
	"NodeLocalCRISocket":               {first: 32, last: 36},
	"PublicKeysECDSA":                  {last: 36},
	"RootlessControlPlane":             {last: math.MaxInt},
	"UpgradeAddonsBeforeControlPlane":  {last: 30},
	"WaitForAllControlPlaneComponents": {last: 34},
}

// CheckGates judges the featureGates of a ClusterConfiguration. They are kubeadm's own, and go to no component.
func (r Run) CheckGates(gates check.Value) {
	if !gates.Exists() {
		return
	}
	name, _ := r.Doc.ReleaseFor(r.Release)
	known, err := release.Get(name)
	switch {
	case gates.IsUnknown():
		r.Doc.NotChecked(gates, "kubeadm's own feature gates come from a template")
		return
	case err != nil:
		r.Doc.NotChecked(gates, "kubeadm's own feature gates in "+name+" are not known")
		return
	case !gates.IsMap():
		report(gates, diag.Diagnostic{Code: diag.WrongType, Message: "featureGates must be a map from names to true or false"})
		return
	}

	for _, gate := range gates.Items() {
		fault, isFaulty := gateFault(gate, known)
		if r.Unused {
			fault.Severity = diag.Warning
		}
		if isFaulty {
			report(gate, fault)
		}
	}
}

func gateFault(gate check.Value, r *release.Release) (diag.Diagnostic, bool) {
	name := gate.Key()
	life, isOwn := ownGates[name]
	fault := diag.Diagnostic{
		Code:    diag.FeatureGate,
		Message: fmt.Sprintf("kubeadm %s has no feature gate %q", r, hint.Shorten(name)),
	}
	switch {
	case isTemplate(name):
		return fault, false
	case !isOwn:
		fault.Hint = "these are kubeadm's own gates; a component's belong in its feature-gates flag, or in its own config"
		if meant, isCertain := hint.Closest(name, slices.Sorted(maps.Keys(ownGates))); meant != "" {
			fault.Hint = hint.DidYouMean(meant)
			fault.Suggestion = meant
			fault.Fixable = isCertain
		}
	case r.Minor > life.last:
		fault.Hint = fmt.Sprintf("it was removed in 1.%d; delete it", life.last+1)
		if name == "PublicKeysECDSA" && gate.Text() == "true" {
			fault.Hint += ", and write encryptionAlgorithm: ECDSA-P256 to keep the type of the keys"
		}
	case r.Minor < life.first:
		fault.Hint = fmt.Sprintf("it came in 1.%d", life.first)
		// kubeadm can also set up the release before its own.
		if r.Minor+1 == life.first {
			fault.Severity = diag.Warning
		}
	default:
		isBoolean := !gate.IsText() && (gate.Text() == "true" || gate.Text() == "false")
		fault.Code = diag.WrongType
		fault.Message = fmt.Sprintf("the feature gate %q must be true or false, without quotes", name)
		return fault, !isBoolean && gate.Exists() && !gate.IsUnknown()
	}
	return fault, true
}
