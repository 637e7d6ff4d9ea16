package script_test

import (
	"testing"

	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/hosttest"
)

func TestFinder(t *testing.T) { hosttest.Run(t, cases) }

func FuzzFinder(f *testing.F) { hosttest.Fuzz(f, cases) }

var cases = []hosttest.Case{
	{Name: "bootstrap.sh", File: "userdata.tpl", Text: `
set -e
/etc/eks/bootstrap.sh ${cluster} --use-max-pods false \
  --kubelet-extra-args "--eviction-hard=memory.available<1Gi --node-labels=a=$b \
    --max-pod=5"
`, Want: []string{"4 error unknown-flag"}},
	{Name: "variables, and echo", File: "a.sh", Text: `
export KUBELET_EXTRA_ARGS='--max-pod=5'
echo "KUBELET_EXTRA_ARGS=--node-ip=$ip --max-pods=x" | sudo tee /etc/default/kubelet
kube-apiserver --version
systemctl restart kubelet --no-block
`, Want: []string{"1 error unknown-flag", "2 error invalid-value"}},
	{Name: "heredocs keep their lines", File: "a", Text: `
#!/usr/bin/env bash
cat <<END | sudo tee /etc/systemd/system/kubelet.service
[Service]
ExecStart=/bin/kubelet \\
  --node-ip=$ip \$MORE \
  --v=2 \\
  --max-pod=1
END
cat >/var/lib/kubelet/config.yaml <<-END
	apiVersion: kubelet.config.k8s.io/v1beta1
	kind: KubeletConfiguration
	maxPods: $pods
	podsPerCore: many
	END
`, Want: []string{"7 error unknown-flag", "13 error wrong-type"}, NotChecked: []string{"maxPods"}},
	{Name: "a shell's own expansions are no statements", File: "a.sh", Text: `
[[ ${#nodes[@]} -gt 0 && $(/bin/date) > 1 ]]
kubelet --max-pod=1
`, Want: []string{"2 error unknown-flag"}},
	{Name: "a broken script", File: "a.sh", Text: "kubelet --max-pod=1\nif true\n", Want: []string{"1 error unknown-flag"},
		NotChecked: []string{"can't be read to its end"}},
}
