//go:build probe

package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	_ "unsafe" // for go:linkname

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	utilfeature "k8s.io/apiserver/pkg/util/feature"
	cliflag "k8s.io/component-base/cli/flag"
	nodeutil "k8s.io/component-helpers/node/util"
	"k8s.io/klog/v2"
	_ "k8s.io/kubernetes/cmd/kubelet/app" // for its loaders and its gates
	"k8s.io/kubernetes/cmd/kubelet/app/options"
	"k8s.io/kubernetes/pkg/kubelet/apis/config"
	"k8s.io/kubernetes/pkg/kubelet/apis/config/v1beta1"
	"k8s.io/kubernetes/pkg/kubelet/apis/config/validation"
	"k8s.io/kubernetes/pkg/kubelet/cm"
	"k8s.io/kubernetes/pkg/kubelet/cm/cpumanager"
	"k8s.io/kubernetes/pkg/kubelet/cm/topologymanager"
	"k8s.io/kubernetes/pkg/kubelet/eviction"
	"k8s.io/kubernetes/pkg/kubelet/sysctl"

	"github.com/componentconfig/componentconfig/parity/cmd/release-tables/probe/record"
)

//go:linkname applyFlags k8s.io/kubernetes/cmd/kubelet/app.kubeletConfigFlagPrecedence
func applyFlags(*config.KubeletConfiguration, []string) error

//go:linkname parseReserved k8s.io/kubernetes/cmd/kubelet/app.parseResourceList
func parseReserved(map[string]string) (corev1.ResourceList, error)

// keepDefaults returns the function that puts back the defaults into which 1.30 and 1.31 decode a drop-in.
func keepDefaults() (restore func()) {
	thresholds := maps.Clone(eviction.DefaultEvictionHard)
	enforced := slices.Clone(v1beta1.DefaultNodeAllocatableEnforcement)
	return func() {
		eviction.DefaultEvictionHard = thresholds
		v1beta1.DefaultNodeAllocatableEnforcement = enforced
	}
}

func judge(in record.Input) (any, error) {
	if in.Kind == "credential-provider" {
		return nil, judgeProviders(in.Config)
	}
	defer keepDefaults()()
	flags := options.NewKubeletFlags()
	c, err := options.NewKubeletConfiguration()
	if err != nil {
		return nil, err
	}
	fs := record.FlagSet(cliflag.NamedFlagSets{})
	flags.AddFlags(fs)
	options.AddKubeletConfigFlags(fs, c)
	options.AddGlobalFlags(fs)
	if err := record.Parse(fs, in.Flags); err != nil {
		return nil, err
	}
	if err := utilfeature.DefaultMutableFeatureGate.SetFromMap(c.FeatureGates); err != nil {
		return nil, err
	}
	if err := options.ValidateKubeletFlags(flags); err != nil {
		return nil, err
	}
	if in.Config != "" || in.ConfigDir != "" {
		c, err = withFiles(c, in)
		if err != nil {
			return nil, err
		}
	}
	if err := start(c.DeepCopy(), flags); err != nil {
		return nil, err
	}
	c.Logging.FlushFrequency.SerializeAsString = true
	return external(c), nil
}

// withFiles returns the config that the files give, with the flags over them.
func withFiles(c *config.KubeletConfiguration, in record.Input) (_ *config.KubeletConfiguration, err error) {
	defer func() {
		// Its defaulting panics on a gate that it refuses.
		p := recover()
		switch {
		case strings.Contains(fmt.Sprint(p), "while setting defaults"):
			err = fmt.Errorf("panic: %v", p)
		case p != nil:
			panic(p)
		}
	}()
	if in.Config != "" {
		loaded, err := record.Call(loadFile, context.Background(), in.Config)
		if err != nil {
			return nil, err
		}
		c = loaded.(*config.KubeletConfiguration)
	}
	if in.ConfigDir != "" {
		if _, err := record.Call(mergeDropIns, c, in.ConfigDir); err != nil {
			return nil, err
		}
	}
	if err := applyFlags(c, in.Flags); err != nil {
		return nil, err
	}
	return c, utilfeature.DefaultMutableFeatureGate.SetFromMap(c.FeatureGates)
}

// start runs the validation, and the steps of start-up that need no machine.
func start(c *config.KubeletConfiguration, flags *options.KubeletFlags) error {
	for _, aboutTheMachine := range []string{"FailCgroupV1", "SingleProcessOOMKill"} {
		if value, exists := record.Field(c, aboutTheMachine); exists {
			value.SetZero()
		}
	}
	if err := validation.ValidateKubeletConfiguration(c, utilfeature.DefaultFeatureGate); err != nil {
		return err
	}

	if c.ReservedSystemCPUs != "" {
		delete(c.KubeReserved, "cpu")
		delete(c.SystemReserved, "cpu")
	}
	errs := []error{
		record.Failure(eviction.ParseThresholdConfig(
			nil, c.EvictionHard, c.EvictionSoft, c.EvictionSoftGracePeriod, c.EvictionMinimumReclaim)),
		record.Failure(parseReserved(c.KubeReserved)),
		record.Failure(parseReserved(c.SystemReserved)),
		record.Failure(cm.ParseQOSReserved(c.QOSReserved)),
		record.TLS(int(c.Port), c.TLSCipherSuites, c.TLSMinVersion),
		checkCurves(c),
		record.Failure(sysctl.NewAllowlist(c.AllowedUnsafeSysctls)),
		record.Failure(record.Call(nodeutil.ParseNodeIPArgument, flags.NodeIP, flags.CloudProvider)),
	}
	if c.CPUManagerPolicy == "static" {
		errs = append(errs, record.Failure(cpumanager.NewStaticPolicyOptions(c.CPUManagerPolicyOptions)))
	} else {
		errs = append(errs, record.Failure(cpumanager.NewNonePolicy(c.CPUManagerPolicyOptions)))
	}
	if c.TopologyManagerPolicy != "none" {
		_, err := record.Call(topologymanager.NewPolicyOptions, klog.Background(), c.TopologyManagerPolicyOptions)
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

func judgeProviders(file string) error {
	read, err := record.Call(readProviders, file)
	if err != nil {
		return err
	}
	// The gate isn't registered before 1.33.
	const tokenGate = "KubeletServiceAccountTokenForCredentialProviders"
	hasTokens := utilfeature.DefaultMutableFeatureGate.GetAll()[tokenGate].Default
	faults, _ := record.Call(validateProviders, read, hasTokens)
	return faults.(field.ErrorList).ToAggregate()
}
