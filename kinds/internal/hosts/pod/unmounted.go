package pod

import (
	"slices"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/program"
	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
)

// inAnyContainer matches what Kubernetes mounts by itself, and the certificates that a component's image has.
var inAnyContainer = lazy.Regexp(`^(/var)?/run/secrets/|^/(dev|proc|sys)/|` +
	`^/etc/(hosts|hostname|resolv\.conf|ssl/certs/ca-certificates\.crt)$`)

func (c Container) reportUnmounted(pass *check.Pass) {
	mayHave := func(name string) bool {
		_, isMounted := c.mountOf(name)
		return isMounted || inAnyContainer().MatchString(c.absolute(name)) || !c.areMountsKnown()
	}
	const advice = "add a volume for its folder, and mount it under volumeMounts"
	program.ReportUnmounted(pass, mayHave, "is in none of the container's mounts", advice)
}

func (c Container) areMountsKnown() bool {
	mounts := c.value.Get("volumeMounts")
	values := slices.Concat([]check.Value{mounts}, mounts.Items(), mounts.Select("[].mountPath"))
	return !c.value.Varies() && !slices.ContainsFunc(values, check.Value.IsUnknown)
}
