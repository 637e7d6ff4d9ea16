package kubeadm_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/hosttest"
)

func TestVersionsByRelease(t *testing.T) {
	hosttest.Run(t, []hosttest.Case{
		{Name: "v1beta4 too early", Release: "1.30", Text: cluster, Want: []string{"1 warning unknown-version: 1.31 or later"}},
		{Name: "v1beta4 at first", Release: "1.31", Text: cluster},
		{Name: "v1beta3 deprecated", Release: "1.31", Text: oldCluster, Want: []string{"1 warning deprecated: v1beta4"}},
		{Name: "v1beta3 at last", Release: "1.36", Text: oldCluster, Want: []string{"1 warning deprecated: v1beta4"}},
	})
}

func TestTheGateForKeysIsNotJustDeleted(t *testing.T) {
	hosttest.Run(t, []hosttest.Case{{
		Name:    "in 1.37",
		Release: "1.37",
		Text:    cluster + "featureGates: {PublicKeysECDSA: true}\n",
		Want:    []string{"3 error feature-gate: encryptionAlgorithm: ECDSA-P256"},
	}})
}

func TestOwnGatesByRelease(t *testing.T) {
	// Each list is what InitFeatureGates has in that release's kubeadm, apart from the gate that all have.
	const (
		localMode = "ControlPlaneKubeletLocalMode"
		learner   = "EtcdLearnerMode"
		socket    = "NodeLocalCRISocket"
		keys      = "PublicKeysECDSA"
		addons    = "UpgradeAddonsBeforeControlPlane"
		wait      = "WaitForAllControlPlaneComponents"
	)
	gatesIn := map[string][]string{
		"1.30": {keys, learner, wait, addons},
		"1.31": {keys, learner, wait, localMode},
		"1.32": {keys, learner, wait, localMode, socket},
		"1.33": {keys, wait, localMode, socket},
		"1.34": {keys, wait, localMode, socket},
		"1.35": {keys, localMode, socket},
		"1.36": {keys, socket},
		"1.37": {},
	}
	isAboutGate := func(d diag.Diagnostic) bool { return d.Code == diag.FeatureGate }
	for release, has := range gatesIn {
		for _, gate := range []string{localMode, learner, socket, keys, addons, wait} {
			text := cluster + fmt.Sprintf("featureGates: {%s: true}", gate)
			found := hosttest.Check(t, hosttest.Case{Release: release, Text: text}).Diagnostics
			if slices.ContainsFunc(found, isAboutGate) == slices.Contains(has, gate) {
				t.Errorf("%s in %s: got %v", gate, release, found)
			}
		}
	}
}
