// Package plugins reads admission plugins' configs with Kubernetes' own code, for the API server's probe and for the
// parity tests. It is built against each release, so it may use only what all have.
package plugins

import (
	"io"

	"k8s.io/apiserver/pkg/admission/plugin/resourcequota"
	quotavalidation "k8s.io/apiserver/pkg/admission/plugin/resourcequota/apis/resourcequota/validation"
	webhookconfig "k8s.io/apiserver/pkg/admission/plugin/webhook/config"
	"k8s.io/kubernetes/plugin/pkg/admission/eventratelimit"
	limitvalidation "k8s.io/kubernetes/plugin/pkg/admission/eventratelimit/apis/eventratelimit/validation"
	podsecurityload "k8s.io/pod-security-admission/admission/api/load"
	podsecurityvalidation "k8s.io/pod-security-admission/admission/api/validation"
)

// Readers do with a config what each plugin does as the API server starts.
var Readers = map[string]func(io.Reader) error{
	"PodSecurity": func(r io.Reader) error {
		config, err := podsecurityload.LoadFromReader(r)
		if err != nil {
			return err
		}
		return podsecurityvalidation.ValidatePodSecurityConfiguration(config).ToAggregate()
	},
	"EventRateLimit": func(r io.Reader) error {
		config, err := eventratelimit.LoadConfiguration(r)
		if err != nil {
			return err
		}
		return limitvalidation.ValidateConfiguration(config).ToAggregate()
	},
	"ResourceQuota": func(r io.Reader) error {
		config, err := resourcequota.LoadConfiguration(r)
		if err != nil {
			return err
		}
		return quotavalidation.ValidateConfiguration(config).ToAggregate()
	},
	"MutatingAdmissionWebhook":   readWebhookConfig,
	"ValidatingAdmissionWebhook": readWebhookConfig,
}

func readWebhookConfig(r io.Reader) error {
	_, err := webhookconfig.LoadConfig(r)
	return err
}
