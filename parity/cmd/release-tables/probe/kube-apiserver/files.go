//go:build probe

package main

import (
	"context"
	"errors"
	"maps"
	"slices"
	"unsafe"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/apis/apiserver"
	"k8s.io/apiserver/pkg/apis/apiserver/install"
	"k8s.io/apiserver/pkg/audit/policy"
	"k8s.io/apiserver/pkg/server/egressselector"
	"k8s.io/apiserver/pkg/server/healthz"
	serveroptions "k8s.io/apiserver/pkg/server/options"
	"k8s.io/apiserver/pkg/storage/value"
	utilfeature "k8s.io/apiserver/pkg/util/feature"
	tracingapi "k8s.io/component-base/tracing/api/v1"
	"k8s.io/kubernetes/pkg/kubeapiserver/options"

	"github.com/componentconfig/componentconfig/parity/cmd/release-tables/probe/plugins"
	"github.com/componentconfig/componentconfig/parity/cmd/release-tables/probe/record"
)

// readers do with a file of each kind what the API server does, short of connecting to what the file names.
var readers = map[string]func(file string) error{
	"audit":           func(file string) error { return record.Failure(policy.LoadPolicyFromFile(file)) },
	"encryption":      readEncryption,
	"authentication":  readAuthentication,
	"authorization":   readAuthorization,
	"tracing":         readTracing,
	"egress-selector": readEgress,
	"admission":       readAdmission,
}

//go:linkname loadEncryption k8s.io/apiserver/pkg/server/options/encryptionconfig.loadConfig
func loadEncryption(file string, reload bool) (*apiserver.EncryptionConfiguration, string, error)

//go:linkname transformers k8s.io/apiserver/pkg/server/options/encryptionconfig.getTransformerOverridesAndKMSPluginHealthzCheckers
func transformers(context.Context, *apiserver.EncryptionConfiguration, string) (
	map[schema.GroupResource]value.Transformer, []healthz.HealthChecker, unsafe.Pointer, error)

func readEncryption(file string) error {
	c, _, err := loadEncryption(file, false)
	if err != nil {
		return err
	}
	// The transformer of a KMS provider would connect to its plugin.
	for _, entry := range c.Resources {
		for i, provider := range entry.Providers {
			if provider.KMS != nil {
				entry.Providers[i] = apiserver.ProviderConfiguration{Identity: &apiserver.IdentityConfiguration{}}
			}
		}
	}
	_, _, _, err = transformers(context.Background(), c, "")
	return err
}

func readAuthentication(file string) error {
	o := options.NewBuiltInAuthenticationOptions().WithAll()
	o.AuthenticationConfigFile = file
	return record.Failure(o.ToAuthenticationConfig())
}

func readAuthorization(file string) error {
	o := options.NewBuiltInAuthorizationOptions()
	o.AuthorizationConfigurationFile = file
	return record.Failure(o.ToAuthorizationConfig(nil))
}

func readTracing(file string) error {
	c, err := serveroptions.ReadTracingConfiguration(file)
	if err != nil {
		return err
	}
	return tracingapi.ValidateTracingConfiguration(c, utilfeature.DefaultFeatureGate, nil).ToAggregate()
}

func readEgress(file string) error {
	c, err := egressselector.ReadEgressSelectorConfiguration(file)
	if err != nil {
		return err
	}
	if err := egressselector.ValidateEgressSelectorConfiguration(c).ToAggregate(); err != nil {
		return err
	}
	return record.Failure(egressselector.NewEgressSelector(c))
}

// readAdmission takes each plugin that has a config to be enabled.
func readAdmission(file string) error {
	scheme := runtime.NewScheme()
	install.Install(scheme)
	provider, err := admission.ReadAdmissionConfiguration(slices.Collect(maps.Keys(plugins.Readers)), file, scheme)
	if err != nil {
		return err
	}
	var errs []error
	for plugin, read := range plugins.Readers {
		config, err := provider.ConfigFor(plugin)
		if err == nil && config != nil {
			err = read(config)
		}
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}
