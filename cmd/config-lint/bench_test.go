package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/internal/sample"
)

// BenchmarkCommands times each command within the process, on a small and on a large input.
func BenchmarkCommands(b *testing.B) {
	files := map[string]string{"patch.yaml": sample.V1beta2 + "maxPods: 7\n"}
	for i := range 1000 {
		files[fmt.Sprintf("many/%d.yaml", i)] = string(sample.Kubelet(realKubelet, 50))
	}
	for _, lines := range []int{50, 6000} {
		text := string(sample.Kubelet(sample.V1beta2, lines))
		files[fmt.Sprint(lines, ".yaml")], files[fmt.Sprint(lines, "-other.yaml")] = text, strings.ReplaceAll(text, ": true", ": false")
		files[fmt.Sprint(lines, "-faulty.yaml")] = strings.ReplaceAll(text, ": true", `: "true"`)
	}
	b.Chdir(sample.Write(b, b.TempDir(), files))
	commands := []string{"many", "schema --out schemas", "explain kubelet.maxPods", "from-flags kubelet -- --max-pods=7 --cluster-dns=10.0.0.10"}
	for _, command := range []string{
		"N.yaml", "N-faulty.yaml", "--diff N-faulty.yaml", "render N.yaml --show-origin", "diff N.yaml N-other.yaml", "migrate N.yaml --to v1beta1 --drop",
		"apply N.yaml --config patch.yaml --config-dir d --field-manager m --dry-run",
	} {
		commands = append(commands, strings.ReplaceAll(command, "N", "50"), strings.ReplaceAll(command, "N", "6000"))
	}
	for _, command := range commands {
		b.Run(command, func(b *testing.B) {
			for b.Loop() {
				if _, stderr, exit := run("", strings.Fields(command)...); exit > 1 {
					b.Fatal(stderr)
				}
			}
		})
	}
}

// BenchmarkBadInput times files of a size and of ten times that.
func BenchmarkBadInput(b *testing.B) {
	for name, line := range map[string]string{
		"unknown": "key%d: 1\n", "duplicate": "maxPods: %d\n", "gates": "featureGates:\n^  Gate%d: true\n", "signals": "evictionHard:\n^  s%d: x\n",
		"ciphers": "tlsCipherSuites:\n^- c%d\n", "wrong-type": "clusterDNS:\n^- %d\n", "one-line": "clusterDNS: [^a%d, ^]", "documents": "---\nmaxPods: %d\n",
		"list":    "---\napiVersion: v1\nkind: List\nitems:\n^- apiVersion: v1\n  kind: ConfigMap\n  data:\n    a: |\n      apiVersion: kubelet.config.k8s.io/v1beta1\n      kind: KubeletConfiguration\n      MaxPods: %d\n",
		"secrets": "port: -1\nstaticPodURLHeader:\n^  h%d: x\n",
	} {
		for _, n := range []int{5000, 50000} {
			parts := strings.Split(line, "^")
			if len(parts) == 1 {
				parts = []string{"", line}
			}
			text := []byte(realKubelet + parts[0])
			for i := range n {
				text = fmt.Appendf(text, parts[1], i)
			}
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					run(string(text)+strings.Join(parts[2:], ""), "-")
				}
			})
		}
	}
}
