package main

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/internal/sample"
)

// growing is a command whose input has some number of like things. Its cost must be linear in that number.
type growing struct {
	name, command string
	files         func(count int) map[string]string
	// want is in the output, which shows that the work was done.
	want string
}

// repeated returns count copies of a text, with 1, 2 and so on in the place of NUMBER.
func repeated(part string, count int) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(strings.ReplaceAll(part, "NUMBER", fmt.Sprint(i+1)))
	}
	return text.String()
}

// oneFile makes a.yaml, of a start and a part that repeats.
func oneFile(start, part string) func(int) map[string]string {
	return func(count int) map[string]string { return map[string]string{"a.yaml": start + repeated(part, count)} }
}

// manyFiles makes files of one text in one folder.
func manyFiles(text string) func(int) map[string]string {
	return func(count int) map[string]string {
		files := map[string]string{}
		for i := range count {
			files[fmt.Sprintf("node%d.yaml", i)] = repeated(text, 1)
		}
		return files
	}
}

// withDropIns makes drop-ins in d, and an a.yaml as oneFile does. All have the header that main.yaml has alone.
func withDropIns(header, dropIn, start, part string) func(int) map[string]string {
	return func(count int) map[string]string {
		files := map[string]string{"main.yaml": header}
		for i := range count {
			files[fmt.Sprintf("d/n%05d.conf", i)] = header + strings.ReplaceAll(dropIn, "NUMBER", fmt.Sprint(i+1))
		}
		maps.Copy(files, oneFile(header+start, part)(count))
		return files
	}
}

func growingCommands() []growing {
	const (
		forceApply = "apply a.yaml --config main.yaml --config-dir d --force-conflicts --dry-run --field-manager "
		oldConfig  = sample.V1beta1 + "tlsCertFile: /a # one\ntlsPrivateKeyFile: /b\nmaxPods: NUMBER\n"
		configMap  = "apiVersion: v1\nkind: ConfigMap\ndata:\n"
		upgrade    = "upgrade a.yaml --from 1.34 --to 1.35 --diff"
		goneGate   = realKubelet + "featureGates:\n  UserNamespacesPodSecurityStandards: "
		goneFlags  = "---\napiVersion: bootstrap.cluster.x-k8s.io/v1beta2\nkind: KubeadmConfig\nspec:\n joinConfiguration:\n" +
			"  nodeRegistration:\n   kubeletExtraArgs:\n" +
			"   - {name: pod-infra-container-image, value: pNUMBER}\n" +
			"   - {name: feature-gates, value: UserNamespacesPodSecurityStandards=false}\n"
		taint = "- key: kNUMBER\n  effect: NoSchedule\n  Value: v\n"
	)
	key := "  kNUMBER.yaml: |\n    " + strings.ReplaceAll(oldConfig, "\n", "\n    ") + "\n"
	headers := withDropIns(realKubelet, "staticPodURLHeader: {hNUMBER: [a]}\n", "staticPodURLHeader:\n", "  hNUMBER: [b]\n")
	sameFields := withDropIns(realKubelet, "maxPods: NUMBER\npodsPerCore: 1\n", "maxPods: 7777\npodsPerCore: 2\n", "")
	return []growing{
		{name: "drop-ins", command: "main.yaml --config-dir d", files: headers, want: "0 errors"},
		{name: "drop-ins-1.30", command: "main.yaml --config-dir d --kubernetes-version 1.30", files: headers, want: "0 errors"},

		{name: "fix-one-insecure", command: "--diff a.yaml", want: "held back: readOnlyPort",
			files: oneFile(realKubelet+"ReadOnlyPort: 10255\nregisterWithTaints:\n", taint)},
		{name: "fix-one-invalid", command: "--diff a.yaml", want: "would no longer start",
			files: oneFile(realKubelet+"ImageGCLowThresholdPercent: 99\nregisterWithTaints:\n", taint)},
		{name: "fix-each-document", command: "--diff a.yaml", want: "would no longer start",
			files: oneFile("", realKubelet+"MaxPods: NUMBER\nReadOnlyPort: 10255\nImageGCLowThresholdPercent: 99\n---\n")},
		{name: "fix-unsafe", command: "--diff --unsafe-fixes a.yaml", want: "+imageGCLowThresholdPercent",
			files: oneFile(realKubelet+"ImageGCLowThresholdPercent: 99\n", "---\n"+realKubelet+"MaxPods: NUMBER\n")},

		{name: "upgrade-gates", command: upgrade, want: "held back",
			files: oneFile("", goneGate+"false\n---\n"+goneGate+"true\n---\n")},
		{name: "upgrade-flags", command: upgrade, want: "a.yaml:26: would be fixed",
			files: oneFile("", goneFlags)},

		{name: "migrate-documents", command: "migrate a.yaml --to v1beta2", want: "certFile: /a # one",
			files: oneFile("", "---\n"+oldConfig)},
		{name: "migrate-keys", command: "migrate a.yaml --to v1beta2", want: "certFile: /a # one",
			files: oneFile(configMap, key)},
		{name: "migrate-configmaps", command: "migrate a.yaml --to v1beta2", want: "certFile: /a # one",
			files: oneFile("", "---\n"+configMap+key)},
		{name: "migrate-map", command: "migrate a.yaml --to v1beta2", want: "G1: true",
			files: oneFile(sample.V1beta1+"featureGates:\n", "  GNUMBER: true\n")},
		{name: "migrate-folder", command: "migrate . --to v1beta2", want: "0 not moved", files: manyFiles(oldConfig)},

		{name: "apply-one-field", command: forceApply + "a", files: sameFields, want: "7777"},
		{name: "apply-a-field-each", command: forceApply + "a", files: headers, want: "staticPodURLHeader"},
		{name: "apply-last", command: forceApply + "z", files: sameFields, want: "7777"},
	}
}

// prepare writes the input, and returns a function that runs the command.
func (g growing) prepare(t testing.TB, count int) func() {
	t.Chdir(sample.Write(t, t.TempDir(), g.files(count)))
	return func() {
		stdout, stderr, _ := run("", strings.Fields(g.command)...)
		if !strings.Contains(stdout+stderr, g.want) {
			t.Fatalf("the output lacks %q:\n%s%s", g.want, stdout, stderr)
		}
	}
}

func TestAllocationsGrowAsTheInputDoes(t *testing.T) {
	for _, g := range growingCommands() {
		t.Run(g.name, func(t *testing.T) {
			allocations := func(count int) float64 { return testing.AllocsPerRun(1, g.prepare(t, count)) }
			base := allocations(4)
			early := (allocations(14) - base) / 10
			late := (allocations(104) - base) / 100
			if late > 1.3*early {
				t.Errorf("each of 10 more takes %.0f allocations, and each of 100 more %.0f", early, late)
			}
		})
	}
}

// BenchmarkGrowth times each command on an input and on ten times that.
func BenchmarkGrowth(b *testing.B) {
	for _, g := range growingCommands() {
		for _, count := range []int{90, 900} {
			b.Run(fmt.Sprint(g.name, "/", count), func(b *testing.B) {
				b.ReportAllocs()
				command := g.prepare(b, count)
				for b.Loop() {
					command()
				}
			})
		}
	}
}
