//go:build probe

package main

import (
	"errors"
	_ "unsafe" // for go:linkname

	utilfeature "k8s.io/apiserver/pkg/util/feature"
	cliflag "k8s.io/component-base/cli/flag"
	"k8s.io/kubernetes/cmd/kube-proxy/app"
	"k8s.io/kubernetes/pkg/proxy/apis/config"
	"k8s.io/kubernetes/pkg/proxy/apis/config/validation"

	"github.com/componentconfig/componentconfig/parity/cmd/release-tables/probe/record"
)

//go:linkname loadFile k8s.io/kubernetes/cmd/kube-proxy/app.(*Options).loadConfigFromFile
func loadFile(*app.Options, string) (*config.KubeProxyConfiguration, error)

//go:linkname applyDefaults k8s.io/kubernetes/cmd/kube-proxy/app.(*Options).platformApplyDefaults
func applyDefaults(*app.Options, *config.KubeProxyConfiguration)

func judge(in record.Input) (any, error) {
	options := app.NewOptions()
	if in.Config == "" {
		return nil, judgeFlags(options, in.Flags)
	}

	// Options.Complete would leave a watch on the file behind.
	c, err := loadFile(options, in.Config)
	if err != nil {
		return nil, err
	}
	applyDefaults(options, c)
	if err := utilfeature.DefaultMutableFeatureGate.SetFromMap(c.FeatureGates); err != nil {
		return nil, err
	}
	c.Logging.FlushFrequency.SerializeAsString = true
	return external(c), errors.Join(record.Logs(&c.Logging), validation.Validate(c).ToAggregate())
}

func judgeFlags(options *app.Options, words []string) error {
	fs := record.FlagSet(cliflag.NamedFlagSets{})
	options.AddFlags(fs)
	if err := record.Parse(fs, words); err != nil {
		return err
	}
	if err := options.Complete(fs); err != nil {
		return err
	}
	return errors.Join(record.Logs(&configOf(options).Logging), options.Validate())
}
