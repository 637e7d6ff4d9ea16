package replay

import (
	"regexp"
	"strings"

	"github.com/componentconfig/componentconfig/diag"
)

// startUpRules match, by kind, our errors for what stops a component at a step that needs a machine or a cluster.
// The probes can't run those steps. Each pattern is for an error's path, a space, and its message.
var startUpRules = map[string]*regexp.Regexp{
	"kubelet": anyOf(
		`^(address|readOnlyPort|tlsCertFile|tlsPrivateKeyFile|authorization\.mode) `,
		`^(containerRuntimeEndpoint|imageServiceEndpoint|containerLogMaxSize|containerLogMaxFiles) `,
		`^(syncFrequency|configMapAndSecretChangeDetectionStrategy|userNamespaces\.idsPerPod) `,
		`^(cpuManagerPolicy|memoryManagerPolicy|reservedMemory\S*) `,
		`--cloud-provider|--lock-file|--image-credential-provider`,
		http2Cipher,
		flushPeriod,
	),
	// The kubelet finds no program for an empty name. Up to 1.32 it exits as it registers a name for the second time.
	"credential-provider":     anyOf(`^providers\S*\.name .* "" is not valid`, `providers have the same name`),
	"kube-proxy":              anyOf(`^mode .*KubeProxyIPVS`, flushPeriod),
	"kube-scheduler":          anyOf(`^extenders\S*\.(insecure|caData|certData|ignoredByScheduler) `, flushPeriod, http2Cipher),
	"kube-controller-manager": anyOf(flushPeriod, http2Cipher),
	"kube-apiserver": anyOf(
		`--endpoint-reconciler-type`, `^ --oidc-issuer-url .* of service accounts`, flushPeriod, http2Cipher,
		`every request would time out`,
	),
	"authorization": anyOf(`"InClusterConfig" is not valid`),
}

// http2Cipher is missed when the server begins to listen.
const http2Cipher = `lacks the cipher that HTTP/2 requires`

// flushPeriod is refused by the validation from 1.35 on. Before that, the timer that flushes the logs panics.
const flushPeriod = `^logging\.flushFrequency |--log-flush-frequency`

func anyOf(patterns ...string) *regexp.Regexp { return regexp.MustCompile(strings.Join(patterns, "|")) }

func stopsItLater(kind string, d diag.Diagnostic) bool {
	pattern, hasRules := startUpRules[kind]
	return hasRules && pattern.MatchString(d.Path+" "+d.Message)
}
