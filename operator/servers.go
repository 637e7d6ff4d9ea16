package operator

import (
	"crypto/tls"
	"fmt"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/metrics/filters"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	"github.com/componentconfig/componentconfig/operator/internal/address"
	"github.com/componentconfig/componentconfig/operator/sections"
)

func applyServers(m *sections.Manager, options *manager.Options) error {
	tlsOption, err := m.TLS.ServerOption()
	if err != nil {
		return err
	}
	if m.Webhook != nil {
		server, err := webhookServer(m.Webhook, options.WebhookServer, tlsOption)
		if err != nil {
			return err
		}
		options.WebhookServer = server
	}
	if m.Metrics != nil {
		applyMetrics(m.Metrics, &options.Metrics, tlsOption)
	}
	if m.Health != nil {
		override(&options.HealthProbeBindAddress, m.Health.HealthProbeBindAddress)
		override(&options.ReadinessEndpointName, m.Health.ReadinessEndpointName)
		override(&options.LivenessEndpointName, m.Health.LivenessEndpointName)
	}
	if m.PprofBindAddress != nil {
		options.PprofBindAddress = *m.PprofBindAddress
	}
	return nil
}

func applyMetrics(m *sections.Metrics, options *metricsserver.Options, tlsOption func(*tls.Config)) {
	override(&options.BindAddress, m.BindAddress)
	override(&options.CertDir, m.CertDir)
	override(&options.CertName, m.CertName)
	override(&options.KeyName, m.KeyName)
	options.TLSOpts = append(slices.Clip(options.TLSOpts), tlsOption)

	// This is no default of the config, because a flag can change the address after defaulting.
	namesCertificate := options.CertDir != "" || options.CertName != "" || options.KeyName != ""
	switch {
	case m.Secure != nil:
		options.SecureServing = *m.Secure
	case namesCertificate || !address.IsLoopback(options.BindAddress):
		options.SecureServing = true
	}
	if options.SecureServing && options.FilterProvider == nil {
		options.FilterProvider = filters.WithAuthenticationAndAuthorization
	}
}

// webhookServer returns a server with the config's settings over those of the program's own, which may be nil.
func webhookServer(w *sections.Webhook, own webhook.Server, tlsOption func(*tls.Config)) (webhook.Server, error) {
	var options webhook.Options
	if own != nil {
		standard, ok := own.(*webhook.DefaultServer)
		if !ok {
			return nil, fmt.Errorf("a webhook server of type %T can't take the config's settings: wrap it after Apply", own)
		}
		options = standard.Options
	}
	if w.Port != nil {
		options.Port = *w.Port
	}
	override(&options.Host, w.Host)
	override(&options.CertDir, w.CertDir)
	override(&options.CertName, w.CertName)
	override(&options.KeyName, w.KeyName)
	override(&options.ClientCAName, w.ClientCAName)
	options.TLSOpts = append(slices.Clip(options.TLSOpts), tlsOption)
	return webhook.NewServer(options), nil
}
