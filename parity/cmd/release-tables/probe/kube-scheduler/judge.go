//go:build probe

package main

import (
	"context"
	"errors"

	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/events"
	"k8s.io/klog/v2"
	v1 "k8s.io/kube-scheduler/config/v1"
	"k8s.io/kubernetes/cmd/kube-scheduler/app/options"
	"k8s.io/kubernetes/pkg/scheduler"
	"k8s.io/kubernetes/pkg/scheduler/apis/config"
	"k8s.io/kubernetes/pkg/scheduler/apis/config/latest"
	"k8s.io/kubernetes/pkg/scheduler/apis/config/scheme"
	"k8s.io/kubernetes/pkg/scheduler/apis/config/validation"
	"k8s.io/kubernetes/pkg/scheduler/profile"

	"github.com/componentconfig/componentconfig/parity/cmd/release-tables/probe/record"
)

func judge(in record.Input) (any, error) {
	if in.Config == "" {
		record.Unregister(options.NewOptions())
		o := options.NewOptions()
		return nil, record.Start(o, *o.Flags, in.Flags, func() error { return startWithoutFile(o) })
	}

	c, err := options.LoadConfigFromFile(klog.Background(), in.Config)
	if err != nil {
		return nil, err
	}
	if faults := validation.ValidateKubeSchedulerConfiguration(c); faults != nil {
		return nil, faults
	}
	if err := errors.Join(record.Election(c.LeaderElection), record.Failure(build(c.DeepCopy()))); err != nil {
		return nil, err
	}
	return scheme.Scheme.ConvertToVersion(c, v1.SchemeGroupVersion)
}

func startWithoutFile(o *options.Options) error {
	defaults, err := latest.Default()
	if err != nil {
		return err
	}
	o.ComponentConfig = defaults
	if err := errors.Join(o.Validate()...); err != nil {
		return err
	}
	o.ApplyDeprecated()
	o.ApplyLeaderElectionTo(o.ComponentConfig)
	return errors.Join(
		record.Logs(o.Logs),
		record.TLS(o.SecureServing.BindPort, o.SecureServing.CipherSuites, o.SecureServing.MinTLSVersion),
		record.Election(o.ComponentConfig.LeaderElection),
	)
}

// build builds a scheduler's profiles and plugins, over a client that has no server. It runs none of them.
func build(c *config.KubeSchedulerConfiguration) (*scheduler.Scheduler, error) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	client := &kubernetes.Clientset{}
	broadcaster := events.NewBroadcaster(nil)
	defer broadcaster.Shutdown()
	factory := informers.NewSharedInformerFactory(client, 0)
	recorders := profile.NewRecorderFactory(broadcaster)
	return scheduler.New(ctx, client, factory, nil, recorders, scheduler.WithProfiles(c.Profiles...))
}
