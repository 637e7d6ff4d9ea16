package sections_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/configtest"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/operator/internal/toy"
)

// findings lists the severity and the path of all that a load reports.
func findings(t *testing.T, body, flags string) string {
	t.Helper()
	var list diag.List
	res, err := toy.Load(t, body, flags)
	if err == nil {
		list = res.Warnings
	} else if !errors.As(err, &list) {
		t.Fatal(err)
	}
	var out []string
	for _, d := range list {
		out = append(out, fmt.Sprint(d.Severity, " ", d.Path))
	}
	return strings.Join(out, ", ")
}

func TestCheck(t *testing.T) {
	for _, c := range []struct{ body, flags, want string }{
		{body: ""},

		{body: "leaderElection: {leaseDuration: 10s}", want: "error leaderElection.leaseDuration"},
		{body: "leaderElection: {leaseDuration: 10001ms}"},
		{body: "leaderElection: {renewDeadline: 2400ms}", want: "error leaderElection.renewDeadline"},
		{body: "leaderElection: {renewDeadline: 2401ms}"},
		{body: "leaderElection: {retryPeriod: -1s}", want: "error leaderElection.retryPeriod"},
		{flags: "--leader-elect-renew-deadline=0", want: "error leaderElection.renewDeadline"},
		{
			body: "leaderElection: {leaseDuration: 900ms, renewDeadline: 500ms, retryPeriod: 100ms}",
			want: "error leaderElection.leaseDuration",
		},
		{body: "leaderElection: {resourceLock: endpoints}", want: "error leaderElection.resourceLock"},
		{body: "leaderElection: {resourceName: My_Lease}", want: "error leaderElection.resourceName"},
		{body: "leaderElection: {resourceNamespace: a.b}", want: "error leaderElection.resourceNamespace"},
		{body: "leaderElection: {leaderElect: false, leaseDuration: 1s, resourceLock: endpoints}"},
		{body: "leaderElection: {leaseDuration: 1s}", flags: "--leader-elect=false"},

		{body: `pprofBindAddress: "0"`},
		{body: `metrics: {bindAddress: "8080"}`, want: "error metrics.bindAddress"},
		{body: `metrics: {bindAddress: ":https"}`, want: "warning metrics.bindAddress"},
		{body: `pprofBindAddress: ":70000"`, want: "error pprofBindAddress"},
		{body: `metrics: {bindAddress: "127.0.0.1:8081"}`, want: "error health.healthProbeBindAddress"},
		{flags: "--metrics-bind-address=127.0.0.1:80 --health-probe-bind-address=127.0.0.2:80"},
		{flags: "--metrics-bind-address=:0 --health-probe-bind-address=:0"},
		{flags: "--metrics-bind-address=0 --health-probe-bind-address=0"},
		{body: "metrics: {secure: false, certDir: /certs}", want: "warning metrics.certDir"},

		{body: "health: {readinessEndpointName: readyz}", want: "error health.readinessEndpointName"},
		{body: "health: {livenessEndpointName: health/live}", want: "warning health.livenessEndpointName"},
		{body: "health: {readinessEndpointName: /healthz}", want: "error health.livenessEndpointName"},
		{body: "health: {readinessEndpointName: /healthz/ready}"},
		{body: `health: {healthProbeBindAddress: "0", livenessEndpointName: live}`},

		{body: "webhook: {port: 65536}", want: "error webhook.port"},
		{body: "webhook: {port: 0}", want: "warning webhook.port"},
		{body: "webhook: {port: -1}"},
		{body: "webhook: {port: 8443}", want: "warning webhook.port"},
		{body: `webhook: {host: "0.0.0.0:9443"}`, want: "error webhook.host"},
		{body: `webhook: {host: "::"}`},

		{body: "tls: {minVersion: VersionTLS11}", want: "error tls.minVersion"},
		{body: "tls: {cipherSuites: [TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305, RC5]}", want: "error tls.cipherSuites[1]"},
		{body: "tls: {minVersion: VersionTLS13, cipherSuites: [TLS_AES_128_GCM_SHA256]}", want: "warning tls.cipherSuites"},
		{body: "tls: {curvePreferences: [29, 65565]}", want: "error tls.curvePreferences[1]"},

		{body: "clientConnection: {qps: 5, burst: -1}", want: "error clientConnection.burst"},
		{body: "clientConnection: {qps: -1, burst: -1}"},
		{body: `cache: {namespaces: ["", "a,b"]}`, want: "warning cache.namespaces[1]"},
		{body: "cache: {syncPeriod: -1h}", want: "warning cache.syncPeriod"},
		{body: "controller: {groupKindConcurrency: {Pod: 0, Job.batch: 1}}", want: "warning controller.groupKindConcurrency[Pod]"},
		{body: "controller: {groupKindConcurrency: {jobs.batch: 2}}", want: "warning controller.groupKindConcurrency[jobs.batch]"},
		{body: "controller: {maxConcurrentReconciles: -1}", want: "warning controller.maxConcurrentReconciles"},
		{body: "controller: {cacheSyncTimeout: 120}", want: "warning controller.cacheSyncTimeout"},
		{body: "controller: {cacheSyncTimeout: 120000000000}"},
		{body: "controller: {cacheSyncTimeout: soon}", want: "error controller.cacheSyncTimeout"},
		{body: "gracefulShutdownTimeout: -1s"},
		{flags: "--logging-format=xml", want: "error logging.format"},
	} {
		if got := findings(t, c.body, c.flags); got != c.want {
			t.Errorf("%s %s: got %q, want %q", c.body, c.flags, got, c.want)
		}
	}
}

func TestMessages(t *testing.T) { configtest.Fixtures(t, toy.Spec(), "testdata") }

func TestDefaultsAndDeepCopies(t *testing.T) { configtest.Spec(t, toy.Spec(), configtest.Options{}) }
