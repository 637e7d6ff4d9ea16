package program_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/hosttest"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/program"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/shell"
)

func TestFind(t *testing.T) {
	for line, want := range map[string]string{
		"sudo -u kubelet /opt/kubelet --a":                                "kubelet [--a]",
		"env -C /var/lib/kubelet kube-proxy --a":                          "kube-proxy [--a]",
		"sudo -E A=b /opt/kubelet --a":                                    "kubelet [--a]",
		"{{ bin }}/kube-proxy --a":                                        "kube-proxy [--a]",
		"/go-runner --log-file=/a kube-apiserver --a":                     "kube-apiserver [--a]",
		"bash -e -c 'true; kube-scheduler --a'":                           "kube-scheduler [--a]",
		"hyperkube controller-manager --a":                                "kube-controller-manager [--a] custom",
		"docker run --rm --name kubelet a/kube-proxy:v1.33.2-eks.1 --a":   "kube-proxy [--a] 1.33",
		"docker run $OPTIONS -v /a:/a a/kubelet:$TAG --a":                 "kubelet [--a]",
		"podman run --entrypoint /kube-scheduler a/own:v1.33.0 --a":       "kube-scheduler [--a] custom",
		"docker run a/hyperkube:v1.18.3 /hyperkube kubelet --a":           "kubelet [--a] 1.18 custom",
		"docker run a/scheduler-plugins/kube-scheduler:$TAG --a":          "kube-scheduler [--a] custom",
		"docker run --entrypoint cp a/kubelet:v1.33.0 --force /kubelet /": "",
		"docker run --name kubelet a/etcd --a":                            "",
		"${kubelet_binary_path} --a":                                      "kubelet [--a]",
		"$KUBECTL_BIN --a":                                                "",
		"/usr/lib/coreos/kubelet-wrapper --a":                             "kubelet [--a] custom",
		"docker run a/operator --service=kube-system/kubelet --a":         "",
		"docker run a/driver ROOT=/var/lib/kubelet --a":                   "",
		"docker logs kubelet":                                             "",
		"systemctl restart kubelet":                                       "",
	} {
		hosttest.WithText(t, line, func(v check.Value) {
			words, _ := shell.TextOf(v).Split()
			got := ""
			for _, start := range program.Find(words) {
				got += fmt.Sprintln(start.Kind, start.Args, start.Release)
				if start.IsCustom {
					got += "custom"
				}
			}
			if strings.Join(strings.Fields(got), " ") != want {
				t.Errorf("%s: got %q", line, got)
			}
		})
	}
}
