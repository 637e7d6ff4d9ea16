package apiserver

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/hint"
	"github.com/componentconfig/componentconfig/kinds/internal/flagrules"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
)

// commandLine describes the API server's flags in a known release.
func commandLine(kubernetesVersion string) check.CommandLine {
	const (
		onlySecure = "remove it: there is only --secure-port"
		noCloud    = "remove it: the API server has no part in a cloud provider any more"
	)
	return flagrules.Program{
		Name: release.APIServer,
		Files: slices.Concat(flagrules.ServingFiles, []string{
			"admission-control-config-file", "audit-policy-file", "audit-webhook-config-file", "authentication-config",
			"authentication-token-webhook-config-file", "authorization-config", "authorization-policy-file",
			"authorization-webhook-config-file", "egress-selector-config-file", "encryption-provider-config",
			"etcd-cafile", "etcd-certfile", "etcd-keyfile", "kubelet-certificate-authority", "kubelet-client-certificate",
			"kubelet-client-key", "oidc-ca-file", "proxy-client-cert-file", "proxy-client-key-file",
			"service-account-key-file", "service-account-signing-key-file", "token-auth-file", "tracing-config-file",
		}),
		Choices: flagChoices,
		Sections: map[string]string{
			"admission-control":         release.AdmissionSection,
			"disable-admission-plugins": release.AdmissionSection,
			"enable-admission-plugins":  release.AdmissionSection,
		},
		Advice: map[string]string{
			"admission-control":                   "use --enable-admission-plugins and --disable-admission-plugins",
			"apiserver-count":                     "remove it: API servers find each other by their leases",
			"audit-webhook-batch-initial-backoff": "use --audit-webhook-initial-backoff",
			"cloud-config":                        noCloud,
			"cloud-provider":                      noCloud,
			"insecure-bind-address":               onlySecure,
			"insecure-port":                       onlySecure,
			"service-account-api-audiences":       "use --api-audiences",
		},
		Check: func(c flagrules.Checker) { flagChecker{Checker: c, gates: c.ControlPlane()}.check() },
	}.CommandLine(kubernetesVersion)
}

var (
	auditModes     = []string{"batch", "blocking", "blocking-strict"}
	auditVersions  = []string{"audit.k8s.io/v1"}
	reviewVersions = []string{"v1", "v1beta1"}
)

var flagChoices = map[string][]string{
	"authentication-token-webhook-version": reviewVersions,
	"authorization-webhook-version":        reviewVersions,
	"oidc-signing-algs":                    {"RS256", "RS384", "RS512", "ES256", "ES384", "ES512", "PS256", "PS384", "PS512"},

	"audit-log-format":         {"json", "legacy"},
	"audit-log-mode":           auditModes,
	"audit-log-version":        auditVersions,
	"audit-webhook-mode":       auditModes,
	"audit-webhook-version":    auditVersions,
	modeFlag:                   authorizerTypes,
	"endpoint-reconciler-type": {"lease", "master-count", "none", ""},
	"storage-backend":          {"etcd3", ""},
	"storage-media-type":       {"application/json", "application/yaml", "application/vnd.kubernetes.protobuf", ""},
}

// flagChecker holds one command line.
type flagChecker struct {
	flagrules.Checker
	gates flagrules.Gates
}

// check runs each group of rules.
func (c flagChecker) check() {
	c.required()
	c.numbers()
	c.serving()
	c.storage()
	c.watchCaches()
	c.cloudProvider()
	c.audit()
	c.services()
	c.oidc()
	c.serviceAccounts()
	c.authorization()
	c.webhooks()
	c.admission()
	c.runtimeConfig()
	c.gatesWithAPIs()
	c.gatesWithGates()
	c.gates.Gated("UnknownVersionInteroperabilityProxy", "peer-ca-file", "peer-advertise-ip", "peer-advertise-port")
}

// required lists what no API server starts without. Flags that come without the program may be an extract.
func (c flagChecker) required() {
	if !c.Flags.HasProgram || len(c.Flags.All) == 0 {
		return
	}
	needed := []string{"etcd-servers", "service-account-issuer"}
	if c.Lacks("service-account-signing-endpoint") {
		needed = append(needed, "service-account-key-file", "service-account-signing-key-file")
	}
	var lacking []string
	for _, name := range needed {
		if c.Lacks(name) {
			lacking = append(lacking, "--"+name)
		}
	}
	onlyPrints := slices.ContainsFunc(c.Flags.All, func(flag check.Flag) bool {
		return flag.Name == "help" || flag.Name == "version"
	})
	if lacking != nil && !onlyPrints {
		c.Refuse(c.Flags.All[0], "", "the API server doesn't start without "+hint.Join(lacking, "and"), "")
	}
}

// gatesWithGates holds the API server's own rules between gates. From 1.35 on, the table of gates has all such rules.
func (c flagChecker) gatesWithGates() {
	c.gates.Needs("DRAControlPlaneController", "DynamicResourceAllocation") // only 1.31 has the first
	if !c.Since(33) {
		c.gates.Needs("UnknownVersionInteroperabilityProxy", "StorageVersionAPI")
	}
	c.gates.Needs("AuthorizeNodeWithSelectors", "AuthorizeWithSelectors")
}

func (c flagChecker) numbers() {
	c.Between("secure-port", 1, 65535)
	c.AtLeast(1, "apiserver-count")
	c.concurrency()
	flag, isKnown := c.Known("request-timeout")
	if timeout, _ := c.Duration("request-timeout", 0); isKnown && timeout == 0 {
		c.Invalid(flag, "every request would time out at once, and the API server's own too")
	}

	renew := flagrules.Period{Name: "coordinated-leadership-renew-deadline", Default: 10 * time.Second}
	c.Longer(flagrules.Period{Name: "coordinated-leadership-lease-duration", Default: 15 * time.Second}, renew, 1)
	c.Longer(renew, flagrules.Period{Name: "coordinated-leadership-retry-period", Default: 2 * time.Second}, 1)
}

func (c flagChecker) storage() {
	c.HoldToChoices("storage-backend", "storage-media-type")
	for _, item := range c.Items("etcd-servers-overrides") {
		resource, _, _ := strings.Cut(item.Text, "#")
		if strings.Count(item.Text, "#") != 1 || strings.Count(resource, "/") != 1 {
			c.InvalidItem(item, "an override is written as group/resource#server;server")
		}
	}
	if flag, ok := c.Known("encryption-provider-config-automatic-reload"); ok && c.IsOn(flag.Name, false) {
		c.Need(flag, "encryption-provider-config")
	}
}

func (c flagChecker) watchCaches() {
	if !c.IsOn("watch-cache", true) {
		return
	}
	for _, item := range c.Items("watch-cache-sizes") {
		_, text, _ := strings.Cut(item.Text, "#")
		if size, err := strconv.Atoi(text); err != nil || size < 0 {
			c.InvalidItem(item, "a size is written as resource#0, or with another whole number that isn't negative")
		}
	}
}

// cloudProvider holds the flag, which 1.33 removed, to the gates that turn the built-in providers off.
func (c flagChecker) cloudProvider() {
	flag, isFilled := c.Filled("cloud-provider")
	if !isFilled {
		return
	}
	gates := []string{"DisableCloudProviders", "DisableKubeletCloudCredentialProviders"}
	switch {
	case flag.Value == "external":
		for _, gate := range gates {
			c.gates.Gated(gate, flag.Name)
		}
	case flag.Value != "gce" || c.Since(31):
		c.Invalid(flag, `no such provider is built in, so write "external" or remove the flag`)
	case c.HasAllItems("feature-gates") && (!c.gates.IsOff(gates[0]) || !c.gates.IsOff(gates[1])):
		c.Invalid(flag, "a built-in provider needs the feature gates "+hint.Join(gates, "and")+" to be off")
	}
}
