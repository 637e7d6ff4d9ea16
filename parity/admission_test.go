package parity

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/apis/apiserver/install"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds"
	"github.com/componentconfig/componentconfig/parity/cmd/release-tables/probe/plugins"
)

func theirAdmission(file, plugin string) error {
	scheme := runtime.NewScheme()
	install.Install(scheme)
	provider, err := admission.ReadAdmissionConfiguration([]string{plugin}, file, scheme)
	if err != nil {
		return err
	}
	config, err := provider.ConfigFor(plugin)
	if err != nil {
		return err
	}
	return plugins.Readers[plugin](config)
}

var pluginHeaders = []string{
	"",
	"kind: PodSecurityConfiguration\n",
	"apiVersion: apiserver.config.k8s.io/v1\n",
	"apiVersion: pod-security.admission.config.k8s.io/v1\nkind: PodSecurityConfiguration\n",
	"apiVersion: pod-security.admission.config.k8s.io/v1beta1\nkind: PodSecurityConfiguration\n",
	"apiVersion: pod-security.admission.config.k8s.io/v1alpha1\nkind: PodSecurityConfiguration\n",
	"apiVersion: pod-security.admission.config.k8s.io/v2\nkind: PodSecurityConfiguration\n",
	"apiVersion: eventratelimit.admission.k8s.io/v1alpha1\nkind: Configuration\n",
	"apiVersion: eventratelimit.admission.k8s.io/v1\nkind: Configuration\n",
	"apiVersion: resourcequota.admission.k8s.io/v1alpha1\nkind: Configuration\n",
	"apiVersion: resourcequota.admission.k8s.io/v1beta1\nkind: Configuration\n",
	"apiVersion: apiserver.config.k8s.io/v1\nkind: ResourceQuotaConfiguration\n",
	"apiVersion: apiserver.config.k8s.io/v1\nkind: WebhookAdmissionConfiguration\n",
	"apiVersion: apiserver.config.k8s.io/v1alpha1\nkind: WebhookAdmission\n",
	"apiVersion: apiserver.config.k8s.io/v1\nkind: AdmissionConfiguration\n",
}

var pluginBodies = []string{
	"colour: red",
	"defaults: {}",
	"defaults: {}\ndefaults: {}",
	"Defaults: {}",
	"defaults: {enforce: restricted, enforce-version: v1.28, audit: '', warn: baseline, warn-version: latest}",
	"defaults: {enforce: Restricted}",
	"defaults: {audit: none}",
	"defaults: {warn-version: 1.30}",
	"defaults: {warn-version: v1.30.1}",
	"exemptions: {namespaces: [a, b], usernames: ['system:a'], runtimeClasses: [a.b]}",
	"exemptions: {namespaces: [a, a]}",
	"exemptions: {namespaces: ['kube-*']}",
	"exemptions: {namespaces: a}",
	"exemptions: {namespaces: , usernames: []}",
	"exemptions: {usernames: ['']}",
	"exemptions: {runtimeClasses: [A]}",
	"limits: []",
	"limits: [{type: Server, qps: 1, burst: 1, cacheSize: -1}]",
	"limits: [{type: User, qps: 1, burst: 1, cacheSize: -1}]",
	"limits: [{type: User, qps: 1, burst: 1}, {type: User, qps: 2, burst: 1, colour: red}]",
	"limits: [{type: SourceAndObject, qps: 1, qps: 2, burst: 1}]",
	"limits: [{type: namespace, qps: 1, burst: 1}]",
	"limits: [{type: Namespace, qps: 0.5, burst: 1}]",
	"limits: [{type: Namespace, qps: 1, burst: 0}]",
	"limits: [{type: Namespace, QPS: 1, burst: 1}]",
	"limits: [{type: Namespace, qps: 3000000000, burst: 1}]",
	"limits: [{qps: 1, burst: 1}]",
	"limitedResources: []",
	"limitedResources: [{resource: pods, matchScopes: [{scopeName: Any, operator: Any, values: [a]}]}]",
	"limitedResources: [{resource: pods, matchContains: a}]",
	"limitedResources: [{apiGroup: apps}]",
	"kubeConfigFile: /etc/a.conf",
	"kubeConfigFile: a.conf",
	"kubeConfigFile: ''",
	"staticManifestsDir: /",
	"staticManifestsDir: hooks",
}

func TestAdmissionPluginConfigs(t *testing.T) {
	workspace, err := check.NewWorkspace(kinds.Suite(), check.Options{Release: release})
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	started := map[string]int{}
	compare := func(plugin, entry, config string) {
		const start = "apiVersion: apiserver.config.k8s.io/v1\nkind: AdmissionConfiguration\nplugins:\n- name: "
		file := write(t, filepath.Join(dir, "admission.yaml"), []byte(start+plugin+"\n  "+entry+"\n"))
		report, err := workspace.CheckFile(t.Context(), file)
		if err != nil {
			t.Fatal(err)
		}
		theirs := theirAdmission(file, plugin)
		if report.Diagnostics.HasErrors() != (theirs != nil) {
			t.Errorf("%s with %.5s of\n%s\nKubernetes: %v\nwe: %v", plugin, entry, config, theirs, report.Diagnostics)
		}
		if theirs == nil {
			started[plugin]++
		}
	}

	configs := slices.Clone(pluginHeaders[1:])
	for _, header := range pluginHeaders {
		for _, body := range pluginBodies {
			configs = append(configs, header+body+"\n")
		}
	}
	for _, config := range configs {
		write(t, filepath.Join(dir, "plugin.yaml"), []byte(config))
		for plugin := range plugins.Readers {
			compare(plugin, "path: plugin.yaml", config)
			compare(plugin, "configuration:\n    "+strings.ReplaceAll(config, "\n", "\n    "), config)
		}
	}
	if len(started) != len(plugins.Readers) {
		t.Errorf("only these plugins took any config: %v", started)
	}
	t.Logf("%d files were compared, and these started: %v", 2*len(configs)*len(plugins.Readers), started)
}
