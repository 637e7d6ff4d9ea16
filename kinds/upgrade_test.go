package kinds_test

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/kinds"
)

// upgradeWords spells out the short words of the table below. The gate is off by default, and 1.35 has neither it nor the flag.
var upgradeWords = strings.NewReplacer(
	"GONE", "UserNamespacesPodSecurityStandards",
	"LOCKED", "SizeMemoryBackedVolumes",
	"KEPT", "GracefulNodeShutdown",
	"IDLE", "pod-infra-container-image",
	"KUBELET\n", "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n",
	"INIT\n", "apiVersion: kubeadm.k8s.io/v1beta4\nkind: InitConfiguration\nnodeRegistration:\n  kubeletExtraArgs:\n",
	"UNIT ", "[Service]\nExecStart=/usr/bin/kubelet ",
	"POD ", "apiVersion: v1\nkind: Pod\nspec:\n  containers:\n  - name: c\n    command:\n    - kube-controller-manager\n    - ",
)

func upgradeWorkspace(t *testing.T, opts check.Options, name, text string) (*check.Workspace, *check.Report) {
	t.Helper()
	w, err := check.NewWorkspace(kinds.Suite(), opts)
	if err != nil {
		t.Fatal(err)
	}
	w.SetText(name, []byte(text))
	report, err := w.CheckFile(t.Context(), name)
	if err != nil {
		t.Fatal(err)
	}
	return w, report
}

// effectOf returns the gates and the config of a result. Gates are compared as they are in effect, so the config has none.
func effectOf(res *check.Result) (map[string]bool, any) {
	config := res.Config.DeepCopyObject()
	if field := reflect.ValueOf(config).Elem().FieldByName("FeatureGates"); field.IsValid() {
		field.SetZero()
	}
	state := res.Target.Kind.Gates(res)
	isOn := map[string]bool{}
	for name := range state.Table() {
		isOn[name] = state.On(name)
	}
	return isOn, config
}

func TestAnUpgradesFixesKeepTheOldReleasesEffect(t *testing.T) {
	const yaml, unit = "node.yaml", "kubelet.service"
	const configMap = "apiVersion: v1\nkind: ConfigMap\ndata:\n  kubelet: |\n    apiVersion: kubelet.config.k8s.io/v1beta1\n" +
		"    kind: KubeletConfiguration\n    featureGates:\n"
	const bundle = "kind: Service\n" // of a kubelet's own file, only the first document would count
	const nodeConfig = "apiVersion: node.eks.aws/v1alpha1\nkind: NodeConfig\nspec:\n  kubelet:\n    flags:\n"
	// With no want, the text must stay as it is.
	cases := []struct {
		name, text, want string
		// losesSetup says that nothing of the component is written once the fix is made.
		losesSetup bool
	}{
		{name: yaml, text: "KUBELET\nfeatureGates:\n  GONE: false\n", want: "KUBELET\nfeatureGates: {}\n"},
		{name: yaml, text: "KUBELET\nfeatureGates: {GONE: false, KEPT: true}\n", want: "KUBELET\nfeatureGates: {KEPT: true}\n"},
		{
			name: yaml,
			text: "KUBELET\nfeatureGates:\r\n  \"GONE\": false\r\n  KEPT: true # é\r\n",
			want: "KUBELET\nfeatureGates:\r\n  KEPT: true # é\r\n",
		},
		{name: yaml, text: "KUBELET\nfeatureGates: {GONE: true}\n"},
		{
			name: yaml,
			text: bundle +
				strings.Repeat("---\nKUBELET\nfeatureGates:\n  SizeMemoryBackedVolumes: true\n  KEPT: true\n  GONE: false\n", 3),
			want: bundle + strings.Repeat("---\nKUBELET\nfeatureGates:\n  KEPT: true\n", 3),
		},
		{name: yaml, text: configMap + "      GONE: false\n      KEPT: true\n", want: configMap + "      KEPT: true\n"},
		{
			name: yaml,
			text: "INIT\n  - name: IDLE\n    value: pause\n  - {name: v, value: '2'}\n",
			want: "INIT\n  - {name: v, value: '2'}\n",
		},
		{
			name: yaml,
			text: "INIT\n  - {name: IDLE, value: pause}\n",
			want: "apiVersion: kubeadm.k8s.io/v1beta4\nkind: InitConfiguration\nnodeRegistration:\n  kubeletExtraArgs: []\n",

			losesSetup: true,
		},
		{name: yaml, text: "POD --feature-gates=GONE=false\n    - --v=2\n", want: "POD --v=2\n"},
		{name: yaml, text: "POD --feature-gates=KEPT=true,GONE=false\n", want: "POD --feature-gates=KEPT=true\n"},
		{name: yaml, text: "POD --feature-gates=AllAlpha=true,GONE=false\n"},
		{name: yaml, text: "POD --feature-gates\n    - GONE=false\n    - --v=2\n", want: "POD --v=2\n"},
		{name: yaml, text: "runcmd:\n- [kubelet, --IDLE, x, --v=2]\n", want: "runcmd:\n- [kubelet, --v=2]\n"},
		{name: unit, text: "UNIT \\\n  --IDLE \\\n  pause \\\n  --v=2\n", want: "UNIT \\\n  --v=2\n"},
		{name: "kubelet.env", text: "KUBELET_ARGS=--IDLE=p # ours\n", want: "KUBELET_ARGS= # ours\n", losesSetup: true},
		{name: "start.sh", text: "/etc/eks/bootstrap.sh c --kubelet-extra-args --IDLE=p\n"},
		{name: yaml, text: "runcmd:\n- [/etc/eks/bootstrap.sh, c, --kubelet-extra-args, --IDLE=p]\n"},
		{name: "start.sh", text: "KUBELET_ARGS='--v=2 --feature-gates=GONE=false'\nKUBELET_ARGS+=',KEPT=true'\n"},
		{name: yaml, text: nodeConfig + "    - --IDLE p\n    - --v=2\n", want: nodeConfig + "    - --v=2\n"},
		{name: "kube-apiserver+json.yaml", text: "- {op: add, path: /spec/containers/0/command/-, value: --feature-gates=LOCKED=true}"},
		{name: yaml, text: "machine:\n  kubelet:\n    extraArgs: {feature-gates: LOCKED=true}\n"},
		{name: yaml, text: "machine:\n  kubelet:\n    extraArgs: {register-schedulable: 'true'}\n"},
		{name: "start.sh", text: "kubelet --IDLE \"$IMAGE\" --v=2\n"},
		{name: yaml, text: "machine:\n  kubelet:\n    extraConfig:\n      featureGates: {GONE: false}\n"},
		{name: yaml, text: "cluster:\n  apiServer:\n    extraArgs: {feature-gates: GONE=false, v: '2'}\n"},
		{
			name: yaml,
			text: "machine:\n  type: worker\n  token: a\n  kubelet:\n    extraConfig: {featureGates: {GONE: false}}\n",
			want: "machine:\n  type: worker\n  token: a\n  kubelet:\n    extraConfig: {featureGates: {}}\n",
		},
		{name: unit, text: "UNIT --feature-gates=GONE=false,KEPT=true\n", want: "UNIT --feature-gates=KEPT=true\n"},
		{name: unit, text: "UNIT --IDLE pause --feature-gates=\"GONE=false\" --v=2\n", want: "UNIT --v=2\n"},
		{name: unit, text: "UNIT \\\n  --IDLE=pause \\\n  --v=2\n", want: "UNIT \\\n  --v=2\n"},
		{name: unit, text: "UNIT --v=2 \\\n  --IDLE=pause\nRestart=always\n", want: "UNIT --v=2\nRestart=always\n"},
		{name: unit, text: "UNIT --register-schedulable=true --v=2\n", want: "UNIT --v=2\n"},
		{name: unit, text: "UNIT --register-schedulable=false --v=2\n"},
		{name: unit, text: "UNIT --config=/etc/unseen.yaml --feature-gates=GONE=false\n"},
	}
	old := check.Options{Release: "1.33"}
	for _, c := range cases {
		text := upgradeWords.Replace(c.text)
		w, report := upgradeWorkspace(t, check.Options{UpgradeFrom: old.Release, Release: "1.35"}, c.name, text)
		if !report.Diagnostics.HasErrors() {
			t.Errorf("the upgrade finds no error in\n%s", text)
		}
		fixes, err := w.Fix(t.Context(), report, false)
		if err != nil {
			t.Fatal(err)
		}
		fixed := ""
		for _, file := range fixes.Files {
			fixed = string(file.New)
		}
		if want := upgradeWords.Replace(c.want); fixed != want {
			t.Errorf("for\n%s\ngot\n%s\nwant\n%s\nheld back: %v", text, fixed, want, fixes.HeldBack)
			continue
		}
		if fixed == "" {
			continue
		}

		_, before := upgradeWorkspace(t, old, c.name, text)
		_, after := upgradeWorkspace(t, old, c.name, fixed)
		if after.Diagnostics.Count("error") > before.Diagnostics.Count("error") || fixes.After.Diagnostics.HasErrors() {
			t.Errorf("errors in\n%s\n%v\n%v", fixed, after.Diagnostics, fixes.After.Diagnostics)
		}
		if c.losesSetup {
			if len(after.Results) > 0 {
				t.Errorf("a setup is left in\n%s", fixed)
			}
			continue
		}
		for i, res := range before.Results {
			oldGates, oldConfig := effectOf(res)
			newGates, newConfig := effectOf(after.Results[i])
			if !maps.Equal(oldGates, newGates) || !reflect.DeepEqual(oldConfig, newConfig) {
				t.Errorf("the effect changes in\n%s", fixed)
			}
		}
	}
}

func TestAnUpgradeHoldsBackOnlyTheFixThatChangesItsOwnSetup(t *testing.T) {
	document := func(gates string) string { return upgradeWords.Replace("---\nKUBELET\nfeatureGates:" + gates + "\n") }
	safe, unsafe, mended := document("\n  GONE: false"), document("\n  GONE: true"), document(" {}")
	w, report := upgradeWorkspace(t, check.Options{UpgradeFrom: "1.34", Release: "1.35"}, "node.yaml", safe+unsafe+safe)
	for takesRisks, want := range map[bool]string{false: mended + unsafe + mended, true: mended + mended + mended} {
		fixes, err := w.Fix(t.Context(), report, takesRisks)
		if err != nil || len(fixes.Files) != 1 || string(fixes.Files[0].New) != want {
			t.Fatalf("with unsafe fixes %t, got %+v and %v", takesRisks, fixes, err)
		}
		for _, fix := range append(fixes.Applied, fixes.HeldBack...) {
			if (fix.Risk != "") != (fix.Diagnostic.Position.Line == 10) {
				t.Errorf("the fix at %s has the risk %q", fix.Diagnostic.Position, fix.Risk)
			}
		}
	}
}

func TestANewErrorIsFoundBehindMoreOldOnesThanAReportKeeps(t *testing.T) {
	const header = "---\napiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n"
	const goneGate = header + "featureGates: {UserNamespacesPodSecurityStandards: false}\n"
	// The Service keeps the file from being taken for one kubelet's, which would read only its first document.
	text := "apiVersion: v1\nkind: Service\n" + strings.Repeat(header+"maxPods: -1\n", diag.MaxKept+1) + goneGate
	_, report := upgradeWorkspace(t, check.Options{UpgradeFrom: "1.34", Release: "1.35"}, "many.yaml", text)
	isOfGate := func(d diag.Diagnostic) bool { return d.Code == diag.FeatureGate && d.Severity == diag.Error }
	if !slices.ContainsFunc(report.Diagnostics, isOfGate) {
		t.Errorf("the removed gate is not among the %d diagnostics", len(report.Diagnostics))
	}
}

func TestAnUpgradeDoesNotPassAFileThatItCannotRead(t *testing.T) {
	text := upgradeWords.Replace("KUBELET\nfeatureGates:\n  GONE: false\n maxPods: 5\n")
	_, report := upgradeWorkspace(t, check.Options{UpgradeFrom: "1.34", Release: "1.35"}, "node.yaml", text)
	if len(report.Diagnostics) != 1 || report.Diagnostics[0].Code != diag.Syntax || !report.Diagnostics.HasErrors() {
		t.Errorf("got %v", report.Diagnostics)
	}
}

func TestACloudsConfigIsIdleOnceNoProviderIsBuiltIn(t *testing.T) {
	const unit = "[Service]\nExecStart=/usr/bin/kubelet --cloud-config=/etc/cloud.conf --v=2\n"
	for from, wantFixed := range map[string]int{"1.30": 0, "1.31": 1} {
		w, report := upgradeWorkspace(t, check.Options{UpgradeFrom: from, Release: "1.34"}, "kubelet.service", unit)
		fixes, err := w.Fix(t.Context(), report, false)
		if err != nil {
			t.Fatal(err)
		}
		if len(fixes.Applied) != wantFixed {
			t.Errorf("from %s: applied %v, and held back %v", from, fixes.Applied, fixes.HeldBack)
		}
	}
}
