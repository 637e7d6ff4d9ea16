package hosts_test

import (
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/hosttest"
)

func TestAScanAndTheHookOpenTheSameFiles(t *testing.T) {
	hooks, err := os.ReadFile("../../../.pre-commit-hooks.yaml")
	if err != nil {
		t.Fatal(err)
	}
	hook := regexp.MustCompile(string(regexp.MustCompile(`files: (.*)`).FindSubmatch(hooks)[1]))

	opened := []string{
		"a.service", ".env", "a/b.env", "a.patch", "a.bu", "a.ign", "a.mime", "a.yaml.j2", "a.jinja", "a.tpl", "a.tmpl", "a.tftpl",
		"a.gotmpl", "a.template", "etc/default/kubelet", "a/etc/sysconfig/kube-proxy", "user-data", "a/userdata.txt",
		"cloud-init.cfg", "eks_user_data_gpu.sh",
	}
	for _, name := range append([]string{"a.go", "a.sh", "bin/kubelet", "a.tf", "user_data.go", "a.service.bak"}, opened...) {
		isScanned := slices.ContainsFunc(hosts.Finders(), func(f check.Finder) bool { return f.Opens != nil && f.Opens(name) })
		if want := slices.Contains(opened, name); isScanned != want || hook.MatchString(name) != want {
			t.Errorf("%s: a scan opens it: %t; the hook: %t", name, isScanned, hook.MatchString(name))
		}
	}
}

func TestADiffIsSkipped(t *testing.T) {
	hosttest.Run(t, []hosttest.Case{{File: "a.patch", IsOthers: true, Text: `
diff --git a/a.yaml b/a.yaml
--- a/a.yaml
+++ b/a.yaml
@@ -1,3 +1,2 @@
 apiVersion: kubelet.config.k8s.io/v1beta1
 kind: KubeletConfiguration
-maxPods: 1
`}})
}
