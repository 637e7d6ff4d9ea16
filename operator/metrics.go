package operator

import (
	"errors"
	"fmt"

	"github.com/prometheus/client_golang/prometheus"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/componentconfig/componentconfig/loader"
)

// The values of the label "result".
const (
	applied = "applied"
	refused = "refused"
	// unchanged is for files that were edited, and give the same config.
	unchanged = "unchanged"
)

// reloadMetrics tell how the reloads of one config went.
type reloadMetrics struct {
	total           *prometheus.CounterVec
	lastTime        prometheus.Gauge
	successful      prometheus.GaugeFunc
	restartRequired prometheus.GaugeFunc
}

// newReloadMetrics asks problem at each scrape.
func newReloadMetrics(kind string, problem func() error) *reloadMetrics {
	labels := prometheus.Labels{"kind": kind}
	condition := func(name, help string, holds func() bool) prometheus.GaugeFunc {
		return prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help, ConstLabels: labels}, func() float64 {
			if holds() {
				return 1
			}
			return 0
		})
	}
	m := &reloadMetrics{
		total: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name:        "config_reloads_total",
			Help:        "How many changes of the config files were applied, were refused, or left the config unchanged.",
			ConstLabels: labels,
		}, []string{"result"}),
		lastTime: prometheus.NewGauge(prometheus.GaugeOpts{
			Name:        "config_last_reload_timestamp_seconds",
			Help:        "When the config files were last loaded, whatever the result.",
			ConstLabels: labels,
		}),
		successful: condition("config_last_reload_successful", "Whether the config files as they are now are in effect.",
			func() bool { return problem() == nil }),
		restartRequired: condition("config_restart_required", "Whether the config files are valid, but need a restart.",
			func() bool { return errors.As(problem(), new(*loader.RestartError)) }),
	}
	// An alert on an increase needs the zero that comes before it.
	m.total.WithLabelValues(applied)
	m.total.WithLabelValues(refused)
	m.total.WithLabelValues(unchanged)
	m.lastTime.SetToCurrentTime()
	return m
}

func (m *reloadMetrics) count(result string) {
	m.lastTime.SetToCurrentTime()
	m.total.WithLabelValues(result).Inc()
}

// register puts the metrics in controller-runtime's registry, in place of any with the same names and kind.
func (m *reloadMetrics) register() error {
	for _, metric := range []prometheus.Collector{m.total, m.lastTime, m.successful, m.restartRequired} {
		metrics.Registry.Unregister(metric)
		if err := metrics.Registry.Register(metric); err != nil {
			return fmt.Errorf("registering the metrics about reloads: %w", err)
		}
	}
	return nil
}
