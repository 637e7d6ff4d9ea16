package rules_test

import (
	"strings"
	"testing"
	"time"

	"k8s.io/kubelet/config/v1beta1"

	"github.com/componentconfig/componentconfig/codecs"
	"github.com/componentconfig/componentconfig/kinds/internal/kindtest"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
	"github.com/componentconfig/componentconfig/kinds/internal/rules"
	"github.com/componentconfig/componentconfig/loader"
)

type config = v1beta1.KubeletConfiguration

// messages returns what a rule says of a file, for a kind that has no other rule and no default.
func messages(t *testing.T, body string, rule func(rules.Rules, *config)) string {
	t.Helper()
	l, err := loader.New(loader.Spec[*config]{
		Scheme: loader.SchemeFor(func(*config) {}, "example.com/v1"),
		Codecs: codecs.Options{Fields: map[string]codecs.Fields{
			"KubeletConfiguration": {Allowed: map[string][]string{"cgroupDriver": {"systemd"}}},
		}},
		Gates: release.Newest().GateSpec(),
		Check: func(c *config, findings *loader.Checker) {
			rule(rules.New(findings, release.Newest(), c.FeatureGates), c)
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for _, d := range kindtest.Findings(t, l, "apiVersion: example.com/v1\nkind: KubeletConfiguration\n"+body) {
		all = append(all, d.Message)
	}
	return strings.Join(all, "\n")
}

func TestEachRule(t *testing.T) {
	for _, c := range []struct {
		rule            func(rules.Rules, *config)
		good, bad, want string
	}{
		{
			rule: func(r rules.Rules, c *config) { rules.Between(r, "healthzPort", c.HealthzPort, 1, 9) },
			good: "", bad: "healthzPort: 10", want: "healthzPort 10 is not valid: must be from 1 to 9",
		},
		{
			rule: func(r rules.Rules, c *config) { rules.AtLeast(r, "port", &c.Port, 2) },
			good: "port: 2", bad: "port: 1", want: "port 1 is not valid: must be at least 2",
		},
		{
			rule: func(r rules.Rules, c *config) { r.Positive("syncFrequency", c.SyncFrequency) },
			good: "syncFrequency: 1ns", bad: "", want: "must be above zero",
		},
		{
			rule: func(r rules.Rules, c *config) { r.NotNegative("syncFrequency", &c.SyncFrequency) },
			good: "", bad: "syncFrequency: -1s", want: "must not be negative",
		},
		{
			rule: func(r rules.Rules, c *config) { r.NoShorter("syncFrequency", &c.SyncFrequency, time.Minute) },
			good: "syncFrequency: 1m", bad: "syncFrequency: 59s", want: "must be at least 1m0s",
		},
		{
			rule: func(r rules.Rules, c *config) { rules.Chosen(r, "cgroupDriver", c.CgroupDriver) },
			good: "cgroupDriver: systemd", bad: "cgroupDriver: ''", want: `is none of the supported values: "systemd"`,
		},
		{
			rule: func(r rules.Rules, c *config) { r.Known("providerID", "cloud", c.ProviderID, []string{"a"}) },
			good: "providerID: a", bad: "providerID: b", want: `unknown cloud "b"`,
		},
		{
			rule: func(r rules.Rules, c *config) { r.QualifiedName("providerID", c.ProviderID) },
			good: "providerID: a.io/b", bad: "providerID: a/b/c", want: "must be up to 63 letters",
		},
		{
			rule: func(r rules.Rules, c *config) {
				seen := rules.Seen{}
				for i, address := range c.ClusterDNS {
					r.Once(seen, rules.Item("clusterDNS", i), address)
				}
			},
			good: "clusterDNS: [a, b]", bad: "clusterDNS: [a, b, a]", want: `"a" is listed twice`,
		},
		{
			rule: func(r rules.Rules, c *config) { r.Gated(c.RunOnce, "runOnce", "LoggingAlphaOptions") },
			good: "runOnce: true\nfeatureGates: {LoggingAlphaOptions: true}",
			bad:  "runOnce: true",
			want: "runOnce needs the feature gate LoggingAlphaOptions, which is off",
		},
	} {
		if got := messages(t, c.good, c.rule); got != "" {
			t.Errorf("%q: got %q, want nothing", c.good, got)
		}
		if got := messages(t, c.bad, c.rule); !strings.Contains(got, c.want) {
			t.Errorf("%q: got %q, want %q", c.bad, got, c.want)
		}
	}
}

func TestRulesThatSpanFieldsNeedTheWholeConfig(t *testing.T) {
	spanning := func(r rules.Rules, _ *config) {
		r.Conflict("port", "a conflict", "")
		r.Missing("address", "")
		r.Gated(true, "runOnce", "LoggingAlphaOptions")
	}
	for body, want := range map[string]int{"maxPods: 5": 3, "maxPods: unreadable": 1} {
		got := messages(t, body, spanning)
		if len(strings.Split(got, "\n")) != want {
			t.Errorf("%q: want %d messages, and got\n%s", body, want, got)
		}
	}
}
