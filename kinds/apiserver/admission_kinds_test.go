package apiserver_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/apiserver"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
)

const (
	admissionStart = "apiVersion: apiserver.config.k8s.io/v1\nkind: AdmissionConfiguration\nplugins:\n"

	podSecurity    = "apiVersion: pod-security.admission.config.k8s.io/v1\nkind: PodSecurityConfiguration\n"
	eventRateLimit = "apiVersion: eventratelimit.admission.k8s.io/v1alpha1\nkind: Configuration\n"
	quota          = "apiVersion: apiserver.config.k8s.io/v1\nkind: ResourceQuotaConfiguration\n"
	legacyQuota    = "apiVersion: resourcequota.admission.k8s.io/v1beta1\nkind: Configuration\n"
	webhook        = "apiVersion: apiserver.config.k8s.io/v1\nkind: WebhookAdmissionConfiguration\n"
	legacyWebhook  = "apiVersion: apiserver.config.k8s.io/v1alpha1\nkind: WebhookAdmission\n"
)

// inline returns an AdmissionConfiguration in which a plugin's config starts on line 6.
func inline(plugin, config string) string {
	return admissionStart + "- name: " + plugin + "\n  configuration:\n    " + strings.ReplaceAll(config, "\n", "\n    ") + "\n"
}

func byPath(plugin, path string) string {
	return admissionStart + "- name: " + plugin + "\n  path: " + path + "\n"
}

func writeFiles(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func admissionWorkspace(t *testing.T, kubernetesVersion string) *check.Workspace {
	t.Helper()
	finders := []check.Finder{apiserver.HeaderlessFinder()}
	suite := check.Suite{Kinds: apiserver.ConfigKinds(), Releases: release.Names(), Finders: finders}
	workspace, err := check.NewWorkspace(suite, check.Options{Release: kubernetesVersion, Discover: true})
	if err != nil {
		t.Fatal(err)
	}
	return workspace
}

// lintPath returns the diagnostics as "FILE:LINE SEVERITY CODE", and the reasons for what was not checked.
func lintPath(t *testing.T, kubernetesVersion, path string) (found, notChecked string) {
	t.Helper()
	var diagnostics, reasons []string
	for report, err := range admissionWorkspace(t, kubernetesVersion).Check(t.Context(), path) {
		if err != nil {
			t.Fatal(err)
		}
		for _, d := range report.Diagnostics {
			file := filepath.Base(d.Position.File)
			diagnostics = append(diagnostics, fmt.Sprintf("%s:%d %s %s", file, d.Position.Line, d.Severity, d.Code))
		}
		for _, entry := range report.NotChecked {
			reasons = append(reasons, entry.Reason)
		}
	}
	return strings.Join(diagnostics, "; "), strings.Join(reasons, "; ")
}

func TestPluginConfigs(t *testing.T) {
	cases := []struct {
		release, plugin, config string
		// line is counted in the config. If it is zero, the config is in order.
		line int
		want string
	}{
		{plugin: "PodSecurity", config: podSecurity + "defaults: {enforce: baseline, warn-version: v1.30}"},
		{plugin: "PodSecurity", config: podSecurity + "defaults:\n  enforce: strict", line: 4, want: "error invalid-value"},
		{plugin: "PodSecurity", config: podSecurity + "defaults:\n  audit-version: '1.30'", line: 4, want: "error invalid-value"},
		{
			plugin: "PodSecurity",
			config: podSecurity + "exemptions:\n  namespaces:\n  - a\n  - a",
			line:   6, want: "error invalid-value",
		},
		{release: "1.30", plugin: "PodSecurity", config: podSecurity + "default: {}", line: 3, want: "error unknown-field"},
		{plugin: "EventRateLimit", config: eventRateLimit + "limits: [{type: User, qps: 1, burst: 2}]"},
		{plugin: "EventRateLimit", config: eventRateLimit + "limits: []", line: 3, want: "error invalid-value"},
		{
			plugin: "EventRateLimit",
			config: eventRateLimit + "limits:\n- {type: Pod, qps: 1, burst: 2}",
			line:   4, want: "error invalid-value",
		},
		{
			plugin: "EventRateLimit",
			config: eventRateLimit + "limits:\n- {type: User, qps: 1}",
			line:   4, want: "error invalid-value",
		},
		{
			plugin: "EventRateLimit",
			config: eventRateLimit + "limits: [{type: User, qps: 1, burst: 2}]\na: 1",
			line:   4, want: "warning unknown-field",
		},
		{plugin: "ResourceQuota", config: legacyQuota + "limitedResources: [{resource: pods}]"},
		{plugin: "ResourceQuota", config: quota + "limitedResources:\n- apiGroup: apps", line: 4, want: "error invalid-value"},
		{release: "1.31", plugin: "ResourceQuota", config: quota + "a: 1", line: 3, want: "warning unknown-field"},
		{release: "1.32", plugin: "ResourceQuota", config: quota + "a: 1", line: 3, want: "error unknown-field"},
		{plugin: "MutatingAdmissionWebhook", config: webhook + "kubeConfigFile: a.conf", line: 3, want: "error invalid-value"},
		{plugin: "MutatingAdmissionWebhook", config: webhook + "staticManifestsDir: /etc/hooks"},
		{
			release: "1.36", plugin: "MutatingAdmissionWebhook",
			config: webhook + "staticManifestsDir: /etc/hooks",
			line:   3, want: "error feature-gate",
		},
		{
			release: "1.35", plugin: "MutatingAdmissionWebhook",
			config: webhook + "kubeConfigFile: ''",
			line:   3, want: "error invalid-value",
		},
		{release: "1.35", plugin: "ValidatingAdmissionWebhook", config: legacyWebhook + "kubeConfigFile: /a"},
		{
			release: "1.36", plugin: "ValidatingAdmissionWebhook",
			config: legacyWebhook + "kubeConfigFile: /a",
			line:   1, want: "error unknown-version",
		},
		{plugin: "PodSecurity", config: podSecurity + "defaults:\n  enforce: ${LEVEL}"},
	}
	for _, c := range cases {
		dir := writeFiles(t, map[string]string{
			"inline.yaml": inline(c.plugin, c.config),
			"path.yaml":   byPath(c.plugin, "own.yaml"),
			"own.yaml":    c.config + "\n",
		})
		wants := map[string]string{"inline.yaml": "", "path.yaml": "", "own.yaml": ""}
		if c.line > 0 {
			wants["inline.yaml"] = fmt.Sprintf("inline.yaml:%d %s", c.line+5, c.want)
			wants["own.yaml"] = fmt.Sprintf("own.yaml:%d %s", c.line, c.want)
			wants["path.yaml"] = wants["own.yaml"]
		}
		for name, want := range wants {
			if got, _ := lintPath(t, c.release, filepath.Join(dir, name)); got != want {
				t.Errorf("%s in release %q: got %q, want %q for\n%s", name, c.release, got, want, c.config)
			}
		}
	}
}

func TestPluginEntries(t *testing.T) {
	const faulty = podSecurity + "defaults: {warn: loud}\n"
	cases := []struct {
		name, admission, other string
		want, notChecked       string
	}{
		{name: "no header", admission: inline("PodSecurity", "defaults: {}"), want: "a.yaml:5 error missing-header"},
		{name: "no map", admission: inline("PodSecurity", "restricted"), want: "a.yaml:5 error missing-header"},
		{name: "another plugin's", admission: inline("PodSecurity", quota), want: "a.yaml:7 error unknown-kind"},
		{name: "a slip in the name", admission: inline("PodSecurty", faulty), want: "a.yaml:4 warning ignored-value"},
		{name: "an unknown plugin", admission: inline("Stamp", "a: 1"), notChecked: "is not known"},
		{name: "an image policy", notChecked: "only the durations",
			admission: inline("ImagePolicyWebhook", "imagePolicy: {kubeConfigFile: a, allowTTL: 1800, denyTTL: -1, retryBackoff: 3e5}")},
		{name: "an image policy's long time",
			admission: inline("ImagePolicyWebhook", "imagePolicy:\n  allowTTL: 1801\n  kubeConfigFile: a"),
			want:      "a.yaml:7 error invalid-value"},
		{name: "an image policy's unit", admission: byPath("ImagePolicyWebhook", "b.txt"),
			other: "imagePolicy:\n  retryBackoff: 500ms\n  kubeConfigFile: a", want: "b.txt:2 error invalid-value"},
		{name: "an image policy with no backend", admission: inline("ImagePolicyWebhook", "kubeConfigFile: a"),
			want: "a.yaml:5 warning suspect-value"},
		{name: "an image policy by itself", admission: "imagePolicy:\n  kubeConfigFile: a\n  allowTTL: 1801",
			want: "a.yaml:3 error invalid-value"},
		{name: "node selectors by themselves", admission: "podNodeSelectorPluginConfig: {shop: a=b}", notChecked: "PodNodeSelector"},
		{name: "a chart's image policy", admission: "imagePolicy: {allowTTL: 1801}"},
		{name: "a second entry", admission: byPath("PodSecurity", "b.txt") + "- {name: PodSecurity, configuration: {}}",
			other: podSecurity, want: "a.yaml:6 warning ignored-value"},
		{name: "a key twice", admission: inline("PodSecurity", podSecurity+"defaults: {}\ndefaults: {}"),
			want: "a.yaml:9 error duplicate-field"},
		{name: "a template's version",
			admission: inline("PodSecurity", "apiVersion: ${V}\nkind: PodSecurityConfiguration\ndefault: {}"),
			want:      "a.yaml:8 error unknown-field", notChecked: "template"},
		{name: "a template's config", admission: inline("EventRateLimit", "${CONFIG}"), notChecked: "template"},
		{name: "a template's path", admission: byPath("EventRateLimit", "${FILE}"), notChecked: "template"},
		{name: "no limits", admission: admissionStart + "- name: EventRateLimit", want: "a.yaml:4 warning suspect-value"},
		{name: "a file", admission: byPath("PodSecurity", "b.txt"), other: faulty, want: "b.txt:3 error invalid-value"},
		{name: "a broken file", admission: byPath("PodSecurity", "b.txt"), other: "a: [", want: "b.txt:1 error syntax"},
		{name: "itself", admission: byPath("PodSecurity", "a.yaml"), want: "a.yaml:2 error unknown-kind"},
		{name: "an empty file that will do", admission: byPath("PodSecurity", "b.txt")},
		{name: "an empty file that won't", admission: byPath("ResourceQuota", "b.txt"), want: "a.yaml:5 error missing-header"},
		{name: "no file", admission: byPath("PodSecurity", "c.txt"), notChecked: "was not read"},
		{name: "a folder", admission: byPath("PodSecurity", "."), notChecked: "no regular file"},
		{name: "outside", admission: byPath("PodSecurity", "../outside.txt"), notChecked: "outside the folder"},
		{name: "a link to outside", admission: byPath("PodSecurity", "link.txt"), notChecked: "was not read"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			dir := writeFiles(t, map[string]string{"in/a.yaml": c.admission, "in/b.txt": c.other, "outside.txt": faulty})
			if err := os.Symlink("../outside.txt", filepath.Join(dir, "in", "link.txt")); err != nil {
				t.Skip(err)
			}
			got, notChecked := lintPath(t, "", dir)
			if got != c.want || !strings.Contains(notChecked, c.notChecked) {
				t.Errorf("got %q and %q, want %q and %q", got, notChecked, c.want, c.notChecked)
			}
		})
	}
}

func TestAFileThatIsReachedTwiceIsReportedOnce(t *testing.T) {
	dir := writeFiles(t, map[string]string{
		"a.yaml": byPath("PodSecurity", "b.yaml"),
		"b.yaml": podSecurity + "defaults: {warn: loud}\n",
		"c.yaml": byPath("PodSecurity", "b.yaml"),
	})
	if got, _ := lintPath(t, "", dir); got != "b.yaml:3 error invalid-value" {
		t.Errorf("got %q", got)
	}
}

func TestAFixReachesTheFileThatIsNamed(t *testing.T) {
	dir := writeFiles(t, map[string]string{
		"a.yaml": byPath("PodSecurity", "b.yaml"),
		"b.yaml": podSecurity + "Defaults: {warn: baseline}\n",
	})
	workspace := admissionWorkspace(t, "")
	report, err := workspace.CheckFile(t.Context(), filepath.Join(dir, "a.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	fixes, err := workspace.Fix(t.Context(), report, true)
	if err != nil {
		t.Fatal(err)
	}
	if len(fixes.Files) != 1 || string(fixes.Files[0].New) != podSecurity+"defaults: {warn: baseline}\n" {
		t.Errorf("the files would be %+v", fixes.Files)
	}
}

func TestPathsInARoot(t *testing.T) {
	dir := writeFiles(t, map[string]string{
		"node/etc/admission.yaml": byPath("PodSecurity", "/srv/a.txt") +
			"- {name: ResourceQuota, path: ../srv/b.txt}\n- {name: EventRateLimit, path: ../../c.txt}\n",
		"node/srv/a.txt": podSecurity + "defaults: {warn: loud}\n",
		"node/srv/b.txt": quota + "colour: red\n",
		"c.txt":          eventRateLimit,
	})
	boot := func(machine *check.Machine) { machine.SearchFolder("/etc") }
	workspace, err := check.NewWorkspace(check.Suite{Kinds: apiserver.ConfigKinds(), Boot: boot}, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	report, err := workspace.CheckRoot(t.Context(), filepath.Join(dir, "node"))
	if err != nil {
		t.Fatal(err)
	}
	var files []string
	for _, d := range report.Diagnostics {
		files = append(files, filepath.Base(d.Position.File))
	}
	if strings.Join(files, " ") != "a.txt b.txt" || len(report.NotChecked) != 1 {
		t.Errorf("got %v, and %v was not checked", report.Diagnostics, report.NotChecked)
	}
}
