package kubelet

import (
	"cmp"
	"maps"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	logsapi "k8s.io/component-base/logs/api/v1"
	"k8s.io/kubelet/config/v1beta1"
	"k8s.io/utils/ptr"

	"github.com/componentconfig/componentconfig/kinds/internal/release"
)

// constantDefaults returns the release's table of defaults, less those that apply only while a feature gate is on.
func constantDefaults(r *release.Release) *config {
	c := release.Default[config](r, kind)
	c.CrashLoopBackOff.MaxContainerRestartPeriod = nil
	c.ImagePullCredentialsVerificationPolicy = ""
	return c
}

// setDefaults sets the derived and the gated defaults, and then the constant ones.
func (k kubelet) setDefaults(c *config) {
	c.NodeStatusReportFrequency = cmp.Or(c.NodeStatusReportFrequency, c.NodeStatusUpdateFrequency)
	if c.SerializeImagePulls == nil && c.MaxParallelImagePulls != nil {
		c.SerializeImagePulls = new(*c.MaxParallelImagePulls < 2)
	}
	if c.PodPidsLimit != nil && *c.PodPidsLimit < 0 {
		c.PodPidsLimit = nil
	}
	gates := k.release.With(c.FeatureGates)
	if gates.On(backOffGate) && c.CrashLoopBackOff.MaxContainerRestartPeriod == nil {
		c.CrashLoopBackOff.MaxContainerRestartPeriod = &metav1.Duration{Duration: 5 * time.Minute}
	}
	if gates.On(verificationGate) && c.ImagePullCredentialsVerificationPolicy == "" {
		c.ImagePullCredentialsVerificationPolicy = v1beta1.NeverVerifyPreloadedImages
	}
	logsapi.SetRecommendedLoggingConfiguration(&c.Logging)
	joinStreams(c)
	k.fillConstants(c)
}

// joinStreams turns off what only a flag can turn on. Having read its files, the kubelet
// defines its flags anew, and these two then take their defaults in place of the files' values.
func joinStreams(c *config) {
	c.Logging.Options.Text.SplitStream = false
	c.Logging.Options.JSON.SplitStream = false
}

// defaultMain is setDefaults for the main file, which alone gets the default eviction thresholds.
func (k kubelet) defaultMain(c *config) {
	k.setDefaults(c)
	if c.EvictionHard == nil || ptr.Deref(c.MergeDefaultEvictionSettings, false) {
		written := c.EvictionHard
		c.EvictionHard = maps.Clone(k.defaultThresholds())
		maps.Copy(c.EvictionHard, written)
	}
}

// withoutFile sets the flags' older defaults, which apply when there is no main file.
func (k kubelet) withoutFile(c *config) {
	*c = *release.Default[config](k.release, "KubeletFlags")
	c.EvictionHard = map[string]string{}
}

func complete(c *config) error {
	c.Logging.FlushFrequency.SerializeAsString = true // so that one period is always written one way
	return nil
}
