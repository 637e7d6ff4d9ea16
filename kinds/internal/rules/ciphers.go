package rules

import (
	"slices"

	cliflag "k8s.io/component-base/cli/flag"
)

// http2Ciphers are those of which Go's HTTP/2 server needs one, unless it speaks only TLS 1.3.
var http2Ciphers = []string{"TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256", "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256"}

// The words for a list of which [LacksHTTP2Cipher] is true.
var (
	NoHTTP2Cipher  = "lacks the cipher that HTTP/2 requires, so the server doesn't start"
	AddHTTP2Cipher = "add " + http2Ciphers[0] + " or " + http2Ciphers[1] + ", or make VersionTLS13 the lowest version"
)

// LacksHTTP2Cipher reports whether a server that speaks HTTP/2 refuses a list of cipher suites.
// A list with an unknown name is refused for that.
func LacksHTTP2Cipher(suites []string, minVersion string) bool {
	_, err := cliflag.TLSCipherSuites(suites)
	isRequired := func(suite string) bool { return slices.Contains(http2Ciphers, suite) }
	return len(suites) > 0 && err == nil && minVersion != "VersionTLS13" && !slices.ContainsFunc(suites, isRequired)
}
