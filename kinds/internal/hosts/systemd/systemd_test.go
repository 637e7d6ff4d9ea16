package systemd_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/hosttest"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/systemd"
)

func TestFinder(t *testing.T) { hosttest.Run(t, cases) }

func FuzzFinder(f *testing.F) { hosttest.Fuzz(f, cases) }

var cases = []hosttest.Case{
	{Name: "continued lines, with comments among them", File: "kubelet.service", Text: `
[Unit]
Description=--max-pod=1
a line that systemd passes over
[Service]
ExecStart=-/usr/bin/kubelet \
# --old=1 \
  --eviction-hard=memory.available<5%%,nodefs.available<10%,imagefs.available<5% \
; another
  --hostname-override=%H "--max-pod=5"
`, Want: []string{"9 error unknown-flag: max-pod"}},
	{
		Name: "CRLF and a long line", File: "a.service",
		Text: "[Service]\r\nExecStart=kubelet \\\r\n --root-dir=/" + strings.Repeat("a", 5000) + " \\\r\n --max-pods=x\r\n",
		Want: []string{"4 error invalid-value"},
	},
	{Name: "variables keep their places", File: "10-a.conf", Text: `
[Service]
Environment="ONE=--max-pods=1 --max-pod=2"
Environment=TWO=many
ExecStart=/bin/kubelet --dropped
ExecStart=
ExecStart=/bin/kubelet $ONE $UNSET \
  --pods-per-core ${TWO}
`, Want: []string{"2 error unknown-flag", "3 error invalid-value"}, NotChecked: []string{"filled in later"}},
	{Name: "a drop-in that only sets a variable", File: "20-a.conf", Text: `
[Service]
Environment="KUBELET_EXTRA_ARGS=--max-pod=2"
Environment="KUBELET_DOCKER_OPTS=--privileged"
`, Want: []string{"2 error unknown-flag"}},
	{Name: "a variable with no quotes", File: "20-a.conf", Text: `
[Service]
Environment=KUBELET_EXTRA_ARGS=--v=2 --max-pods=2
`, Want: []string{"2 warning ignored-value"}},
	{Name: "a missing backslash", File: "a.service", Text: `
[Service]
ExecStart=/bin/kubelet --v=2
  --max-pods=2
`, Want: []string{"3 warning ignored-value: backslash"}},
	{Name: "two backslashes", File: "a.service", Text: `
[Service]
ExecStart=/bin/kubelet \\
  --max-pods=2
`, Want: []string{"2 error invalid-value: backslash"}},
	{Name: "a container, in a template", File: "a.service.tftpl", Text: `
[Service]
Environment=IMAGE=example.com/kubelet:v1.34.1
ExecStartPre=/bin/docker run -d --name kubelet -v /a:/a $${IMAGE} \
  %{ if big ~}
  --max-pods=${pods} \
  %{ else ~}
  --max-pods=10 \
  %{ endif ~}
  --pod-infra-container-image=pause \
  --max-pod=1
`, Want: []string{"9 warning deprecated", "10 error unknown-flag: max-pod"}},
	{Name: "a flag for some releases only", File: "a.service.j2", Text: `
[Service]
ExecStart=/bin/kubelet \
{% if kube_version is version('1.24', '<') %}  --network-plugin=cni \
{% endif %}
  --v=2
`},
	{Name: "a backslash before an empty line", File: "a.service",
		Text: "[Service]\nExecStart=kubelet --v=2 \\\n\nRestart=always\n"},
	{Name: "a backslash at the end", File: "a.service", Text: "[Service]\nExecStart=kubelet --v=2 \\"},
	{Name: "a space after a backslash", File: "a.service", Text: "[Service]\nExecStart=kubelet \\ \n --v=2\n",
		Want: []string{"2 error invalid-value: backslash", "3 warning ignored-value"}},
	{Name: "statements in a unit in YAML", Text: `
unit: |
  [Service]
  ExecStart=/bin/kubelet \
    {{- if .External }}
    --cloud-provider=external \
    {{- end }}
    {{- /* a comment */}}
    {{ .More }}
    --max-pod=1
`, Want: []string{"9 error unknown-flag"}},
	{Name: "hyperkube, through a shell", File: "a.service", Text: `
[Service]
ExecStart=/bin/sh -c 'exec /hyperkube proxy \
  --own-flag=$$A >/var/log/proxy'
`, Want: []string{"3 warning unknown-flag"}},
	{Name: "k3s", File: "k3s.service", Text: `
[Service]
ExecStart=/usr/local/bin/k3s \
  agent \
  '--kubelet-arg' 'max-pod=1'
`, Want: []string{"4 error unknown-flag"}},
	{Name: "another program's unit", File: "a.service", Text: "[Service]\nExecStart=/bin/etcd --name kubelet --odd\n"},
	{Name: "a unit that has nothing of Kubernetes", File: "a.service", Text: "[Service]\nExecStart=/bin/a\n", IsOthers: true},
	{Name: "an open quote", File: "a.service", Text: "[Service]\nExecStart=/bin/kubelet --v=2 'a\n",
		NotChecked: []string{"not closed"}},
	{Name: "an env file", File: "etc/default/kubelet", Text: `
# A comment
KUBELET_KUBEADM_ARGS="--v=2 \
  --max-pod=1" # another
KUBELET_EXTRA_ARGS=--node-labels="a=b" --max-pods x
KUBELET_VERSION=1.35
ARGS='--pods-per-cor=1'
`, Want: []string{"3 error unknown-flag", "4 error invalid-value", "6 error unknown-flag"}},
	{Name: "another program's env file", File: ".env", Text: "KUBECONFIG=/a\nARGS=--odd\n", IsOthers: true},
	{Name: "a unit in a playbook", Text: `
- copy:
    content: |
      [Service]
      ExecStart=/bin/kubelet --max-pod=1
`, Want: []string{"4 error unknown-flag"}},
}

func TestTooManyCommandLinesAreListed(t *testing.T) {
	text := strings.Repeat("KUBE_API_ARGS=--v=2\n", 2001)
	hosttest.Run(t, []hosttest.Case{{File: "a.env", Text: text, NotChecked: []string{"later command lines were left out"}}})
}

func TestSecretsAreMasked(t *testing.T) {
	const secret = "hunter2secret"
	for _, c := range []hosttest.Case{
		{File: "a.env", Text: `KUBELET_ARGS="--max-pod=1 --token=` + secret + `"`},
		{File: "a.env", Text: `KUBELET_ARGS=--max-pod=1 --password ` + secret},
		{File: "a.service", Text: "[Service]\nEnvironment=API_TOKEN=" + secret + ` "KUBELET_ARGS=--max-pod=1"`},
		{File: "a.service", Text: "[Service]\nEnvironment=API_TOKEN=" + secret + "\nExecStart=kubelet --max-pods=${API_TOKEN}"},
		{File: "a.service", Text: "[Service]\nExecStart=kubelet\n--token=" + secret},
		{File: "a.service", Text: "[Service]\nExecStart=k3s agent -t " + secret + " --kubelet-arg=max-pod=1"},
	} {
		report := hosttest.Check(t, c)
		if said := fmt.Sprintf("%#v %v", report.Diagnostics, report.NotChecked); strings.Contains(said, secret) {
			t.Errorf("%s: %s", c.Text, said)
		}
	}
}

func TestLoad(t *testing.T) {
	const files = `unit: |
  [Service]
  Environment=A=--lost B=--b
  ExecStart=/bin/old
dropIn: |
  [Service]
  EnvironmentFile=-/present
  EnvironmentFile=-/absent
  Environment=A=--lost-too
  ExecStart=
  ExecStart=/bin/kubelet $A $B $UNSET --c=${UNSET}$$
/present: |
  A="--a='1 2' --d"
`
	hosttest.WithText(t, files, func(v check.Value) {
		root := v.Parse()[0].Root
		read := func(path string) check.Value { return root.Get(path) }
		service := systemd.Load([]check.Value{root.Get("unit"), root.Get("dropIn")}, read)
		var got []string
		for _, word := range service.CommandLine() {
			got = append(got, fmt.Sprintf("%s@%d", word.Text, word.At.Position().Line))
		}
		if want := "/bin/kubelet@11|--a=1 2@13|--d@13|--b@3|--c=$@11"; strings.Join(got, "|") != want {
			t.Errorf("got %q", got)
		}
		if setups := service.Setups(); len(setups) != 1 || setups[0].Kind != "kubelet" || !setups[0].AllFlags {
			t.Errorf("got %+v", setups)
		}
	})
}
