package apiserver_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds"
	"github.com/componentconfig/componentconfig/kinds/apiserver"
	"github.com/componentconfig/componentconfig/kinds/internal/kindtest"
)

func TestALargeServiceRangeByRelease(t *testing.T) {
	const flags = "--service-cluster-ip-range=10.0.0.0/8 --feature-gates=MultiCIDRServiceAllocator=true"
	kindtest.RunFlags(t, apiserver.Kind(), []kindtest.FlagCase{
		{Release: "1.30", Flags: flags},
		{Release: "1.31", Flags: flags, Want: "error --service-cluster-ip-range"},
		{Release: "1.31", Flags: flags + ",DisableAllocatorDualWrite=true"},
	})
}

func TestEmulationByRelease(t *testing.T) {
	const refused = "error --emulated-version"
	kindtest.RunFlags(t, apiserver.Kind(), []kindtest.FlagCase{
		{Release: "1.32", Flags: "--emulated-version=1.31"},
		{Release: "1.32", Flags: "--emulated-version=1.30", Want: refused, Says: "from 1.31"},
		{Release: "1.31", Flags: "--emulated-version=1.29", Want: refused, Says: "from 1.30"},
		{Release: "1.33", Flags: "--emulated-version=kube=1.31"},
		{Release: "1.33", Flags: "--emulated-version=1.30", Want: refused},
		{Release: "1.36", Flags: "--emulated-version=1.33"},
		{Release: "1.36", Flags: "--emulated-version=1.32", Want: refused, Says: "from 1.33"},
		{Release: "1.36", Flags: "--emulated-version=1.37", Want: refused},
		{Release: "1.36", Flags: "--emulated-version=$V"},
	})
}

func TestABlankAmongTheGatesByRelease(t *testing.T) {
	for release, wantErrors := range map[string]bool{"1.30": true, "1.31": false} {
		report := checkPod(t, release, `"--feature-gates=APIResponseCompression=false, "`)
		if report.Diagnostics.HasErrors() != wantErrors {
			t.Errorf("in %s: got %v", release, report.Diagnostics)
		}
	}
}

func TestWhatEmulationHidesIsSaid(t *testing.T) {
	for version, want := range map[string]bool{"1.34": true, "1.35": false} {
		report := checkPod(t, "1.35", "--emulated-version="+version)
		if got := strings.Contains(fmt.Sprint(report.NotChecked), "stages of feature gates"); got != want {
			t.Errorf("as %s: got %v", version, report.NotChecked)
		}
	}
}

// checkPod checks a Pod that runs the API server with one flag.
func checkPod(t *testing.T, release, flag string) *check.Report {
	t.Helper()
	w, err := check.NewWorkspace(kinds.Suite(), check.Options{Release: release})
	if err != nil {
		t.Fatal(err)
	}
	w.SetText("pod.yaml", []byte("apiVersion: v1\nkind: Pod\nspec: {containers: [{command: [kube-apiserver, "+flag+"]}]}\n"))
	report, err := w.CheckFile(t.Context(), "pod.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestAGateNeedsItsAPI(t *testing.T) {
	const gate = "--feature-gates=MutatingAdmissionPolicy=true"
	kindtest.RunFlags(t, apiserver.Kind(), []kindtest.FlagCase{
		{Release: "1.34", Flags: gate, Want: "error --feature-gates", Says: "needs its API"},
		{Release: "1.34", Flags: gate + " --runtime-config=admissionregistration.k8s.io/v1beta1=true"},
		{Release: "1.34", Flags: gate + " --disable-admission-plugins=MutatingAdmissionPolicy"},
		{Release: "1.34", Flags: gate, IsPart: true},
		{Release: "1.31", Flags: gate},
		{Release: "1.32", Flags: gate, Want: "error --feature-gates"},
		{Release: "1.36", Flags: gate},
		{Release: "1.33", Flags: "--feature-gates=AllBeta=true", Want: "warning --feature-gates", Says: "never get ready"},
		{Release: "1.33", Flags: "--feature-gates=AllBeta=true --runtime-config=api/beta=true"},
	})
}

func TestAGateNeedsAnotherByRelease(t *testing.T) {
	const (
		refused   = "error --feature-gates"
		proxy     = "--feature-gates=UnknownVersionInteroperabilityProxy=true"
		selectors = "--feature-gates=AuthorizeWithSelectors=false"
	)
	kindtest.RunFlags(t, apiserver.Kind(), []kindtest.FlagCase{
		{Release: "1.31", Flags: "--feature-gates=DRAControlPlaneController=true", Want: refused},
		{Release: "1.32", Flags: "--feature-gates=DynamicResourceAllocation=false"},
		{Release: "1.32", Flags: proxy, Want: refused, Says: "needs StorageVersionAPI"},
		{Release: "1.32", Flags: proxy + ",StorageVersionAPI=true"},
		{Release: "1.32", Flags: proxy, IsPart: true},
		{Release: "1.33", Flags: proxy},
		{Release: "1.31", Flags: selectors},
		{Release: "1.33", Flags: selectors, Want: refused, Says: "AuthorizeNodeWithSelectors"},
		{Release: "1.33", Flags: selectors + ",AuthorizeNodeWithSelectors=false"},
		{Release: "1.34", Flags: selectors, Want: refused, Says: "locked"},
	})
}
