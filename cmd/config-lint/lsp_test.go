package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	gocmp "github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/sample"
	"github.com/componentconfig/componentconfig/internal/sample/editor"
)

// startEditor runs a server that must log nothing, and so must not panic.
func startEditor(t testing.TB) *editor.Editor {
	t.Helper()
	return editor.Start(t, func(in io.Reader, out io.Writer) int {
		var log strings.Builder
		exit := linter().Run(context.Background(), []string{"lsp", "--kubernetes-version=1.35"}, in, out, &log)
		if log.Len() > 0 {
			t.Error(log.String())
		}
		return exit
	})
}

func TestTheServersExitCode(t *testing.T) {
	initialize := editor.Frame(`{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {}}`)
	shutdown := editor.Frame(`{"jsonrpc": "2.0", "id": 2, "method": "shutdown"}`)
	exit := editor.Frame(`{"jsonrpc": "2.0", "method": "exit"}`)
	for input, want := range map[string]int{initialize + shutdown + exit: 0, initialize + exit: 1, initialize[:30]: 1} {
		if _, stderr, got := run(input, "lsp", "--stdio"); got != want || stderr != "" {
			t.Errorf("for %q it exits %d: %s", input, got, stderr)
		}
	}
}

// The starts of some hosts' files.
const (
	talosKubelet = "machine:\n  kubelet:\n"
	talosAPI     = "cluster:\n  apiServer:\n    extraArgs:\n"
	kubeadmMap   = "apiVersion: kubeadm.k8s.io/v1beta3\nkind: ClusterConfiguration\napiServer:\n  extraArgs:\n"
	kubeadmList  = "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\napiServer:\n  extraArgs:\n"
	kindCluster  = "apiVersion: kind.x-k8s.io/v1alpha4\nkind: Cluster\n"
	schedulerPod = "apiVersion: v1\nkind: Pod\nspec:\n  containers:\n  - name: a\n    command:\n    - kube-scheduler\n"
	kubeletUnit  = "[Service]\nExecStart=/usr/bin/kubelet \\\n"
	cloudConfig  = "#cloud-config\nwrite_files:\n- path: /etc/systemd/system/kubelet.service\n  content: |\n    [Service]\n"
	profiles     = "apiVersion: kubescheduler.config.k8s.io/v1\nkind: KubeSchedulerConfiguration\nprofiles:\n"
	talosManager = "cluster:\n  controllerManager:\n    extraArgs:\n"
	pluginArgs   = profiles + "- pluginConfig:\n  - name: NodeResourcesFit\n    args:\n"
)

var completionsInHosts = map[string]editor.Completion{
	"gate": {
		Text: realKubelet + "featureGates:\n  MemoryQoS: true\n  Gr‸\n",
		Pick: "GracefulNodeShutdown", Line: "  GracefulNodeShutdown: ", Lacks: "MemoryQoS",
	},
	"no locked gate": {
		Text: realKubelet + "featureGates:\n  ‸\n",
		Pick: "MemoryQoS", Line: "  MemoryQoS: ", Lacks: "NodeSwap",
	},
	"no removed gate": {
		Text: realKubelet + "featureGates: {‸}\n",
		Pick: "MemoryQoS", Line: "featureGates: {MemoryQoS: }", Lacks: "CPUManager",
	},
	"plugin's args": {Text: pluginArgs + "      sc‸\n", Pick: "scoringStrategy", Line: "      scoringStrategy:"},
	"Talos' config": {
		Text: talosKubelet + "    extraConfig:\n      max‸\n",
		Pick: "maxPods", Line: "      maxPods: ", Lacks: "kind",
	},
	"Talos' base": {
		Text: talosKubelet + "    extraConfig:\n      maxPods: 1\n      ‸\n",
		Pick: "shutdownGracePeriod", Line: "      shutdownGracePeriod: ", Lacks: "maxPods",
	},
	"a JSON patch's path": {
		Text: "- op: add\n  path: /machine/kubelet/extraConfig/max‸\n  value: 3\n",
		Pick: "maxPods", Line: "  path: /machine/kubelet/extraConfig/maxPods",
	},
	"Talos' flag":    {Text: talosAPI + "      event-‸\n", Pick: "event-ttl", Line: "      event-ttl: "},
	"Talos' own key": {Text: talosKubelet + "    extra‸\n"},
	"kubeadm's map": {
		Text: kubeadmMap + "    v: \"2\"\n    event‸\n",
		Pick: "event-ttl", Line: "    event-ttl: ", Lacks: "v",
	},
	"kubeadm's list":   {Text: kubeadmList + "  - name: event‸\n", Pick: "event-ttl", Line: "  - name: event-ttl"},
	"kubeadm's switch": {Text: kubeadmList + "  - name: profiling\n    value: ‸\n", Pick: "false", Line: `    value: "false"`},
	"kubeadm's gates": {
		Text: kubeadmMap + "    feature-gates: \"MemoryQoS=true,Gr‸\"\n",
		Pick: "GracefulNodeShutdown", Line: `    feature-gates: "MemoryQoS=true,GracefulNodeShutdown="`, Lacks: "MemoryQoS",
	},
	"kind's gates": {Text: kindCluster + "featureGates:\n  Mem‸\n", Pick: "MemoryQoS", Line: "  MemoryQoS: "},
	"kind's patch": {
		Text: kindCluster + "kubeadmConfigPatches:\n- |\n  kind: KubeletConfiguration\n  max‸\n",
		Pick: "maxPods", Line: "  maxPods: ",
	},
	"Pod's flag": {Text: schedulerPod + "    - --bind‸\n", Pick: "--bind-address", Line: "    - --bind-address="},
	"Pod's empty item": {
		Text: schedulerPod + "    - --v=2\n    - ‸\n",
		Pick: "--profiling", Line: "    - --profiling", Lacks: "--v",
	},
	"Pod's dash": {Text: schedulerPod + "    -‸\n"},
	"k3s' flag":  {Text: "kubelet-arg:\n- \"max‸\n", Pick: "max-pods", Line: `- "max-pods="`},
	"a flag that adds up": {
		Text: "kubelet-arg:\n- node-labels=a=b\n- node-ip=::1\n- node‸\n",
		Pick: "node-labels", Line: "- node-labels=", Lacks: "node-ip",
	},
	"unit's flag": {
		File: "kubelet.service", Text: kubeletUnit + "  --node‸ \\\n  --v=2\n",
		Pick: "--node-ip", Line: `  --node-ip= \`,
	},
	"unit's value": {
		File: "kubelet.service", Text: kubeletUnit + "  --cgroup-driver sy‸\n",
		Pick: "systemd", Line: "  --cgroup-driver systemd",
	},
	"unit's gate": {
		File: "kubelet.service", Text: kubeletUnit + "  --feature-gates=MemoryQoS=‸\n",
		Pick: "true", Line: "  --feature-gates=MemoryQoS=true",
	},
	"env file": {
		File: "kubelet.env", Text: "KUBELET_EXTRA_ARGS=\"--v=2 --node‸\n",
		Pick: "--node-ip", Line: `KUBELET_EXTRA_ARGS="--v=2 --node-ip="`,
	},
	"unit in cloud-init": {
		Text: cloudConfig + "    ExecStart=/bin/kubelet --node‸\n",
		Pick: "--node-ip", Line: "    ExecStart=/bin/kubelet --node-ip=",
	},
	"release in the settings": {
		File: ".config-lint.yaml", Text: "kubernetesVersion: ‸",
		Pick: "1.30", Line: "kubernetesVersion: 1.30",
	},
}

var completionsOfValues = map[string]editor.Completion{
	"a mode after another": {
		Text: kubeadmMap + "    authorization-mode: Node,‸\n",
		Pick: "RBAC", Line: "    authorization-mode: Node,RBAC", Lacks: "Node",
	},
	"an admission plugin of the release": {
		Text: kubeadmList + "  - name: enable-admission-plugins\n    value: \"Node‸,AlwaysPullImages\"\n",
		Pick: "NodeRestriction", Line: `    value: "NodeRestriction,AlwaysPullImages"`, Lacks: "PersistentVolumeLabel",
	},
	"a plugin with a config": {
		Text: "apiVersion: apiserver.config.k8s.io/v1\nkind: AdmissionConfiguration\nplugins:\n- name: ‸\n",
		Pick: "PodSecurity", Line: "- name: PodSecurity", Lacks: "NodeRestriction",
	},
	"all controllers": {
		Text: strings.Replace(kubeadmMap, "apiServer", "controllerManager", 1) + "    controllers: ‸\n",
		Pick: "*", Line: `    controllers: "*"`, Lacks: "ttl",
	},
	"a controller to turn off": {
		Text: talosManager + "      controllers: '*,-tt‸'\n",
		Pick: "-ttl-controller", Line: "      controllers: '*,-ttl-controller'", Lacks: "-*",
	},
	"no mode to turn off": {Text: kubeadmMap + "    authorization-mode: Node,-‸\n"},
	"TLS version": {
		Text: schedulerPod + "    - --tls-min-version=‸\n",
		Pick: "VersionTLS13", Line: "    - --tls-min-version=VersionTLS13", Lacks: `""`,
	},
	"a flag whose value follows": {
		File: "kubelet.service", Text: kubeletUnit + "  --node‸ 10.0.0.1\n",
		Pick: "--node-ip", Line: "  --node-ip 10.0.0.1",
	},
	"no second TLS version": {Text: schedulerPod + "    - --tls-min-version=VersionTLS13,‸\n"},
	"cipher suite": {
		Text: schedulerPod + "    - --tls-cipher-suites=TLS_‸\n",
		Pick: "TLS_AES_128_GCM_SHA256", Line: "    - --tls-cipher-suites=TLS_AES_128_GCM_SHA256",
	},
	"the kubelet's cipher suite": {
		Text: talosKubelet + "    extraArgs:\n      tls-cipher-suites: TLS_AES_256_GCM_SHA384,‸\n",
		Pick: "TLS_AES_128_GCM_SHA256", Line: "      tls-cipher-suites: TLS_AES_256_GCM_SHA384,TLS_AES_128_GCM_SHA256",
	},
	"a plugin that scores": {
		Text: profiles + "- plugins:\n    score:\n      enabled:\n      - name: Im‸\n",
		Pick: "ImageLocality", Line: "      - name: ImageLocality", Lacks: "DefaultBinder",
	},
	"all plugins": {
		Text: profiles + "- plugins:\n    score:\n      disabled:\n      - name: ‸\n",
		Pick: "*", Line: `      - name: "*"`,
	},
	"a plugin with args": {
		Text: profiles + "- pluginConfig:\n  - name: ‸\n",
		Pick: "NodeResourcesFit", Line: "  - name: NodeResourcesFit", Lacks: "ImageLocality",
	},
	"the version of a kind": {
		Text: "apiVersion: kub‸\r\nkind: KubeletConfiguration\r\n",
		Pick: "kubelet.config.k8s.io/v1beta1", Line: "apiVersion: kubelet.config.k8s.io/v1beta1",
		Lacks: "kubelet.config.k8s.io/v1",
	},
	"the kind of a version": {
		Text: "apiVersion: kubelet.config.k8s.io/v1\nkind: ‸\n",
		Pick: "CredentialProviderConfig", Line: "kind: CredentialProviderConfig", Lacks: "KubeletConfiguration",
	},
	"a kind beside a host's": {
		Text: kubeadmMap + "---\napiVersion: kubeproxy.config.k8s.io/v1alpha1\nkind: \"K‸\n",
		Pick: "KubeProxyConfiguration", Line: `kind: "KubeProxyConfiguration"`,
	},
	"a kind in a ConfigMap": {
		Text: "apiVersion: v1\nkind: ConfigMap\ndata:\n  a: |\n    apiVersion: kubescheduler.config.k8s.io/v1\n    kind: ‸\n",
		Pick: "KubeSchedulerConfiguration", Line: "    kind: KubeSchedulerConfiguration",
	},
}

func TestCompletionInHosts(t *testing.T) {
	tests := maps.Clone(completionsInHosts)
	maps.Copy(tests, completionsOfValues)
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			startEditor(t).Expect(editor.URI(filepath.Join(t.TempDir(), cmp.Or(test.File, "a.yaml"))), test)
		})
	}
}

func TestCompletionMarksWhatIsDeprecated(t *testing.T) {
	e := startEditor(t)
	for flag, tags := range map[string][]int{"--maximum-dead-containers": {1}, "--node-ip": nil} {
		item := e.Expect("untitled:"+flag, editor.Completion{Text: kubeletUnit + "--‸", Pick: flag, Line: flag + "="})
		if !slices.Equal(item.Tags, tags) {
			t.Errorf("%s has the tags %v", flag, item.Tags)
		}
	}
}

func TestHoverInHosts(t *testing.T) {
	const encryption = "apiVersion: apiserver.config.k8s.io/v1\nkind: EncryptionConfiguration\n" +
		"resources:\n- resources: [secrets]\n  providers:\n  - aescbc:\n      keys:\n      - name: a\n"
	const manager = "apiVersion: controllermanager.config.example.com/v1beta2\nkind: ControllerManagerConfiguration\n"
	const jobPart = "apiVersion: job.controllers.example.com/v1beta2\nkind: JobControllerConfiguration\n"
	tests := map[string][]string{
		realKubelet + "max‸Pods: 64\n":                                 {"`110`", "`--max-pods`", "Releases: 1.30", "`64`"},
		realKubelet + "featureGates: {Memory‸QoS: true}\n":             {"Stage: alpha", "**In effect:** `true`"},
		talosKubelet + "    extraConfig: {max‸Pods: 64}\n":             {"`maxPods`", "`64`, from `a.yaml:3`"},
		talosAPI + "      event-‸ttl: 2h\n":                            {"`--event-ttl`", "`2h`"},
		talosManager + "      contr‸ollers: a\n":                       {"Default: `*`", "`ttl-controller`"},
		kubeadmMap + "    event-ttl: 2‸h\n":                            {"`--event-ttl`", "`2h`"},
		kubeadmList + "  - name: event‸-ttl\n    value: 2h\n":          {"`--event-ttl`", "`2h`"},
		schedulerPod + "    - --v=‸2\n    - --v=4\n":                   {"`--v`", "`4`, from `a.yaml:9`"},
		kubeletUnit + " --feature-gates=Memory‸QoS=true\n":             {"`MemoryQoS`", "Stage: alpha", "`true`"},
		kubeletUnit + " --manifest-url-‸header=X-A:hunter2\n":          {"<redacted>"},
		kubeletUnit + " --feature-gates=Node‸Swap=false\n":             {"**Not in effect:**"},
		realKubelet + "featureGates: {Node‸Swap: false}\n":             {"**Not in effect:**"},
		talosAPI + "      feature-gates: kube:Memory‸QoS=true\n":       {"**In effect:** `true`"},
		pluginArgs + "      scoringStrategy: {‸type: MostAllocated}\n": {"`LeastAllocated`", "**In effect:** `MostAllocated`"},
		encryption + "        ‸secret: hunter2\n":                      {"<redacted>"},
		manager + "---\n" + jobPart + "‸concurrentSyncs: 3\n":          {"**In effect:** `3`"},
		manager + "controllers:\n  job:\n    ‸resyncPeriod: 3m\n":      {"**In effect:** `3m0s`"},
	}
	e := startEditor(t)
	for marked, want := range tests {
		text, cursor := editor.Cursor(marked)
		got := e.Open(editor.URI(filepath.Join(t.TempDir(), "a.yaml")), text).Hover(cursor)
		isMissing := func(part string) bool { return !strings.Contains(got, part) }
		if slices.ContainsFunc(want, isMissing) || strings.Contains(got, "hunter2") {
			t.Errorf("for\n%s\nwant %q, got\n%s", marked, want, got)
		}
	}
}

func TestHoverOnAPatchThatALaterOneOverrides(t *testing.T) {
	const patch = talosKubelet + "    extraConfig: {maxPods: %d}\n    extraArgs: {v: '%[1]d'}\n"
	dir := sample.Write(t, t.TempDir(), map[string]string{
		".config-lint.yaml": "stacks: [{patches: [a.yaml, b.yaml]}]\n",
		"a.yaml":            "",
		"b.yaml":            fmt.Sprintf(patch, 9),
	})
	b := startEditor(t).Open(editor.URI(filepath.Join(dir, "a.yaml")), fmt.Sprintf(patch, 3))
	for _, key := range []string{"maxPods:", "v:"} {
		if got := b.Hover(strings.Index(b.Text, key)); !strings.Contains(got, "`9`, from `b.yaml:") {
			t.Errorf("on %s got\n%s", key, got)
		}
	}
	if got := b.Hover(strings.Index(b.Text, "maxPods")); !strings.Contains(got, "(overrides a.yaml:3") {
		t.Errorf("the patch that lost isn't named in\n%s", got)
	}
}

func TestAHostsFileThatIsOpenedWithAHalfTypedLine(t *testing.T) {
	for text, isOurs := range map[string]bool{
		talosKubelet + "    extraConfig:\n      maxP\n      port: 1\n":  true,
		talosKubelet + "    extraConfig:\n      port: 1\n      maxP\n":  true,
		talosAPI + "      v: \"2\n      a: b\n      c: d\n      e: f\n": true,
		"dns:\n  a: b\n  ima\n" + kubeadmMap:                            true,
		"machine:\n  image: ubuntu\n  dock\n  size: 1\n":                false,
		"a: b\nc\nd: e\n": false,
	} {
		sent, _ := startEditor(t).Open(editor.URI(filepath.Join(t.TempDir(), "a.yaml")), text).Leave()
		saysWhy := len(sent) == 1 && strings.Contains(string(sent[0].Params), "can't be read as YAML")
		if isOurs && !saysWhy || !isOurs && len(sent) > 0 {
			t.Errorf("for\n%s\nthe server sent %d messages", text, len(sent))
		}
	}
}

func TestAnEditorIsShownNoSecret(t *testing.T) {
	sample.Seed(t, 10)
	b := startEditor(t).Open("untitled:1", realKubelet)
	b.Diagnostics()
	words := regexp.MustCompile(`[\w./-]+`)
	showsNone := func(t rapid.TB, text string) {
		b.Set(text)
		shown := []string{fmt.Sprint(b.Diagnostics())}
		for _, action := range b.Actions() {
			shown = append(shown, action.Title)
		}
		for _, word := range words.FindAllStringIndex(text, -1) {
			shown = append(shown, b.Hover(word[0]))
		}
		if i := slices.IndexFunc(shown, showsMarker); i >= 0 {
			t.Fatalf("for\n%s\nthe editor shows\n%s", text, shown[i])
		}
	}
	for _, text := range slices.Concat(slices.Sorted(maps.Values(planted)), slices.Sorted(maps.Values(refused))) {
		showsNone(t, text)
		rapid.Check(t, func(t *rapid.T) {
			showsNone(t, rapid.SampledFrom(carriers).Draw(t, "carrier")(breakAtRandom(t, text)))
		})
	}
}

// fixturesForEditors returns the texts of the faulty files, and of the hosts above.
func fixturesForEditors(t *testing.T) []string {
	t.Helper()
	var texts []string
	for _, name := range sample.Glob(t, "../../testdata/kubernetes/*.*[ln]") { // .yaml and .json
		if text := textOf(t, name); utf8.ValidString(text) {
			texts = append(texts, text)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(completionsInHosts)) {
		text, _ := editor.Cursor(completionsInHosts[name].Text)
		texts = append(texts, text)
	}
	return texts
}

// placesIn returns each offset at which a cursor can stand.
func placesIn(text string) []int {
	var offsets []int
	for offset := range text {
		if !strings.HasSuffix(text[:offset+1], "\r\n") {
			offsets = append(offsets, offset)
		}
	}
	return append(offsets, len(text))
}

func TestHoverAndCompletionAtEveryPosition(t *testing.T) {
	e := startEditor(t)
	hovers, completions := 0, 0
	for _, text := range fixturesForEditors(t) {
		b := e.Open("untitled:1", text)
		for _, offset := range placesIn(text) {
			hovers += min(len(b.Hover(offset)), 1)
			items := b.Complete(offset)
			if len(items) == 0 {
				continue
			}
			completions++
			edited := items[0].TextEdit.Range
			if editor.OffsetOf(text, edited.Start) > offset || editor.OffsetOf(text, edited.End) < offset {
				t.Fatalf("the edit of %+v misses the offset %d of\n%s", items[0], offset, text)
			}
		}
	}
	if hovers < 1000 || completions < 1000 {
		t.Errorf("only %d places have a hover, and %d a completion", hovers, completions)
	}
}

func TestDiagnosticsAfterRandomEditsAreThoseOfCheck(t *testing.T) {
	sample.Seed(t, 150)
	e := startEditor(t)
	name, saved := filepath.Join(t.TempDir(), "a.yaml"), filepath.Join(t.TempDir(), "a.yaml")
	// A file that was once ours always gets its diagnostics, even if they are none.
	b := e.Open(editor.URI(name), realKubelet)
	b.Diagnostics()

	fixtures := fixturesForEditors(t)
	typed := strings.Split("|a| |  |\n|\r\n|: |- |--|=|,|\"|{|]|#|é|😀|---\n|MaxPods: 1\n", "|")
	rapid.Check(t, func(t *rapid.T) {
		b.Set(rapid.SampledFrom(fixtures).Draw(t, "fixture"))
		for range rapid.IntRange(1, 4).Draw(t, "edits") {
			places := placesIn(b.Text)
			first := rapid.IntRange(0, len(places)-1).Draw(t, "place")
			last := min(first+rapid.IntRange(0, 5).Draw(t, "length"), len(places)-1)
			// Most faults are near the end, and most draws are small.
			from, to := places[len(places)-1-last], places[len(places)-1-first]
			b.Replace(from, to, rapid.SampledFrom(typed).Draw(t, "typed"))
			b.Hover(from)
			b.Complete(from)
			b.Actions()

			if change := gocmp.Diff(diagnosticsOfCheck(t, saved, b.Text), asCheckPrints(b.Text, b.Diagnostics())); change != "" {
				t.Fatalf("for\n%s\n-check +server:\n%s", b.Text, change)
			}
		}
	})
}

// printedFault is a diagnostic of "-o json".
type printedFault struct {
	Line, Column, EndLine, EndColumn int
	Severity, Code, Message          string
}

func diagnosticsOfCheck(t *rapid.T, name, text string) []printedFault {
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	stdout, stderr, _ := run("", "--discover", "--kubernetes-version=1.35", "-o", "json", name)
	var printed struct{ Diagnostics []printedFault }
	if err := json.Unmarshal([]byte(stdout), &printed); err != nil {
		t.Fatal(err, stderr)
	}
	for i, fault := range printed.Diagnostics {
		printed.Diagnostics[i].Message = diag.Printable(fault.Message)
	}
	return printed.Diagnostics
}

func asCheckPrints(text string, diagnostics []editor.Diagnostic) []printedFault {
	text = strings.TrimPrefix(text, "\ufeff")
	column := func(p editor.Position) int {
		lineStart := editor.OffsetOf(text, editor.Position{Line: p.Line})
		return utf8.RuneCountInString(text[lineStart:editor.OffsetOf(text, p)]) + 1
	}
	faults := []printedFault{}
	for _, d := range diagnostics {
		if d.Code == "not-checked" {
			continue
		}
		faults = append(faults, printedFault{
			Line:      d.Range.Start.Line + 1,
			Column:    column(d.Range.Start),
			EndLine:   d.Range.End.Line + 1,
			EndColumn: column(d.Range.End),
			Severity:  map[int]string{1: "error", 2: "warning"}[d.Severity],
			Code:      d.Code,
			Message:   d.Message,
		})
	}
	return faults
}

// BenchmarkEditor times a keystroke up to its diagnostics, a hover and a completion, each with the client's share.
func BenchmarkEditor(b *testing.B) {
	inputs := []struct{ name, text string }{
		{name: "50", text: string(sample.Kubelet(realKubelet, 50))},
		{name: "6000", text: string(sample.Kubelet(sample.V1beta2, 6000))},
		{name: "6000-with-3000-errors", text: string(sample.Kubelet(realKubelet, 6000))},
	}
	for _, input := range inputs {
		text := input.text
		key := strings.Index(text, "maxPods")
		buffer := startEditor(b).Open(editor.URI(filepath.Join(b.TempDir(), "kubelet.yaml")), text)
		buffer.Diagnostics()
		b.Run("keystroke/"+input.name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				buffer.Replace(key, key+1, []string{"M", "m"}[i%2])
				buffer.Diagnostics()
			}
		})
		buffer.Set(text)
		buffer.Diagnostics()
		b.Run("hover/"+input.name, func(b *testing.B) {
			for b.Loop() {
				buffer.Hover(key)
			}
		})
		b.Run("completion/"+input.name, func(b *testing.B) {
			for b.Loop() {
				buffer.Complete(key)
			}
		})
	}
}
