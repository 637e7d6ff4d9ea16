//go:build probe

package record

import (
	"context"
	"errors"
	"io"

	"github.com/spf13/pflag"
	utilfeature "k8s.io/apiserver/pkg/util/feature"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	cliflag "k8s.io/component-base/cli/flag"
	baseconfig "k8s.io/component-base/config"
	logsapi "k8s.io/component-base/logs/api/v1"
)

// This file has the steps of start-up that components share. None needs a machine or a cluster.

// FlagSet returns a set that reads flags as the components do, with those of some named sets.
func FlagSet(named cliflag.NamedFlagSets) *pflag.FlagSet {
	fs := pflag.NewFlagSet("", pflag.ContinueOnError)
	fs.SetOutput(io.Discard)
	fs.SetNormalizeFunc(cliflag.WordSepNormalizeFunc)
	for _, set := range named.FlagSets {
		fs.AddFlagSet(set)
	}
	return fs
}

// Parse reads a command line, on which no component takes anything but flags.
func Parse(fs *pflag.FlagSet, words []string) error {
	if err := fs.Parse(words); err != nil {
		return err
	}
	if fs.NArg() > 0 {
		return errors.New("it takes no arguments")
	}
	return nil
}

// registry holds a control plane component's versions and gates, from 1.31 on.
type registry interface {
	Set() error
	Reset()
}

// Unregister empties the registry that some options hold. A package may have put the process's own gates there as it
// was loaded, and the next options are to register the copy that a case may change.
func Unregister(options any) {
	if field, hasRegistry := Field(options, "ComponentGlobalsRegistry"); hasRegistry {
		field.Interface().(registry).Reset()
	}
}

// Start reads a control plane component's command line, applies its gates, and then runs the rest of its start-up.
// The options are those that hold its registry.
func Start(options any, flags cliflag.NamedFlagSets, words []string, rest func() error) error {
	if err := Parse(FlagSet(flags), words); err != nil {
		return err
	}
	if field, hasRegistry := Field(options, "ComponentGlobalsRegistry"); hasRegistry {
		if err := field.Interface().(registry).Set(); err != nil {
			return err
		}
	}
	return rest()
}

// Logs checks the settings for logs.
func Logs(c *logsapi.LoggingConfiguration) error {
	return logsapi.Validate(c, utilfeature.DefaultFeatureGate, nil).ToAggregate()
}

// TLS checks the settings of a server, which has no port if it is off.
func TLS(port int, ciphers []string, minVersion string) error {
	if port == 0 {
		return nil
	}
	return errors.Join(Failure(cliflag.TLSCipherSuites(ciphers)), Failure(cliflag.TLSVersion(minVersion)))
}

// Election prepares for an election of a leader, and doesn't hold it.
func Election(c baseconfig.LeaderElectionConfiguration) error {
	if !c.LeaderElect {
		return nil
	}
	identity := resourcelock.ResourceLockConfig{Identity: "one"}
	lock, err := resourcelock.New(c.ResourceLock, c.ResourceNamespace, c.ResourceName, nil, nil, identity)
	if err != nil {
		return err
	}
	return Failure(leaderelection.NewLeaderElector(leaderelection.LeaderElectionConfig{
		Lock:          lock,
		LeaseDuration: c.LeaseDuration.Duration,
		RenewDeadline: c.RenewDeadline.Duration,
		RetryPeriod:   c.RetryPeriod.Duration,
		Callbacks:     leaderelection.LeaderCallbacks{OnStartedLeading: func(context.Context) {}, OnStoppedLeading: func() {}},
	}))
}
