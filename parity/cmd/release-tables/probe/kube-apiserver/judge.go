//go:build probe

package main

import (
	"context"
	"errors"

	"k8s.io/apiserver/pkg/server/resourceconfig"
	"k8s.io/apiserver/pkg/server/storage"
	"k8s.io/kubernetes/cmd/kube-apiserver/app/options"

	"github.com/componentconfig/componentconfig/parity/cmd/release-tables/probe/record"
)

func judge(in record.Input) (any, error) {
	if in.Config != "" {
		return nil, readers[in.Kind](in.Config)
	}
	record.Unregister(options.NewServerRunOptions().GenericServerRunOptions)
	o := options.NewServerRunOptions()
	return nil, record.Start(o.GenericServerRunOptions, o.Flags(), in.Flags, func() error { return start(o) })
}

// start runs the steps of start-up that come before the first connection.
func start(o *options.ServerRunOptions) error {
	completed, err := record.Call(o.Complete, context.Background())
	if err != nil {
		return err
	}
	if err := errors.Join(completed.(options.CompletedOptions).Validate()...); err != nil {
		return err
	}
	errs := []error{
		record.Logs(o.Logs),
		record.TLS(o.SecureServing.BindPort, o.SecureServing.CipherSuites, o.SecureServing.MinTLSVersion),
		record.Failure(o.Authentication.ToAuthenticationConfig()),
		record.Failure(o.Authorization.ToAuthorizationConfig(nil)),
	}
	for _, scheme := range schemes {
		_, err := resourceconfig.MergeAPIResourceConfigs(storage.NewResourceConfig(), o.APIEnablement.RuntimeConfig, scheme)
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}
