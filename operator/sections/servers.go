package sections

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/hint"
	"github.com/componentconfig/componentconfig/loader"
	"github.com/componentconfig/componentconfig/operator/internal/address"
)

// listener is a server's address, with the path of the field that sets it.
type listener struct {
	path string
	address.Address
}

func (m *Manager) checkServers(c *loader.Checker) {
	var listeners []listener
	if m.Metrics != nil {
		listeners = addListener(c, listeners, "metrics.bindAddress", m.Metrics.BindAddress)
		m.Metrics.check(c)
	}
	if m.Health != nil {
		listeners = addListener(c, listeners, "health.healthProbeBindAddress", m.Health.HealthProbeBindAddress)
		m.Health.check(c)
	}
	if m.PprofBindAddress != nil {
		listeners = addListener(c, listeners, "pprofBindAddress", *m.PprofBindAddress)
	}
	if m.Webhook != nil {
		m.Webhook.check(c, listeners)
	}
}

// addListener checks an address, alone and against those of the other servers, and adds it to them.
func addListener(c *loader.Checker, others []listener, path, text string) []listener {
	if text == "" || address.IsOff(text) {
		return others
	}
	parsed, err := address.Parse(text)
	if err != nil {
		c.Refuse(field.Invalid(field.NewPath(path), text, err.Error()))
		return others
	}
	if parsed.Service != "" {
		problem := fmt.Sprintf("has the port %q, which works only if the machine knows that service", hint.Shorten(parsed.Service))
		c.Report(warning(diag.SuspectValue, path, problem, "write the port's number"))
	}
	added := listener{path: path, Address: parsed}
	added.checkPortIsFree(c, others, diag.Error)
	return append(others, added)
}

func (l listener) checkPortIsFree(c *loader.Checker, others []listener, severity diag.Severity) {
	if c.Partial() {
		return
	}
	for _, other := range others {
		if l.Overlaps(other.Address) {
			problem := fmt.Sprintf("has port %d, and so has %s", l.Port, other.path)
			d := conflict(l.path, problem, "each server needs a port of its own")
			d.Severity = severity
			c.Report(d, other.path)
		}
	}
}

func (m *Metrics) check(c *loader.Checker) {
	isPlain := m.Secure != nil && !*m.Secure
	if isPlain && m.CertDir != "" && c.IsSet("metrics.certDir") {
		d := warning(diag.IgnoredValue, "metrics.certDir", "is ignored, because metrics.secure is false", "")
		c.Report(d, "metrics.secure")
	}
}

func (h *Health) check(c *loader.Checker) {
	if h.HealthProbeBindAddress == "" || address.IsOff(h.HealthProbeBindAddress) {
		return
	}
	const readinessPath, livenessPath = "health.readinessEndpointName", "health.livenessEndpointName"
	readiness := cmp.Or(h.ReadinessEndpointName, "/readyz")
	liveness := cmp.Or(h.LivenessEndpointName, "/healthz")
	checkEndpoint(c, readinessPath, readiness)
	checkEndpoint(c, livenessPath, liveness)
	if canServe(readiness) && canServe(liveness) && !canServe(readiness, liveness) && !c.Partial() {
		c.Report(conflict(livenessPath, "is also the readiness probe's path", "each probe needs a path of its own"), readinessPath)
	}
}

func checkEndpoint(c *loader.Checker, path, endpoint string) {
	switch {
	case !canServe(endpoint):
		c.Refuse(field.Invalid(field.NewPath(path), endpoint, `must be a path that starts with "/"`))
	case !strings.HasPrefix(endpoint, "/"):
		// The manager starts, and takes what comes before the slash for a host's name.
		c.Report(warning(diag.SuspectValue, path, "is no path, so the probe would never pass", `start it with "/"`))
	}
}

// canServe registers probes as the manager does, to see whether it would panic. A ServeMux has no other way to tell.
func canServe(endpoints ...string) (ok bool) {
	defer func() { ok = recover() == nil }()
	mux := http.NewServeMux()
	for _, endpoint := range endpoints {
		mux.Handle(endpoint, http.NotFoundHandler())
		mux.Handle(endpoint+"/", http.NotFoundHandler())
	}
	return true
}

func (w *Webhook) check(c *loader.Checker, others []listener) {
	if !address.IsHost(w.Host) {
		c.Refuse(field.Invalid(field.NewPath("webhook", "host"), w.Host, "must be a name or an IP address, with no port or brackets"))
	}
	if w.Port == nil {
		return
	}
	const path = "webhook.port"
	port := *w.Port
	switch {
	case port > math.MaxUint16:
		c.Refuse(field.Invalid(field.NewPath(path), port, "must be at most 65535"))
	case port == 0:
		c.Report(warning(diag.IgnoredValue, path, "is 0, which means 9443", "write the port that you mean"))
	default:
		// The port is opened only if the operator has a webhook, and its config doesn't tell.
		listener{path: path, Address: address.Address{Host: w.Host, Port: port}}.checkPortIsFree(c, others, diag.Warning)
	}
}
