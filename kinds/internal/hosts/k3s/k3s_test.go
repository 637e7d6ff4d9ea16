package k3s_test

import (
	"testing"

	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/hosttest"
)

var cases = []hosttest.Case{
	{
		Name: "each way to write a flag",
		Text: `
kubelet-arg: [max-pods=200, --v=2, rotate-server-certificates, config, /etc/kubelet.yaml]
kube-apiserver-arg+: [enable-admission-plugins+=AlwaysPullImages]
kube-scheduler-arg: bind-address=0.0.0.0
kube-cloud-controller-manager-arg: [anything=1]
kube-controller-arg: [v=2]
etcd-arg: [anything=1]`,
	},
	{
		Name: "a config with no flags",
		Text: `
write-kubeconfig-mode: '644'`,
	},
	{
		Name: "unknown flags",
		Text: `
kubelet-arg:
- max-pod=200
kube-proxy-arg: proxy-mod=ipvs`,
		Want: []string{"2 error unknown-flag: max-pods", "3 error unknown-flag: proxy-mode"},
	},
	{
		Name: "a component that is off",
		Text: `
disable-kube-proxy: true
kube-proxy-arg: [gone=1]`,
		NotChecked: []string{"disable-kube-proxy"},
	},
	{
		Name: "a key twice",
		Text: `
kubelet-arg: max-pods=200
kubelet-arg: v=2`,
		Want: []string{"2 warning duplicate-field: are lost"},
	},
	{
		Name: "a key that adds",
		Text: `
kubelet-arg: max-pod=200
kubelet-arg+: v=2`,
		Want: []string{"1 error unknown-flag"},
	},
	{
		Name: "a key in each branch of a template",
		File: "config.yaml.j2",
		Text: `
{% if big %}
kubelet-arg: max-pods=200
{% else %}
kubelet-arg: max-pods=20
{% endif %}`,
	},
	{
		Name: "a map for a flag",
		Text: `
kubelet-arg:
- max-pods: 200`,
		Want: []string{"2 error wrong-type: name=value"},
	},
	{
		Name: "a misspelt key",
		Text: `
tls-san: [a]
kubelet-args: [max-pods=200]`,
		Want: []string{"2 warning unknown-field: kubelet-arg\"?"},
	},
	{
		Name: "a misspelt key in the config's own file",
		File: "k3s/config.yaml",
		Text: `
kublet-arg: max-pods=200`,
		Want: []string{"1 warning unknown-field"},
	},
	{
		Name: "another tool's key",
		Text: `
kubelet_args: [anything]`,
		IsOthers: true,
	},
	{
		Name: "a schema",
		Text: `
properties:
  kubelet-arg: {type: array}`,
		IsOthers: true,
	},
	{
		Name: "a playbook",
		Text: `
- hosts: servers
  vars:
    k3s_release_version: v1.32.1+k3s1
    k3s_server:
      kube-apiserver-arg:
      - "{{ more }}"
      - "oidc-client-id={{ id }}"
      - feature-gates=ValidatingAdmissionPolicy=true`,
		Want: []string{"8 error feature-gate: 1.32"},
	},
	{
		Name: "a text in a playbook",
		Text: `
- copy:
    content: |
      kubelet-arg:
      - max-pods=many`,
		Want: []string{"4 error invalid-value"},
	},
	{
		Name: "k3d",
		Text: `
apiVersion: k3d.io/v1alpha5
kind: Simple
options:
  k3s:
    extraArgs:
    - {arg: --disable=traefik, nodeFilters: ["server:*"]}
    - {arg: --kubelet-arg=max-pods=50, nodeFilters: ["server:*"]}
    - {arg: --kubelet-arg=max-pods=99, nodeFilters: ["agent:*"]}
    - {arg: --kubelet-arg}
    - {arg: max-pod=99}
    - {arg: --kubelet-args=v=2}`,
		Want: []string{"10 error unknown-flag: max-pods", "11 error unknown-flag: --kubelet-arg\"?"},
	},
}

func TestFinder(t *testing.T) { hosttest.Run(t, cases) }

func FuzzFinder(f *testing.F) { hosttest.Fuzz(f, cases) }
