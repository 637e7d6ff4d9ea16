package parity

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"testing"
	_ "unsafe" // for go:linkname

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilfeature "k8s.io/apiserver/pkg/util/feature"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes/fake"
	"k8s.io/client-go/tools/events"
	cliflag "k8s.io/component-base/cli/flag"
	"k8s.io/klog/v2"
	schedulerv1 "k8s.io/kube-scheduler/config/v1"
	kubeletv1beta1 "k8s.io/kubelet/config/v1beta1"
	proxyapp "k8s.io/kubernetes/cmd/kube-proxy/app"
	scheduleroptions "k8s.io/kubernetes/cmd/kube-scheduler/app/options"
	_ "k8s.io/kubernetes/cmd/kubelet/app"
	kubeletconfig "k8s.io/kubernetes/pkg/kubelet/apis/config"
	kubeletscheme "k8s.io/kubernetes/pkg/kubelet/apis/config/scheme"
	kubeletvalidation "k8s.io/kubernetes/pkg/kubelet/apis/config/validation"
	"k8s.io/kubernetes/pkg/kubelet/cm"
	"k8s.io/kubernetes/pkg/kubelet/cm/cpumanager"
	"k8s.io/kubernetes/pkg/kubelet/cm/topologymanager"
	"k8s.io/kubernetes/pkg/kubelet/eviction"
	"k8s.io/kubernetes/pkg/kubelet/sysctl"
	proxyconfig "k8s.io/kubernetes/pkg/proxy/apis/config"
	proxyvalidation "k8s.io/kubernetes/pkg/proxy/apis/config/validation"
	"k8s.io/kubernetes/pkg/scheduler"
	schedulerconfig "k8s.io/kubernetes/pkg/scheduler/apis/config"
	schedulerscheme "k8s.io/kubernetes/pkg/scheduler/apis/config/scheme"
	schedulervalidation "k8s.io/kubernetes/pkg/scheduler/apis/config/validation"
)

// This file runs the components' own loaders. Several aren't exported, and a copy would prove nothing.

//go:linkname loadKubeletFile k8s.io/kubernetes/cmd/kubelet/app.loadConfigFile
func loadKubeletFile(context.Context, string) (*kubeletconfig.KubeletConfiguration, error)

//go:linkname mergeKubeletDropIns k8s.io/kubernetes/cmd/kubelet/app.mergeKubeletConfigurations
func mergeKubeletDropIns(*kubeletconfig.KubeletConfiguration, string) ([]string, error)

//go:linkname applyKubeletFlags k8s.io/kubernetes/cmd/kubelet/app.kubeletConfigFlagPrecedence
func applyKubeletFlags(*kubeletconfig.KubeletConfiguration, []string) error

//go:linkname parseReserved k8s.io/kubernetes/cmd/kubelet/app.parseResourceList
func parseReserved(map[string]string) (corev1.ResourceList, error)

//go:linkname loadProxyFile k8s.io/kubernetes/cmd/kube-proxy/app.(*Options).loadConfigFromFile
func loadProxyFile(*proxyapp.Options, string) (*proxyconfig.KubeProxyConfiguration, error)

//go:linkname applyProxyDefaults k8s.io/kubernetes/cmd/kube-proxy/app.(*Options).platformApplyDefaults
func applyProxyDefaults(*proxyapp.Options, *proxyconfig.KubeProxyConfiguration)

//go:linkname readCredentialProviders k8s.io/kubernetes/pkg/credentialprovider/plugin.readCredentialProviderConfig
func readCredentialProviders(string) (*kubeletconfig.CredentialProviderConfig, string, error)

func TestMain(m *testing.M) {
	klog.LogToStderr(false)
	klog.SetOutput(io.Discard)
	klog.SetLogger(klog.Logger{}.V(99))
	os.Exit(m.Run())
}

var kubeletScheme, _, _ = kubeletscheme.NewSchemeAndCodecs()

func second[T any](_ T, err error) error { return err }

// hiddenMetrics is valid in a real 1.37. A binary built here doesn't know its own version.
const hiddenMetrics = "1.36"

func theirKubelet(file, dir string, flags ...string) (_ runtime.Object, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v", p)
		}
	}()
	c, err := loadKubeletFile(context.Background(), file)
	if err == nil && dir != "" {
		_, err = mergeKubeletDropIns(c, dir)
	}
	if err == nil {
		err = applyKubeletFlags(c, flags)
	}
	if err != nil {
		return nil, err
	}
	// These rules are about the machine that runs the test.
	here := c.DeepCopy()
	if here.FailCgroupV1, here.SingleProcessOOMKill = false, nil; here.ShowHiddenMetricsForVersion == hiddenMetrics {
		here.ShowHiddenMetricsForVersion = ""
	}
	invalid := kubeletvalidation.ValidateKubeletConfiguration(here, utilfeature.DefaultFeatureGate)
	if err := errors.Join(invalid, startKubelet(here)); err != nil {
		return nil, err
	}
	c.Logging.FlushFrequency.SerializeAsString = true
	return kubeletScheme.ConvertToVersion(c, kubeletv1beta1.SchemeGroupVersion)
}

// startKubelet runs the steps of start-up that need no machine.
func startKubelet(c *kubeletconfig.KubeletConfiguration) error {
	if c.ReservedSystemCPUs != "" {
		delete(c.KubeReserved, "cpu")
		delete(c.SystemReserved, "cpu")
	}
	errs := []error{
		second(eviction.ParseThresholdConfig(
			nil, c.EvictionHard, c.EvictionSoft, c.EvictionSoftGracePeriod, c.EvictionMinimumReclaim)),
		second(parseReserved(c.KubeReserved)),
		second(parseReserved(c.SystemReserved)),
		second(cm.ParseQOSReserved(c.QOSReserved)),
		second(cliflag.TLSCipherSuites(c.TLSCipherSuites)),
		second(cliflag.TLSVersion(c.TLSMinVersion)),
		second(cliflag.TLSCurvePreferences(c.TLSCurvePreferences)),
		second(sysctl.NewAllowlist(c.AllowedUnsafeSysctls)),
	}
	// These ask the process's own gates.
	if len(c.FeatureGates) == 0 {
		errs = append(errs, second(cpumanager.NewStaticPolicyOptions(c.CPUManagerPolicyOptions)))
	}
	if c.TopologyManagerPolicy != "none" {
		errs = append(errs, second(topologymanager.NewPolicyOptions(klog.Background(), c.TopologyManagerPolicyOptions)))
	}
	return errors.Join(errs...)
}

var proxyOptions = proxyapp.NewOptions()

func theirProxy(file string) (runtime.Object, error) {
	c, err := loadProxyFile(proxyOptions, file)
	if err != nil {
		return nil, err
	}
	applyProxyDefaults(proxyOptions, c)
	here := c.DeepCopy()
	if c.Logging.FlushFrequency.SerializeAsString = true; here.ShowHiddenMetricsForVersion == hiddenMetrics {
		here.ShowHiddenMetricsForVersion = ""
	}
	if errs := proxyvalidation.Validate(here); len(errs) > 0 {
		return nil, errs.ToAggregate()
	}
	return c, nil
}

func loadScheduler(file string) (*schedulerconfig.KubeSchedulerConfiguration, error) {
	c, err := scheduleroptions.LoadConfigFromFile(klog.Background(), file)
	if err != nil {
		return nil, err
	}
	if errs := schedulervalidation.ValidateKubeSchedulerConfiguration(c); errs != nil {
		return nil, errs
	}
	return c, nil
}

func theirScheduler(file string) (runtime.Object, error) {
	c, err := loadScheduler(file)
	if err != nil {
		return nil, err
	}
	return schedulerscheme.Scheme.ConvertToVersion(c, schedulerv1.SchemeGroupVersion)
}

// startScheduler builds a scheduler's profiles and plugins, over a client that leads nowhere.
func startScheduler(file string) error {
	c, err := loadScheduler(file)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	client := fake.NewClientset()
	return second(scheduler.New(ctx, client, informers.NewSharedInformerFactory(client, 0), nil,
		func(string) events.EventRecorderLogger { return &events.FakeRecorder{} }, scheduler.WithProfiles(c.Profiles...)))
}

// buildExtenders makes a scheduler's clients for its extenders, which reads their certificates and connects to nothing.
func buildExtenders(file string) error {
	c, err := loadScheduler(file)
	if err != nil {
		return err
	}
	var errs []error
	for i := range c.Extenders {
		errs = append(errs, second(scheduler.NewHTTPExtender(&c.Extenders[i])))
	}
	return errors.Join(errs...)
}
