//go:build unix

package parity

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/componentconfig/componentconfig/internal/sample"
)

func build(b *testing.B, dir, pkg string) string {
	program := filepath.Join(b.TempDir(), "program")
	if out, err := exec.CommandContext(b.Context(), "go", "build", "-C", dir, "-o", program, pkg).CombinedOutput(); err != nil {
		b.Fatalf("%s", out)
	}
	return program
}

// process times whole runs of a program. Linux counts the memory of this test binary in a child's peak, so that is an upper bound.
func process(b *testing.B, name, program string, args ...string) {
	b.Run(name, func(b *testing.B) {
		if _, err := exec.LookPath(program); err != nil {
			b.Skip(err)
		}
		var peak int64
		for b.Loop() {
			cmd := exec.CommandContext(b.Context(), program, args...)
			if out, err := cmd.CombinedOutput(); err != nil {
				b.Fatalf("%v: %.500s", err, out)
			}
			peak = max(peak, cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
		}
		b.ReportMetric(float64(peak)/1024, "peak-MiB")
	})
}

func BenchmarkProcess(b *testing.B) {
	ours, kubeconform, schemas := build(b, "..", "./cmd/config-lint"), build(b, ".", "github.com/yannh/kubeconform/cmd/kubeconform"), b.TempDir()
	lint(b, "schema", "--out", schemas)
	files := map[string]string{}
	for i := range 10000 {
		files[fmt.Sprintf("%02d/%d.yaml", i/100, i)] = strings.Replace(string(sample.Kubelet(kubeletHeader, 50)), "maxPods: 250", fmt.Sprint("maxPods: ", 1+i), 1)
	}
	dir := sample.Write(b, b.TempDir(), files)
	process(b, "10000-files/ours", ours, dir)
	process(b, "10000-files/kubeconform", kubeconform, "-strict", "-schema-location", schemas+"/{{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json", dir)

	one := write(b, filepath.Join(b.TempDir(), "kubeadm.yaml"), sample.Kubelet(`apiVersion: kubeadm.k8s.io/v1beta4
kind: InitConfiguration
localAPIEndpoint: {advertiseAddress: 192.0.2.1}
nodeRegistration: {criSocket: "unix:///run/containerd/containerd.sock", name: node}
---
apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
kubernetesVersion: v1.34.3
---
`+kubeletHeader, 50))
	process(b, "one-file/ours", ours, one)
	process(b, "one-file/kubeadm", "kubeadm", "config", "validate", "--config", one)
}
