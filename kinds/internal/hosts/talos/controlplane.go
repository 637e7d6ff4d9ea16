package talos

import (
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
)

// This file has what Talos does to the API server, the controller manager and the scheduler.

const apiServerFiles = "/system/config/kubernetes/kube-apiserver/"

var apiServerFlags = flagPolicy{
	own: `allow-privileged=true bind-address=0.0.0.0 enable-admission-plugins=NodeRestriction enable-bootstrap-token-auth=true
		profiling=false tls-min-version=VersionTLS13 audit-log-path=/var/log/audit/kube/kube-apiserver.log
		audit-policy-file=` + apiServerFiles + `auditpolicy.yaml
		admission-control-config-file=` + apiServerFiles + "admission-control-config.yaml",
	varying: `etcd-servers etcd-cafile etcd-certfile etcd-keyfile client-ca-file tls-cert-file tls-private-key-file secure-port
		requestheader-client-ca-file requestheader-allowed-names requestheader-extra-headers-prefix requestheader-group-headers
		requestheader-username-headers proxy-client-cert-file proxy-client-key-file kubelet-client-certificate
		kubelet-client-key service-account-issuer service-account-key-file service-account-signing-key-file api-audiences
		service-cluster-ip-range encryption-provider-config advertise-address
		audit-log-maxage audit-log-maxbackup audit-log-maxsize`,
	denied: `etcd-servers etcd-cafile etcd-certfile etcd-keyfile client-ca-file requestheader-client-ca-file
		proxy-client-cert-file proxy-client-key-file kubelet-client-certificate kubelet-client-key service-account-key-file
		service-account-signing-key-file tls-cert-file tls-private-key-file encryption-provider-config authorization-config`,
	additive: "enable-admission-plugins feature-gates authorization-mode",
}

func apiServer(s section) check.Setup {
	const authorizationFile = " authorization-config=" + apiServerFiles + "authorization-config.yaml"
	policy := apiServerFlags
	if s.isDocument {
		policy.own += authorizationFile + " authentication-config=" + apiServerFiles + "authentication-config.yaml"
		policy.denied += " tls-min-version anonymous-auth oidc- authentication-config authorization-mode authorization-webhook-"
		return check.Setup{Flags: policy.words(s), AllFlags: s.isWhole}
	}

	policy.own += " anonymous-auth=false"
	if slices.ContainsFunc(s.Get("extraArgs").Items(), isAuthorizationFlag) {
		policy.own += " authorization-mode=Node,RBAC"
	} else {
		policy.own += authorizationFile
	}
	return check.Setup{Flags: policy.words(s), AllFlags: s.isWhole}
}

// isAuthorizationFlag reports whether a flag makes Talos do without its authorization file.
func isAuthorizationFlag(entry check.Value) bool {
	return entry.Key() == "authorization-mode" || strings.HasPrefix(entry.Key(), "authorization-webhook-")
}

var controllerManagerFlags = flagPolicy{
	own: `allocate-node-cidrs=true bind-address=127.0.0.1 controllers=* configure-cloud-routes=false leader-elect=true
		profiling=false tls-min-version=VersionTLS13 use-service-account-credentials=true`,
	varying: `cluster-cidr service-cluster-ip-range kubeconfig authentication-kubeconfig authorization-kubeconfig
		cluster-signing-cert-file cluster-signing-key-file root-ca-file service-account-private-key-file`,
	denied: `cluster-signing-cert-file cluster-signing-key-file authentication-kubeconfig authorization-kubeconfig
		root-ca-file service-account-private-key-file`,
	additive: "controllers service-cluster-ip-range",
}

func controllerManager(s section) check.Setup {
	return check.Setup{Flags: controllerManagerFlags.words(s), AllFlags: s.isWhole}
}

const schedulerFixed = `
apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
clientConnection: {kubeconfig: /system/secrets/kubernetes/kube-scheduler/kubeconfig}`

var schedulerFlags = flagPolicy{
	own: `config=/system/config/kubernetes/kube-scheduler/scheduler-config.yaml bind-address=127.0.0.1 leader-elect=true
		profiling=false tls-min-version=VersionTLS13`,
	denied: "config kubeconfig authentication-kubeconfig authorization-kubeconfig",
}

func scheduler(s section) check.Setup {
	s.warnOfOverwritten("clientConnection", "kubeconfig")
	return check.Setup{Layers: s.layers(check.Value{}, schedulerFixed), Flags: schedulerFlags.words(s)}
}

// addConfigFiles adds the further files that Talos writes for the kubelet and the API server.
func (j judgement) addConfigFiles() {
	server := j.main.Get("cluster", "apiServer")
	j.addFile("credential-provider", j.main.Get("machine", "kubelet", "credentialProviderConfig"), nil)
	j.addFile("credential-provider", j.document("KubeCredentialProviderConfig").Get("configuration"), nil)
	j.addFile("audit", server.Get("auditPolicy"), refuseUnknown)
	j.addFile("audit", j.document("KubeAuditPolicyConfig").Get("configuration"), refuseUnknown)
	j.addFile("encryption", withoutHeader(j.document("KubeEtcdEncryptionConfig").Get("config")), refuseUnknown)

	authentication := withoutHeader(j.document("KubeAuthenticationConfig").Get("configuration"))
	j.addFile("apiserver.config.k8s.io/v1beta1/AuthenticationConfiguration", authentication, nil)

	for _, plugins := range [][]check.Value{itemsOf(server.Get("admissionControl")), j.entriesOf("KubeAdmissionControlConfig")} {
		j.addFile("admission", listUnder("plugins", plugins), j.explainExemption)
	}
	for _, authorizers := range [][]check.Value{itemsOf(server.Get("authorizationConfig")), j.entriesOf("KubeAuthorizerConfig")} {
		j.addFile("authorization", listUnder("authorizers", authorizers), dropUnknownInWebhook)
	}
}

func (j judgement) addFile(kind string, config check.Value, adjust func(*diag.Diagnostic) bool) {
	// Talos takes an empty map for no config.
	if config.IsMap() && len(config.Items()) > 0 {
		j.add(check.Setup{Kind: kind, Layers: []check.Layer{{Value: config}}, Adjust: adjust})
	}
}

func withoutHeader(v check.Value) check.Value { return v.Without("apiVersion").Without("kind") }

func itemsOf(list check.Value) []check.Value {
	if !list.IsList() {
		return nil
	}
	return list.Items()
}

// entriesOf returns the documents of a kind as the items of a component's list.
func (j judgement) entriesOf(kind string) []check.Value {
	entries := j.ofKind(kind)
	for i, document := range entries {
		entries[i] = withoutHeader(document).Without("sops")
	}
	return entries
}

// listUnder returns a config that has some items under a key. It doesn't exist unless the user wrote one of them.
func listUnder(key string, items []check.Value) check.Value {
	first := slices.IndexFunc(items, isWritten)
	if first < 0 {
		return check.Value{}
	}
	return given(items[first], "{}").With(given(items[first], "[]").WithItems(items...), key)
}

// explainExemption says where the first kube-system comes from, when a patch seems to have it only once.
func (j judgement) explainExemption(d *diag.Diagnostic) bool {
	if j.isGenerated && strings.Contains(d.Message, `"kube-system" is listed twice`) {
		d.Hint = "Talos adds a patch's list to the generated one, which has kube-system already, so remove it here"
	}
	return true
}

// dropUnknownInWebhook is for the authorizers, of whose webhook Talos passes on only the fields that it knows.
func dropUnknownInWebhook(d *diag.Diagnostic) bool {
	if d.Code == diag.UnknownField && strings.Contains(d.Path, ".webhook.") {
		d.Severity = diag.Warning
		d.Message = "Talos drops the " + strings.TrimSuffix(d.Message, " is ignored")
	}
	return true
}
