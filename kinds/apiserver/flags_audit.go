package apiserver

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
)

// audit holds the rules for the two backends. The flags of one that is off aren't read.
func (c flagChecker) audit() {
	var backends []check.Flag
	if flag, ok := c.Filled("audit-log-path"); ok {
		backends = append(backends, flag)
		c.HoldToChoices("audit-log-mode", "audit-log-format", "audit-log-version")
		c.AtLeast(0, "audit-log-maxage", "audit-log-maxbackup", "audit-log-maxsize")
		c.auditBatches("audit-log-")
		c.auditTruncation("audit-log-")
	}
	if flag, ok := c.Filled("audit-webhook-config-file"); ok {
		backends = append(backends, flag)
		c.HoldToChoices("audit-webhook-mode", "audit-webhook-version")
		c.auditBatches("audit-webhook-")
		c.auditTruncation("audit-webhook-")
	}

	if len(backends) > 0 && c.Lacks("audit-policy-file") {
		c.Warn(backends[0], "", diag.IgnoredValue, "with no audit policy, nothing is recorded", "add --audit-policy-file")
	}
	policy, hasPolicy := c.Filled("audit-policy-file")
	if hasPolicy && c.Lacks("audit-log-path") && c.Lacks("audit-webhook-config-file") {
		const advice = "add --audit-log-path or --audit-webhook-config-file"
		c.Warn(policy, "", diag.IgnoredValue, "the audit policy has nowhere to write to, so nothing is recorded", advice)
	}
}

// auditBatches holds the sizes of a backend's batches, which count only in that mode.
func (c flagChecker) auditBatches(prefix string) {
	// The webhook batches and throttles unless it is told not to. The log does neither, and has no default rate.
	isWebhook := prefix == "audit-webhook-"
	defaultMode := "blocking"
	if isWebhook {
		defaultMode = "batch"
	}
	if mode, isCertain := c.Value(prefix+"mode", defaultMode); !isCertain || mode != "batch" {
		return
	}
	c.AtLeast(1, prefix+"batch-buffer-size", prefix+"batch-max-size")

	throttle, rate, burst := prefix+"batch-throttle-enable", prefix+"batch-throttle-qps", prefix+"batch-throttle-burst"
	if !c.IsOn(throttle, isWebhook) {
		return
	}
	c.AtLeast(1, burst)
	if flag, ok := c.Known(rate); ok {
		perSecond, _ := strconv.ParseFloat(flag.Value, 32) // a value that doesn't parse isn't known
		if perSecond <= 0 {
			c.Invalid(flag, "it must be above 0")
		}
	}
	if flag, ok := c.Known(throttle); ok && !isWebhook {
		c.Need(flag, rate)
		c.Need(flag, burst)
	}
}

// auditTruncation holds the sizes at which a backend cuts events, even if it isn't told to cut any.
func (c flagChecker) auditTruncation(prefix string) {
	event, batch := prefix+"truncate-max-event-size", prefix+"truncate-max-batch-size"
	c.AtLeast(1, event)
	eventSize, isEventCertain := c.Number(event, 100<<10)
	batchSize, isBatchCertain := c.Number(batch, 10<<20)
	if isEventCertain && isBatchCertain && batchSize < eventSize {
		given := slices.Concat(c.Flags.Get(batch), c.Flags.Get(event))
		message := fmt.Sprintf("--%s, %d, can't be below --%s, %d", batch, batchSize, event, eventSize)
		c.Refuse(given[0], "", message, "", given[1:]...)
	}
}
