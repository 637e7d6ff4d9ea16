package sections

import (
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	configv1alpha1 "k8s.io/component-base/config/v1alpha1"

	"github.com/componentconfig/componentconfig/loader"
)

// jitterFactor is client-go's leaderelection.JitterFactor. That package would bring all of client-go with it.
const jitterFactor = 1.2

// checkElection has client-go's rules for an elector, and the API server's for a Lease.
// None holds if election is off, and a lone drop-in doesn't tell whether it is.
func checkElection(c *loader.Checker, e *configv1alpha1.LeaderElectionConfiguration) {
	if e.LeaderElect == nil || !*e.LeaderElect {
		return
	}
	for _, err := range validateLease(e) {
		c.Refuse(loader.CrossField(err))
	}
	timeErrs := validateTimes(e)
	for _, err := range timeErrs {
		c.Refuse(loader.CrossField(err))
	}
	if len(timeErrs) == 0 && !c.Partial() {
		checkOrderOfTimes(c, e)
	}
}

func electionPath(name string) *field.Path { return field.NewPath("leaderElection", name) }

func validateLease(e *configv1alpha1.LeaderElectionConfiguration) field.ErrorList {
	var errs field.ErrorList
	if e.ResourceLock != "" && e.ResourceLock != leasesLock {
		errs = append(errs, field.NotSupported(electionPath("resourceLock"), e.ResourceLock, []string{leasesLock}))
	}
	if len(validation.IsDNS1123Subdomain(e.ResourceName)) > 0 {
		const rule = "must be a Lease's name: up to 253 lower-case letters, digits, hyphens and dots"
		errs = append(errs, field.Invalid(electionPath("resourceName"), e.ResourceName, rule))
	}
	if e.ResourceNamespace != "" && len(validation.IsDNS1123Label(e.ResourceNamespace)) > 0 {
		const rule = "must be a namespace's name: up to 63 lower-case letters, digits and hyphens"
		errs = append(errs, field.Invalid(electionPath("resourceNamespace"), e.ResourceNamespace, rule))
	}
	return errs
}

func validateTimes(e *configv1alpha1.LeaderElectionConfiguration) field.ErrorList {
	var errs field.ErrorList
	if e.LeaseDuration.Duration < time.Second {
		const rule = "must be at least 1s, because a Lease counts whole seconds"
		errs = append(errs, field.Invalid(electionPath("leaseDuration"), e.LeaseDuration.Duration.String(), rule))
	}
	if e.RenewDeadline.Duration <= 0 {
		errs = append(errs, field.Invalid(electionPath("renewDeadline"), e.RenewDeadline.Duration.String(), "must be above zero"))
	}
	if e.RetryPeriod.Duration <= 0 {
		errs = append(errs, field.Invalid(electionPath("retryPeriod"), e.RetryPeriod.Duration.String(), "must be above zero"))
	}
	return errs
}

func checkOrderOfTimes(c *loader.Checker, e *configv1alpha1.LeaderElectionConfiguration) {
	lease := e.LeaseDuration.Duration
	renew := e.RenewDeadline.Duration
	retry := e.RetryPeriod.Duration
	if lease <= renew {
		problem := fmt.Sprintf("(%s) must be longer than renewDeadline (%s)", lease, renew)
		const reason = "a leader has to give up before another replica may take over"
		c.Report(conflict("leaderElection.leaseDuration", problem, reason), "leaderElection.renewDeadline")
	}
	if renew <= time.Duration(jitterFactor*float64(retry)) {
		problem := fmt.Sprintf("(%s) must be longer than %v times retryPeriod (%s)", renew, jitterFactor, retry)
		const reason = "a leader needs time for another try"
		c.Report(conflict("leaderElection.renewDeadline", problem, reason), "leaderElection.retryPeriod")
	}
}
