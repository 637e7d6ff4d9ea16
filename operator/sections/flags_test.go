package sections_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/pflag"

	"github.com/componentconfig/componentconfig/operator/internal/toy"
	"github.com/componentconfig/componentconfig/operator/sections"
)

func TestEachFlagSetsItsField(t *testing.T) {
	bodies := map[string]string{
		"--leader-elect=false":                "leaderElection: {leaderElect: false}",
		"--leader-elect-lease-duration=1m":    "leaderElection: {leaseDuration: 1m}",
		"--leader-elect-renew-deadline=5s":    "leaderElection: {renewDeadline: 5s}",
		"--leader-elect-retry-period=1s":      "leaderElection: {retryPeriod: 1s}",
		"--leader-elect-resource-name=a":      "leaderElection: {resourceName: a}",
		"--leader-elect-resource-namespace=a": "leaderElection: {resourceNamespace: a}",
		"--metrics-bind-address=:1":           `metrics: {bindAddress: ":1"}`,
		"--metrics-secure=false":              "metrics: {secure: false}",
		"--metrics-cert-path=a":               "metrics: {certDir: a}",
		"--metrics-cert-name=a":               "metrics: {certName: a}",
		"--metrics-cert-key=a":                "metrics: {keyName: a}",
		"--health-probe-bind-address=:1":      `health: {healthProbeBindAddress: ":1"}`,
		"--pprof-bind-address=:1":             `pprofBindAddress: ":1"`,
		"--webhook-port=1":                    "webhook: {port: 1}",
		"--webhook-cert-path=a":               "webhook: {certDir: a}",
		"--webhook-cert-name=a":               "webhook: {certName: a}",
		"--webhook-cert-key=a":                "webhook: {keyName: a}",
		"--enable-http2=true":                 "tls: {enableHTTP2: true}",
		"--kube-api-qps=1.5":                  "clientConnection: {qps: 1.5}",
		"--kube-api-burst=1":                  "clientConnection: {burst: 1}",
		"--logging-format=json":               "logging: {format: json}",
		"--v=3":                               "logging: {verbosity: 3}",
		"--zap-encoder=json":                  "logging: {format: json}",
		"--zap-encoder=console":               "logging: {format: text}",
		"--zap-log-level=error":               "logging: {verbosity: -1}",
		"--zap-log-level=Debug":               "logging: {verbosity: 1}",
		"--zap-log-level=4":                   "logging: {verbosity: 4}",

		"--leader-elect-resource-lock=a --leader-elect=false": "leaderElection: {resourceLock: a, leaderElect: false}",
	}
	tested := map[string]bool{}
	for flags, body := range bodies {
		if diff := cmp.Diff(toy.MustLoad(t, body, ""), toy.MustLoad(t, "", flags)); diff != "" {
			t.Errorf("%s (-file +flag):\n%s", flags, diff)
		}
		name, _, _ := strings.Cut(flags, "=")
		tested[name] = true
	}

	everything := toy.MustLoad(t, "pprofBindAddress: ''\nmetrics: {secure: true}\nclientConnection: {qps: 1, burst: 1}", "")
	for _, name := range flagsOf(everything.Sections()) {
		if !tested[name] {
			t.Errorf("%s has no case", name)
		}
	}
}

func TestZapFlagsRefuseOtherWords(t *testing.T) {
	for _, flag := range []string{"--zap-log-level=loud", "--zap-encoder=text"} {
		if _, err := toy.Load(t, "", flag); err == nil || !strings.Contains(err.Error(), "expected") {
			t.Errorf("%s: got %v", flag, err)
		}
	}
}

func TestANilSectionHasNoFlags(t *testing.T) {
	got := flagsOf(&sections.Manager{Health: &sections.Health{}})
	if diff := cmp.Diff([]string{"--health-probe-bind-address"}, got); diff != "" {
		t.Error(diff)
	}
}

func flagsOf(m *sections.Manager) []string {
	fs := pflag.NewFlagSet("", pflag.ContinueOnError)
	m.AddFlags(fs)
	var names []string
	fs.VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
	return names
}
