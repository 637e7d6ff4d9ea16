package cloudinit_test

import (
	"encoding/base64"
	"testing"

	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/hosttest"
)

func TestFinder(t *testing.T) { hosttest.Run(t, cases) }

func FuzzFinder(f *testing.F) { hosttest.Fuzz(f, cases) }

const faulty = "#cloud-config\nwrite_files:\n- path: /etc/default/kubelet\n  content: KUBELET_EXTRA_ARGS=--max-pod=1\n"

func encoded(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

var cases = []hosttest.Case{
	{Name: "a file", Text: faulty, Want: []string{"4 error unknown-flag"}},
	{Name: "all in base64", File: "user-data", Text: encoded(faulty), Want: []string{"1 error unknown-flag"}},
	{Name: "encoded files", Text: `
write_files:
- {path: /a, encoding: b64, content: ` + encoded("KUBELET_ARGS=--max-pod=1") + `}
- {path: /b, encoding: gz+b64, content: aGk=}
`, Want: []string{"2 error unknown-flag"}, NotChecked: []string{"gzip"}},
	{Name: "a unit, its env file and its config go together", Text: `
#cloud-config
write_files:
- path: /etc/systemd/system/kubelet.service
  content: |
    [Service]
    EnvironmentFile=/etc/node
    ExecStart=/bin/kubelet --config /etc/config.yaml $MORE
- path: /etc/node
  content: MORE=--image-gc-high-threshold=95
- path: /etc/config.yaml
  content: |
    apiVersion: kubelet.config.k8s.io/v1beta1
    kind: KubeletConfiguration
    imageGCLowThresholdPercent: 90
- path: /etc/config.yaml
  append: true
  content: |
    maxPods: many
`, Want: []string{"18 error wrong-type"}},
	{Name: "CoreOS' units, and commands", Text: `
#cloud-config
coreos:
  units:
  - name: kubelet.service
    content: "[Service]\nExecStart=/bin/kubelet $MORE"
    drop-ins:
    - name: a.conf
      content: |
        [Service]
        Environment=MORE=--max-pod=1
runcmd:
- /etc/eks/bootstrap.sh a --kubelet-extra-args '--max-pods=x'
- [sh, -c, "kubelet --pods-per-cor=1"]
`, Want: []string{"10 error unknown-flag", "12 error invalid-value", "13 error unknown-flag"}},
	{Name: "a slip in a key", Text: "#cloud-config\nwrite_files:\n- path: /etc/default/kubelet\n  contents: a\n",
		Want: []string{"4 warning unknown-field"}},
	{Name: "broken", Text: "#cloud-config\nruncmd: [kubelet\n", Want: []string{"2 error syntax"}},
	{Name: "MIME", File: "a.mime", Text: `
Content-Type: multipart/mixed; boundary="B"

--B
Content-Type: text/x-shellscript

KUBELET_ARGS=--max-pods=x
--B
Content-Type: text/cloud-config

` + faulty, Want: []string{"6 error invalid-value", "13 error unknown-flag"}, NotChecked: []string{"closing boundary"}},
}
