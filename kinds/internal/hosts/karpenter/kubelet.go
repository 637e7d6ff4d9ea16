package karpenter

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"k8s.io/kubelet/config/v1beta1"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
)

// This file has Karpenter's own rules for its kubelet settings.

// kubeletSettings is spec.kubelet, without the values that Karpenter refuses or works out.
type kubeletSettings struct {
	check.Value
	// lacksValues says that some are only known later.
	lacksValues bool
}

// classicFields are those that every version of Karpenter takes.
var classicFields = []string{
	"clusterDNS", "maxPods", "podsPerCore", "systemReserved", "kubeReserved", "cpuCFSQuota",
	"evictionHard", "evictionSoft", "evictionSoftGracePeriod", "evictionMaxPodGracePeriod",
	"imageGCHighThresholdPercent", "imageGCLowThresholdPercent",
}

// refusedSignals are those that only the kubelet knows.
var refusedSignals = []string{"allocatableMemory.available", "containerfs.available", "containerfs.inodesFree"}

// expression matches a value that Karpenter works out for each type of instance.
var expression = lazy.Regexp(`[(*?]|\s[-+/]\s`)

func readKubelet(v check.Value) kubeletSettings {
	if v.IsUnknown() {
		v.Document().NotChecked(v, "the kubelet's settings come from a template")
		return kubeletSettings{lacksValues: true}
	}
	k := kubeletSettings{Value: v}
	if !v.IsMap() {
		return k
	}
	k.checkFields()
	k.checkSignals()
	k.dropExpression("maxPods")
	for _, field := range []string{"kubeReserved", "systemReserved"} {
		for _, amount := range v.Get(field).Items() {
			k.dropExpression(field, amount.Key())
		}
	}
	k.Value = k.Without("registerWithTaints")
	return k
}

func (k *kubeletSettings) refuse(v check.Value, message, advice string) {
	k.Document().Report(v, diag.Diagnostic{Code: diag.InvalidValue, Message: message, Hint: advice})
}

func (k *kubeletSettings) checkFields() {
	for _, entry := range k.Items() {
		switch key := entry.Key(); {
		case key == "registerWithTaints":
			k.refuse(entry, "Karpenter refuses registerWithTaints", taintsAdvice)
		case !slices.Contains(classicFields, key) && isKubeletField(key):
			k.Document().Report(entry, diag.Diagnostic{
				Severity: diag.Warning,
				Code:     diag.IgnoredValue,
				Message:  "Karpenter up to 1.14 has no " + key + " here, so it is refused or dropped",
				Hint:     "on AL2023, set it in a NodeConfig in userData",
			})
		}
	}
}

func (k *kubeletSettings) checkSignals() {
	for _, field := range []string{"evictionHard", "evictionSoft", "evictionSoftGracePeriod"} {
		for _, entry := range k.Get(field).Items() {
			if slices.Contains(refusedSignals, entry.Key()) {
				k.refuse(entry, fmt.Sprintf("Karpenter refuses the eviction signal %q", entry.Key()), "remove it")
			}
		}
	}
	k.checkPairs("evictionSoftGracePeriod", "evictionSoft")
}

// checkPairs refuses each signal of one map that another lacks.
func (k *kubeletSettings) checkPairs(field, partner string) {
	if k.Document().IsPatch() || hasUnknowns(k.Get(field)) || hasUnknowns(k.Get(partner)) {
		return
	}
	for _, entry := range k.Get(field).Items() {
		if !k.Get(partner, entry.Key()).Exists() {
			message := fmt.Sprintf("Karpenter refuses %q in %s, because %s lacks it", entry.Key(), field, partner)
			k.refuse(entry, message, "add it there")
		}
	}
}

// checkOwnCrossFields has the rules that Karpenter shares with the kubelet, for where the kubelet's can't be applied.
func (k *kubeletSettings) checkOwnCrossFields() {
	if !k.IsMap() {
		return
	}
	k.checkPairs("evictionSoft", "evictionSoftGracePeriod")
	low := k.Get("imageGCLowThresholdPercent")
	lowPercent, lowErr := strconv.Atoi(low.Text())
	highPercent, highErr := strconv.Atoi(k.Get("imageGCHighThresholdPercent").Text())
	if lowErr == nil && highErr == nil && lowPercent >= highPercent {
		k.refuse(low, "Karpenter needs imageGCLowThresholdPercent to be below imageGCHighThresholdPercent", "")
	}
}

func (k *kubeletSettings) dropExpression(keys ...string) {
	if v := k.Get(keys...); v.IsText() && !v.IsUnknown() && expression().MatchString(v.Text()) {
		k.Document().NotChecked(v, "the value of "+v.Key()+" is an expression, which Karpenter works out")
		k.Value = k.Without(keys...)
		k.lacksValues = true
	}
}

func isKubeletField(key string) bool {
	for field := range reflect.TypeFor[v1beta1.KubeletConfiguration]().Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name == key && name != "" {
			return true
		}
	}
	return false
}

// hasUnknowns reports whether a template fills in a map, or one of its keys.
func hasUnknowns(v check.Value) bool {
	hasUnknownKey := func(entry check.Value) bool { return strings.Contains(entry.Key(), "{") }
	return v.IsUnknown() || slices.ContainsFunc(v.Items(), hasUnknownKey)
}
