package ignition_test

import (
	"testing"

	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/hosttest"
)

func TestFinder(t *testing.T) { hosttest.Run(t, cases) }

func FuzzFinder(f *testing.F) { hosttest.Fuzz(f, cases) }

var cases = []hosttest.Case{
	{Name: "Butane", File: "a.bu", Text: `
variant: fcos
version: 1.5.0
systemd:
  units:
  - name: kubelet.service
    contents: |
      [Service]
      ExecStart=/bin/podman run --rm example.com/kubelet:v1.35.0 --config=/etc/kubelet.yaml --rot-dir=/a
storage:
  files:
  - path: /etc/kubelet.yaml
    contents:
      inline: |
        apiVersion: kubelet.config.k8s.io/v1beta1
        kind: KubeletConfiguration
        maxPods: many
  - path: /etc/kubernetes/other.yaml
    contents: {local: other.yaml}
`, Want: []string{"8 error unknown-flag", "16 error wrong-type"}, NotChecked: []string{"kept elsewhere"}},
	{Name: "Ignition", File: "a.ign", Text: `
{"ignition": {"version": "3.4.0"}, "storage": {"files": [
  {"path": "/etc/default/kubelet", "append": [{"source": "data:,KUBELET_ARGS%3D--max-pod%3D1"}]},
  {"path": "/b", "contents": {"source": "data:;base64,aGk=", "compression": "gzip"}}
]}}
`, Want: []string{"2 error unknown-flag"}, NotChecked: []string{"gzip"}},
	{Name: "MachineConfig", Text: `
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
spec:
  config:
    systemd:
      units:
      - name: kubelet.service
        dropins:
        - name: 20-a.conf
          contents: |
            [Service]
            ExecStart=/usr/bin/kubelet --feature-gates=RouteAdvertisements=true \
              --v=x
`, Want: []string{"12 warning feature-gate", "13 error invalid-value"}},
	{Name: "another format with a variant", Text: "variant: blue\nversion: 1\n", IsOthers: true},
}
