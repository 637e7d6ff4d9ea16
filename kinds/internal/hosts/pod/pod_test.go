package pod_test

import (
	"testing"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/hosttest"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/pod"
)

func TestFinder(t *testing.T) { hosttest.Run(t, cases) }

func FuzzFinder(f *testing.F) { hosttest.Fuzz(f, cases) }

// start takes five lines.
const start = `apiVersion: v1
kind: Pod
metadata: {name: a}
spec:
  containers:
`

const proxyConfig = `apiVersion: v1
kind: ConfigMap
metadata: {name: proxy}
data:
  file: |
    apiVersion: kubeproxy.config.k8s.io/v1alpha1
    kind: KubeProxyConfiguration
    mod: nftables
`

const proxy = `apiVersion: apps/v1
kind: DaemonSet
spec:
  selector: {}
  template:
    spec:
      containers:
      - image: registry.k8s.io/kube-proxy:v1.35.0
        command: [kube-proxy, --config=/etc/proxy/config.conf]
        volumeMounts: [{name: config, mountPath: /etc/proxy/}]
      volumes:
      - name: config
        configMap: {name: proxy, items: [{key: file, path: config.conf}]}
`

var cases = []hosttest.Case{
	{Name: "command and args, with variables", Text: start + `  - image: registry.k8s.io/kube-scheduler:v1.35.0
    env:
    - {name: PORT, value: high}
    - {name: IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
    command: [/usr/local/bin/kube-scheduler, --bind-address=$(IP)]
    args:
    - --secure-port
    - $(PORT)
    - --leader-elct=true
`, Want: []string{"8 error invalid-value", "14 error unknown-flag"}},
	{Name: "by the image, in its release", Text: start + `  - image: mirror.example.com:5000/kubelet-amd64:v1.34.2@sha256:abc
    args: [--pod-infra-container-image=pause]
`, Want: []string{"7 warning deprecated: removed in 1.35"}},
	{Name: "in a bundle", Text: "kind: Namespace\n---\n" + start + `  - command: [kube-proxy, --proxy-mod=nftables]
---
kind: Service
`, Want: []string{"8 error unknown-flag"}},
	{Name: "a component that only another document names", IsOthers: true, Text: start + `  - command: [agent]
---
kind: Role
metadata: {name: kube-proxy}
`},
	{Name: "by an anchor in another document", Text: `command: &run [kube-proxy, --proxy-mod=nftables]
---
` + start + `  - command: *run
`, Want: []string{"1 error unknown-flag"}},
	{Name: "a word before the flags", Text: start + `  - image: registry.k8s.io/kube-proxy:v1.35.0
    command: [kube-proxy, /etc/proxy.yaml, --v=2]
`, Want: []string{"7 error invalid-value: the word after the program is no flag"}},
	{Name: "a subcommand of a custom build", Text: start + `  - image: example.com/kube-scheduler:v0.30.6
    command: [kube-scheduler, serve, --v=2]
`},
	{Name: "through a shell", Text: start + `  - image: registry.k8s.io/kube-proxy:v1.35.0
    command:
    - /bin/sh
    - -ec
    - |
      cp /a /made
      exec kube-proxy --kubeconfig=/made --hostname-override="$name" \
        --proxy-mod=nftables 2>&1
`, Want: []string{"13 error unknown-flag"}},
	{Name: "a custom build", Text: start + `  - image: example.com/kube-scheduler:v0.30.6
    command: [/bin/kube-scheduler, --own-flag=1, --config=/in/the/image.yaml]
`, Want: []string{"7 warning unknown-flag: unless this build"}},
	{Name: "another program in a component's image", IsOthers: true, Text: start + `  - image: registry.k8s.io/kube-proxy:v1.35.0
    command: [iptables, --list]
`},
	{Name: "items that are no strings", Text: start + `  - image: registry.k8s.io/kube-scheduler:v1.35.0
    command:
    - kube-scheduler
    - --master=a:
    - --v
    - 2
`, Want: []string{"9 error wrong-type: as a map", "11 error wrong-type"}},
	{Name: "a file outside the mounts", Text: start + `  - image: registry.k8s.io/kube-scheduler:v1.35.0
    command:
    - kube-scheduler
    - --authentication-kubeconfig=/etc/a/kubeconfig
    - --config=/etc/ab/config.yaml
    volumeMounts: [{name: a, mountPath: /etc/a}]
`, Want: []string{"10 error missing-file: none of the container's mounts"}},
	{Name: "mounts that a template adds to", Text: start + `  - image: registry.k8s.io/kube-scheduler:v1.35.0
    command: [kube-scheduler, --config=/etc/b/config.yaml]
    volumeMounts:
    - {name: a, mountPath: /etc/a}
    {{- toYaml .Values.mounts | nindent 4 }}
`},
	{Name: "a patch", Text: start + "  - name: a\n    command: [kube-apiserver, --audit-policy-file=/a]\n"},
	{Name: "a ConfigMap before", Text: proxyConfig + "---\n" + proxy, Want: []string{"8 warning unknown-field"}},
	{Name: "a ConfigMap after", Text: proxy + "---\n" + proxyConfig, Want: []string{"22 warning unknown-field"}},
}

func TestAConfigMapIsJudgedOnceAndWithItsFlags(t *testing.T) {
	for _, text := range []string{proxyConfig + "---\n" + proxy, proxy + "---\n" + proxyConfig} {
		results := hosttest.Check(t, hosttest.Case{Text: text}).Results
		if len(results) != 1 || len(results[0].Setup.Layers) != 1 || results[0].Target.Release != "1.35" {
			t.Errorf("got %d results: %+v", len(results), results)
		}
	}
}

func TestHostPath(t *testing.T) {
	text := start + `  - command: [kube-scheduler]
    volumeMounts:
    - {name: a, mountPath: /in/deep, subPath: sub}
    - {name: a, mountPath: /in}
    - {name: b, mountPath: /in/other}
  volumes: [{name: a, hostPath: {path: /node}}, {name: b, emptyDir: {}}]
`
	hosttest.WithText(t, text, func(v check.Value) {
		container := pod.Containers(v.Parse()[0])[0]
		for name, want := range map[string]string{
			"/in/a": "/node/a", "/in": "/node", "/in/deep/a": "/node/sub/a", "/in/other/a": "", "/inner": "", "/in/../a": "",
		} {
			if got, ok := container.HostPath(name); got != want || ok != (want != "") {
				t.Errorf("%s: got %q", name, got)
			}
		}
	})
}
