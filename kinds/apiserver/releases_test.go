package apiserver_test

import (
	"testing"

	"github.com/componentconfig/componentconfig/kinds/apiserver"
	"github.com/componentconfig/componentconfig/kinds/internal/kindtest"
)

func TestAuthenticationByRelease(t *testing.T) {
	const header = "apiVersion: apiserver.config.k8s.io/v1beta1\nkind: AuthenticationConfiguration\n"
	const (
		mappings = "jwt:\n- issuer: {url: 'https://a', audiences: [a]}\n  claimMappings:\n    username: {claim: sub, prefix: ''}\n"
		inGroups = "error jwt[0].claimMappings.groups.expression"
	)
	groups := func(expression string) string {
		return mappings + "    groups:\n      expression: |\n        " + expression
	}
	kindtest.Run(t, apiserver.Authentication, header, []kindtest.Case{
		{Release: "1.31", Body: "anonymous: {enabled: true}", Want: "error anonymous"},
		{Release: "1.32", Body: "anonymous: {enabled: true}"},
		{Release: "1.31", Body: mappings + "    extra: [{key: a.k8s.io/b, valueExpression: claims.b}]"},
		{
			Release: "1.32",
			Body:    mappings + "    extra: [{key: a.k8s.io/b, valueExpression: claims.b}]",
			Want:    "error jwt[0].claimMappings.extra[0].key",
		},
		{Release: "1.30", Body: groups("'%s'.format([claims.a])")},
		{Release: "1.31", Body: groups("'%s'.format([claims.a])"), Want: inGroups},
		{Release: "1.30", Body: groups("'%s:%s'.format(['a'])")},
		{Release: "1.31", Body: groups("'%s:%s'.format(['a'])"), Want: inGroups},
		{Release: "1.30", Body: groups("'%s'.format(['a', 'b'])")},
		{Release: "1.30", Body: groups("'%v'.format(['a'])")},
		{Release: "1.36", Body: groups("claims.`kubernetes.io`.namespace"), Want: inGroups},
		{Release: "1.37", Body: groups("claims.`kubernetes.io`.namespace")},
		{Release: "1.36", Body: groups("claims.?a.orValue('`a`')")},
		{Release: "1.30", Body: groups("format.dns1123Label().validate(claims.a).orValue([])"), Want: inGroups},
		{Release: "1.31", Body: groups("format.dns1123Label().validate(claims.a).orValue([])")},
		{Release: "1.31", Body: groups("['a'].transformList(i, name, name)"), Want: inGroups},
		{Release: "1.32", Body: groups("['a'].transformList(i, name, name)")},
		{Release: "1.32", Body: groups("claims.a.first().orValue('b')"), Want: inGroups},
		{Release: "1.33", Body: groups("claims.a.first().orValue('b')")},
		{Release: "1.32", Body: groups("[optional.of('a')].unwrapOpt()"), Want: inGroups},
		{Release: "1.33", Body: groups("[optional.of('a')].unwrapOpt()")},
		{Release: "1.32", Body: groups("isSemver(claims.a) ? 'a' : 'b'"), Want: inGroups},
		{Release: "1.33", Body: groups("isSemver(claims.a) ? 'a' : 'b'")},
		{Release: "1.33", Body: groups("claims.a.split(',').distinct()"), Want: inGroups},
		{Release: "1.34", Body: groups("claims.a.split(',').distinct()")},
		{Release: "1.36", Body: groups("['a'].includes(claims.a) ? 'a' : 'b'"), Want: inGroups},
		{Release: "1.37", Body: groups("['a'].includes(claims.a) ? 'a' : 'b'")},
		{
			Release: "1.33",
			Body:    mappings + "  userValidationRules: [{expression: 'user.groups.distinct() == []'}]",
			Want:    "error jwt[0].userValidationRules[0].expression",
		},
		{Release: "1.34", Body: mappings + "  userValidationRules: [{expression: 'user.groups.distinct() == []'}]"},
	})
}

func TestAuthorizationByRelease(t *testing.T) {
	const header = "apiVersion: apiserver.config.k8s.io/v1beta1\nkind: AuthorizationConfiguration\n"
	const inCondition = "error authorizers[0].webhook.matchConditions[0].expression"
	const webhook = `authorizers:
- type: Webhook
  name: w
  webhook:
    timeout: 3s
    subjectAccessReviewVersion: v1
    matchConditionSubjectAccessReviewVersion: v1
    failurePolicy: Deny
    connectionInfo: {type: KubeConfigFile, kubeConfigFile: /a}
    matchConditions:
    - expression: `
	kindtest.Run(t, apiserver.Authorization, header, []kindtest.Case{
		{Release: "1.31", Body: webhook + "has(request.resourceAttributes.labelSelector)", Want: inCondition},
		{Release: "1.32", Body: webhook + "has(request.resourceAttributes.labelSelector)"},
		{Release: "1.31", Body: webhook + "has(dyn(request.resourceAttributes).labelSelector)"},
		{Release: "1.31", Body: webhook + "has(request.extra.fieldSelector)"},
		{Release: "1.33", Body: webhook + "request.groups.distinct() == []", Want: inCondition},
		{Release: "1.34", Body: webhook + "request.groups.distinct() == []"},
	})
}

func TestAuditPolicyByRelease(t *testing.T) {
	kindtest.Run(t, apiserver.AuditPolicy, "apiVersion: audit.k8s.io/v1\nkind: Policy\n", []kindtest.Case{
		{
			Release: "1.35",
			Body:    "rules: [{level: None, resources: [{group: '*'}]}]",
			Want:    "error rules[0].resources[0].group",
		},
		{Release: "1.36", Body: "rules: [{level: None, resources: [{group: '*'}]}]"},
	})
}

func TestEncryptionAtStart(t *testing.T) {
	const header = "apiVersion: apiserver.config.k8s.io/v1\nkind: EncryptionConfiguration\nresources:\n"
	entry := func(name string) string { return "- {resources: ['" + name + "'], providers: [{identity: {}}]}\n" }
	kindtest.Run(t, apiserver.Encryption, header, []kindtest.Case{
		{Release: "1.30", Body: entry("secrets") + "colour: 1", Want: "warning colour"},
		{Release: "1.31", Body: entry("secrets") + "colour: 1", Want: "error colour"},
		{Body: entry("secrets") + entry("*.*")},
		{Body: entry("*.apps") + entry("secrets")},
		{Body: entry("*.*") + entry("secrets"), Want: "error resources[1].resources[0]"},
		{Body: entry("*.") + entry("secrets"), Want: "error resources[1].resources[0]"},
	})
}

func TestEgressSelectorAtStart(t *testing.T) {
	const (
		current = "apiVersion: apiserver.k8s.io/v1beta1\n"
		proxy   = "egressSelections:\n- name: cluster\n  connection: {proxyProtocol: HTTPConnect, transport: {tcp: {url: "

		lowerCase = "egressSelections:\n- name: cluster\n  connection: {proxyprotocol: Direct}"
		in        = "egressSelections[0].connection."
	)
	kindtest.Run(t, apiserver.EgressSelector, "kind: EgressSelectorConfiguration\n", []kindtest.Case{
		{Release: "1.31", Body: current + "colour: 1", Want: "warning colour"},
		{Release: "1.32", Body: current + "colour: 1", Want: "error colour"},
		{Release: "1.31", Body: "apiVersion: apiserver.config.k8s.io/v1beta1", Want: "warning apiVersion"},
		{Release: "1.32", Body: "apiVersion: apiserver.config.k8s.io/v1beta1", Want: "error apiVersion"},
		{Release: "1.31", Body: current + lowerCase, Want: "warning " + in + "proxyprotocol"},
		{Release: "1.32", Body: current + lowerCase, Want: "error " + in + "proxyProtocol; error " + in + "proxyprotocol"},
		{Body: current + proxy + "'http://a:1'}}}", Want: "error " + in + "transport.tcp.url"},
		{Body: current + proxy + "'https://a:1', tlsConfig: {clientCert: a, clientKey: b}}}}"},
		{Body: current + proxy + "'http://a:PORT'}}}", Want: "error egressSelections[0].connection.transport.tcp.url"},
	})
}

func TestTracingByRelease(t *testing.T) {
	kindtest.Run(t, apiserver.Tracing, "apiVersion: apiserver.config.k8s.io/v1beta1\nkind: TracingConfiguration\n", []kindtest.Case{
		{Release: "1.31", Body: "colour: 1", Want: "warning colour"},
		{Release: "1.32", Body: "colour: 1", Want: "error colour"},
	})
}

func TestTracingTakesAnEmptyFile(t *testing.T) {
	kindtest.Run(t, apiserver.Tracing, "", []kindtest.Case{{Body: "# the defaults will do"}})
}
