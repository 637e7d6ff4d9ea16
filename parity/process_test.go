package parity

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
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

func process(b *testing.B, name, program string, args ...string) sample.Runner {
	return sample.Runner{Name: name, Do: func() error {
		if out, err := exec.CommandContext(b.Context(), program, args...).CombinedOutput(); err != nil {
			return fmt.Errorf("%w: %.500s", err, out)
		}
		return nil
	}}
}

// linters builds ours and kubeconform. It also returns the flags that give kubeconform our schemas.
func linters(b *testing.B) (ours, kubeconform string, withSchemas []string) {
	schemas := b.TempDir()
	lint(b, "schema", "--out", schemas)
	location := schemas + "/{{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json"
	ours = build(b, "..", "./cmd/config-lint")
	kubeconform = build(b, ".", "github.com/yannh/kubeconform/cmd/kubeconform")
	return ours, kubeconform, []string{"-strict", "-ignore-missing-schemas", "-schema-location", location}
}

// BenchmarkRepositories times a check of each clone in the folder that CONFIG_REPOSITORIES names, and of all at once.
func BenchmarkRepositories(b *testing.B) {
	folder := os.Getenv("CONFIG_REPOSITORIES")
	if folder == "" {
		b.Skip("CONFIG_REPOSITORIES names no folder of clones")
	}
	ours, kubeconform, withSchemas := linters(b)
	for _, dir := range append(sample.Glob(b, filepath.Join(folder, "*")), folder) {
		sample.Race(b, filepath.Base(dir), mayFindFaults(process(b, "ours", ours, "--discover", dir)),
			mayFindFaults(process(b, "kubeconform", kubeconform, append(withSchemas, dir)...)))
	}
}

// mayFindFaults lets a linter exit with 1, as it does for most real repositories.
func mayFindFaults(runner sample.Runner) sample.Runner {
	return sample.Runner{Name: runner.Name, Do: func() error {
		err := runner.Do()
		if exit, hasExited := errors.AsType[*exec.ExitError](err); hasExited && exit.ExitCode() == 1 {
			return nil
		}
		return err
	}}
}

// BenchmarkProcess times whole runs of programs. It needs kubeadm on the PATH.
func BenchmarkProcess(b *testing.B) {
	ours, kubeconform, withSchemas := linters(b)
	files := map[string]string{}
	for i := range 10000 {
		name := fmt.Sprintf("%02d/%d.yaml", i/100, i)
		files[name] = strings.Replace(string(sample.Kubelet(kubeletHeader, 50)), "maxPods: 250", fmt.Sprint("maxPods: ", 1+i), 1)
	}
	dir := sample.Write(b, b.TempDir(), files)
	sample.Race(b, "10000-files", process(b, "ours", ours, dir),
		process(b, "kubeconform", kubeconform, append(withSchemas, dir)...))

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
	sample.Race(b, "one-file", process(b, "ours", ours, one),
		process(b, "kubeadm", "kubeadm", "config", "validate", "--config", one))
}
