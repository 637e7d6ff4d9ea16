package proxy

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"
	"k8s.io/kube-proxy/config/v1alpha1"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/flagrules"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
	"github.com/componentconfig/componentconfig/loader"
)

// specWithFlags is [Spec] with kube-proxy's flags bound to their fields, so that its rules judge them too.
// A loader lays flags over a file, where kube-proxy drops most of them: commandLine says which.
func specWithFlags(kubernetesVersion string) loader.Spec[*v1alpha1.KubeProxyConfiguration] {
	spec := Spec(kubernetesVersion)
	if r, err := release.Get(kubernetesVersion); err == nil {
		spec.Flags = func(fs *pflag.FlagSet, c *config) { flagrules.Bind(fs, r.Command(release.Proxy), c, nil) }
	}
	return spec
}

// commandLine describes kube-proxy's flags in a known release.
func commandLine(kubernetesVersion string) check.CommandLine {
	return flagrules.Program{
		Name:       release.Proxy,
		ConfigKind: kind,
		Windows: map[string]release.Flag{
			"windows-service":         {Type: "bool", NoValue: "true"},
			"source-vip":              {Type: "string", Field: "winkernel.sourceVip"},
			"network-name":            {Type: "string", Field: "winkernel.networkName"},
			"enable-dsr":              {Type: "bool", NoValue: "true", Field: "winkernel.enableDSR"},
			"root-hnsendpoint-name":   {Type: "string", Field: "winkernel.rootHnsEndpointName"},
			"forward-healthcheck-vip": {Type: "bool", NoValue: "true", Field: "winkernel.forwardHealthCheckVip"},
		},
		Files:           []string{"config", "kubeconfig"},
		IgnoredWithFile: ignoredWithFile,
		Advice: map[string]string{
			"healthz-port": "put the port in --healthz-bind-address",
			"metrics-port": "put the port in --metrics-bind-address",
		},
		Check: checkFlags,
	}.CommandLine(kubernetesVersion)
}

// checkFlags holds the rules for the flags that don't simply set a field.
func checkFlags(c flagrules.Checker) {
	if flag, ok := c.Known("metrics-port"); ok {
		if port, _ := c.Number(flag.Name, 0); port == 0 {
			c.Invalid(flag, "it leaves the metrics with no address, and kube-proxy needs one")
		}
	}
	if !c.Since(31) {
		return // the other flags still set their fields there
	}
	detection, isCertain := c.Value("detect-local-mode", "")
	readsRanges := isCertain && (detection == "" || detection == "ClusterCIDR")
	if flag, ok := c.Known("cluster-cidr"); ok && flag.Value == "" && readsRanges {
		c.Invalid(flag, "give it a range, or remove the flag")
	}
	if mode, _ := c.Known("proxy-mode"); mode.Value == "nftables" {
		checkNFTablesPeriods(c)
	}
}

// checkNFTablesPeriods checks the flags for the sync periods of iptables, which also set those of nftables.
func checkNFTablesPeriods(c flagrules.Checker) {
	const longestFlag, shortestFlag = "iptables-sync-period", "iptables-min-sync-period"
	c.LastsAtLeast(time.Nanosecond, longestFlag)
	c.LastsAtLeast(0, shortestFlag)
	longest, isLongestCertain := c.Duration(longestFlag, 30*time.Second)
	shortest, isShortestCertain := c.Duration(shortestFlag, time.Second)
	if isLongestCertain && isShortestCertain && 0 < longest && longest < shortest {
		given := slices.Concat(c.Flags.Get(shortestFlag), c.Flags.Get(longestFlag))
		message := fmt.Sprintf("--%s, %s, can't be longer than --%s, %s", shortestFlag, shortest, longestFlag, longest)
		c.Refuse(given[0], "", message, "", given[1:]...)
	}
}

// ignoredWithFile holds for every flag that has a field, but those for the node's name and for logs.
func ignoredWithFile(name string, flag release.Flag) (field string, isIgnored bool) {
	switch name {
	case "hostname-override":
		return "", false
	case "healthz-port":
		return "healthzBindAddress", true
	case "metrics-port":
		return "metricsBindAddress", true
	}
	return flag.Field, flag.Field != "" && !strings.HasPrefix(flag.Field, "logging.")
}
