package sections

import (
	"crypto/tls"
	"fmt"
	"math"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	cliflag "k8s.io/component-base/cli/flag"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/hint"
	"github.com/componentconfig/componentconfig/loader"
)

// ServerOption returns a function that gives a server's tls.Config these settings, and leaves the unset ones alone.
// A nil section turns HTTP/2 off, as an empty one does.
func (t *TLS) ServerOption() (func(*tls.Config), error) {
	if t == nil {
		t = &TLS{}
	}
	version, err := cliflag.TLSVersion(t.MinVersion)
	if err != nil {
		return nil, fmt.Errorf("tls.minVersion: %w", err)
	}
	suites, err := cliflag.TLSCipherSuites(t.CipherSuites)
	if err != nil {
		return nil, fmt.Errorf("tls.cipherSuites: %w", err)
	}
	var curves []tls.CurveID
	for _, number := range t.CurvePreferences {
		if !isCurve(number) {
			return nil, fmt.Errorf("tls.curvePreferences: unknown key exchange %d", number)
		}
		curves = append(curves, tls.CurveID(number))
	}

	return func(config *tls.Config) {
		if t.MinVersion != "" {
			config.MinVersion = version
		}
		if suites != nil {
			config.CipherSuites = suites
		}
		if curves != nil {
			config.CurvePreferences = curves
		}
		if !t.EnableHTTP2 {
			config.NextProtos = []string{"http/1.1"}
		}
	}, nil
}

// isCurve reports whether Go has a key exchange of a number. It has no list of them, but prints the others as "CurveID(n)".
func isCurve(number int32) bool {
	return number > 0 && number <= math.MaxUint16 && !strings.HasPrefix(tls.CurveID(number).String(), "CurveID(")
}

func (t *TLS) check(c *loader.Checker) {
	suites := field.NewPath("tls", "cipherSuites")
	for i, name := range t.CipherSuites {
		if _, err := cliflag.TLSCipherSuites([]string{name}); err != nil {
			c.Report(unknownSuite(suites.Index(i).String(), name))
		}
	}
	if len(t.CipherSuites) > 0 && t.MinVersion == "VersionTLS13" {
		d := warning(diag.IgnoredValue, suites.String(), "is ignored, because TLS 1.3 has no choice of cipher suites", "")
		c.ReportKey(d, "tls.minVersion")
	}
	for i, number := range t.CurvePreferences {
		if !isCurve(number) {
			const rule = "must be the IANA number of a key exchange that Go has, such as 29 for X25519 or 23 for P-256"
			c.Refuse(field.Invalid(field.NewPath("tls", "curvePreferences").Index(i), number, rule))
		}
	}
}

func unknownSuite(path, name string) diag.Diagnostic {
	d := diag.Diagnostic{
		Code:    diag.InvalidValue,
		Path:    path,
		Message: fmt.Sprintf("unknown cipher suite %q", hint.Shorten(name)),
		Hint:    "write its IANA name, such as TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256",
	}
	d.Suggestion, d.Fixable = hint.Closest(name, cliflag.TLSCipherPossibleValues())
	if d.Suggestion != "" {
		d.Hint = hint.DidYouMean(d.Suggestion)
	}
	return d
}
