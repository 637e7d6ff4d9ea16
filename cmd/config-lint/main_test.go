package main

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"
	"pgregory.net/rapid"

	"github.com/componentconfig/componentconfig/internal/sample"
)

var update = flag.Bool("update", false, "rewrite the expected output in scripts")

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"config-lint": main}) }

func TestScripts(t *testing.T) { sample.Scripts(t, *update) }

// run returns a command's standard output, its standard error and its exit code.
func run(stdin string, args ...string) (string, string, int) {
	var stdout, stderr bytes.Buffer
	exit := linter().Run(context.Background(), args, strings.NewReader(stdin), &stdout, &stderr)
	return stdout.String(), stderr.String(), exit
}

func TestFromFlagsThenLoadingEqualsTheFlags(t *testing.T) {
	sample.Seed(t, 100)
	flags := strings.Fields(`--max-pods=110 --max-pods=3 --read-only-port=0 --anonymous-auth=false --authentication-token-webhook --authorization-mode=Webhook
		--node-status-update-frequency=4s --cluster-dns=1.1.1.1,2.2.2.2 --cluster-dns=3.3.3.3 --eviction-hard=memory.available<1Gi --eviction-hard= --resolv-conf=
		--feature-gates=GracefulNodeShutdown=true --kube-reserved=cpu=1 --fail-swap-on=false --healthz-port=0 --cluster-domain=no`)
	for _, kind := range []string{"kubelet", "example-kubelet", "kubelet.config.example.com/v1beta1/KubeletConfiguration"} {
		rapid.Check(t, func(t *rapid.T) {
			typed := rapid.SliceOfN(rapid.SampledFrom(flags), 0, 6).Draw(t, "flags")
			want, _, wantExit := run("", append([]string{"render", "--kind", kind, "--"}, typed...)...)
			file, stderr, exit := run("", append([]string{"from-flags", kind, "--"}, typed...)...)
			if _, _, drift := run(file, "diff", "-", writeTemp(t, want)); wantExit+exit+drift != 0 || stderr != "" {
				t.Fatalf("exits %d %d %d\n%s\n%s\n%s", wantExit, exit, drift, stderr, file, want)
			}
			// The file is the smallest: no line at the top level can go.
			for _, line := range strings.SplitAfter(file, "\n")[2:] {
				if strings.Contains(line, ": ") && line[0] != ' ' {
					if _, _, drift := run(strings.Replace(file, line, "", 1), "diff", "-", writeTemp(t, want)); drift == 0 {
						t.Fatalf("%s is not needed in\n%s", line, file)
					}
				}
			}
		})
	}
}

func writeTemp(t *rapid.T, text string) string {
	f, err := os.CreateTemp("", "config")
	if err == nil {
		t.Cleanup(func() { _ = os.Remove(f.Name()) })
		_, err = f.WriteString(text)
	}
	if err != nil || f.Close() != nil {
		t.Fatal(err)
	}
	return f.Name()
}

func TestADozenAppliesTakeTurns(t *testing.T) {
	dir := sample.Write(t, t.TempDir(), map[string]string{"main.yaml": sample.V1beta2})
	for _, force := range []bool{false, true} {
		var racers sync.WaitGroup
		folder := filepath.Join(dir, fmt.Sprint(force))
		for i := range 12 {
			racers.Go(func() {
				cmd := exec.CommandContext(t.Context(), "config-lint", "apply", "-", "--config", dir+"/main.yaml", "--config-dir", folder,
					fmt.Sprint("--field-manager=m", i), fmt.Sprint("--force-conflicts=", force))
				cmd.Stdin = strings.NewReader(fmt.Sprintf("%smaxPods: %d\nfeatureGates: {G%[2]d: true}\n", sample.V1beta2, i))
				if out, err := cmd.CombinedOutput(); err != nil && (force || !bytes.Contains(out, []byte("[conflict]"))) {
					t.Errorf("%v: %s", err, out)
				}
			})
		}
		racers.Wait()
		owners, _, _ := run("", "render", dir+"/main.yaml", "--config-dir", folder, "--managed-fields")
		if got, want := []int{strings.Count(owners, "f:maxPods"), strings.Count(owners, "f:G")}, []int{1, map[bool]int{false: 1, true: 12}[force]}; !cmp.Equal(got, want) {
			t.Errorf("force %t:\n%s", force, owners)
		}
	}
}
