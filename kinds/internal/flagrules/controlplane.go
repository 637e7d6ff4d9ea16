package flagrules

import (
	"slices"
	"strings"
	"time"

	"github.com/componentconfig/componentconfig/codecs"
	"github.com/componentconfig/componentconfig/kinds/internal/rules"
)

// This file has the rules that the API server, the controller manager and the scheduler share.

// ServingFiles are the flags of theirs that name a file.
var ServingFiles = []string{
	"tls-cert-file", "tls-private-key-file", "tls-sni-cert-key", "client-ca-file", "requestheader-client-ca-file",
}

// ControlPlane checks the flags for gates, serving, logs and metrics. It returns the gates.
func (c Checker) ControlPlane() Gates {
	gates := c.CheckGates()
	c.emulation()
	c.serving()
	c.requestHeaders(gates)
	c.logs(gates)
	c.metrics()
	return gates
}

func (c Checker) serving() {
	flag, isGiven := c.Given("secure-port")
	port, _ := c.Number("secure-port", 0)
	if isGiven && (flag.Unknown || port == 0) {
		return // without a port, the settings for TLS aren't read
	}
	c.Together("tls-cert-file", "tls-private-key-file")
	c.HoldToChoices("tls-min-version")
	c.ciphers()
	for _, item := range c.Items("authorization-always-allow-paths") {
		if strings.Contains(strings.TrimSuffix(item.Text, "*"), "*") {
			c.InvalidItem(item, `a path may have a "*" only at its end`)
		}
	}
}

func (c Checker) ciphers() {
	const name = "tls-cipher-suites"
	var suites []string
	for _, item := range c.Items(name) {
		c.Chosen(item, c.Choices(name))
		suites = append(suites, item.Text)
	}
	minVersion, isCertain := c.Value("tls-min-version", "")
	servesHTTP2 := c.IsOff("disable-http2-serving")
	if isCertain && servesHTTP2 && c.HasAllItems(name) && rules.LacksHTTP2Cipher(suites, minVersion) {
		flag, _ := c.Given(name)
		c.Refuse(flag, "", "--"+name+" "+rules.NoHTTP2Cipher, rules.AddHTTP2Cipher)
	}
}

func (c Checker) requestHeaders(gates Gates) {
	for _, name := range []string{"username-headers", "group-headers", "uid-headers", "extra-headers-prefix", "allowed-names"} {
		for _, item := range c.Items("requestheader-" + name) {
			if strings.TrimSpace(item.Text) == "" {
				c.Invalid(item.Flag, "one of its items is empty")
			}
		}
	}

	const uidFlag = "requestheader-uid-headers"
	gates.Gated("RemoteRequestHeaderUID", uidFlag)
	headers := c.Items(uidFlag)
	isStandard := func(item Item) bool { return strings.EqualFold(item.Text, "X-Remote-Uid") }
	if len(headers) > 0 && c.HasAllItems(uidFlag) && !slices.ContainsFunc(headers, isStandard) {
		c.Invalid(headers[0].Flag, "X-Remote-Uid must be among its items")
	}
}

func (c Checker) logs(gates Gates) {
	c.HoldToChoices("logging-format")
	c.LastsAtLeast(time.Nanosecond, "log-flush-frequency")
	format, _ := c.Known("logging-format")
	if format.Value == "json" {
		gates.Gated("LoggingBetaOptions", format.Name)
	}
	if modules, ok := c.Filled("vmodule"); ok && format.Value == "json" {
		c.Exclude(modules, format, "only the text format has levels by file")
	}
	for _, prefix := range []string{"log-json-", "log-text-"} {
		if c.IsOn(prefix+"split-stream", false) {
			gates.Gated("LoggingAlphaOptions", prefix+"split-stream")
		}
		buffer, _ := c.Known(prefix + "info-buffer-size")
		size, err := codecs.ParseQuantity(buffer.Value)
		if err == nil && !size.IsZero() {
			gates.Gated("LoggingAlphaOptions", buffer.Name)
		}
	}
}

// LeaderElection checks the flags for it, which count only while it is on.
func (c Checker) LeaderElection() {
	// jitter is the factor by which a retry may be late.
	const jitter = 1.2
	lease := Period{Name: "leader-elect-lease-duration", Default: 15 * time.Second}
	renew := Period{Name: "leader-elect-renew-deadline", Default: 10 * time.Second}
	retry := Period{Name: "leader-elect-retry-period", Default: 2 * time.Second}
	if !c.IsOn("leader-elect", true) {
		return
	}
	c.HoldToChoices("leader-elect-resource-lock")
	c.LastsAtLeast(time.Nanosecond, retry.Name)
	c.Longer(lease, renew, 1)
	c.Longer(renew, retry, jitter)
}

// CloudProvider refuses the providers that were built in, which all were gone by 1.32.
func (c Checker) CloudProvider() {
	flag, isFilled := c.Filled("cloud-provider")
	if isFilled && flag.Value != "external" && c.Since(32) {
		c.Invalid(flag, `no provider is built in any more, so write "external" and run the cloud's own controller manager`)
	}
}
