package pod

import (
	"slices"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
)

// inAnyContainer matches what Kubernetes mounts by itself, and the certificates that a component's image has.
var inAnyContainer = lazy.Regexp(`^(/var)?/run/secrets/|^/(dev|proc|sys)/|` +
	`^/etc/(hosts|hostname|resolv\.conf|ssl/certs/ca-certificates\.crt)$`)

func (c Container) reportUnmounted(pass *check.Pass) {
	for _, flag := range pass.Flags.All {
		for _, name := range flag.Files {
			if _, isMounted := c.mountOf(name); isMounted || inAnyContainer().MatchString(c.absolute(name)) || !c.areMountsKnown() {
				continue
			}
			pass.ReportFlag(flag, name, diag.Diagnostic{
				Severity: diag.Error,
				Code:     diag.MissingFile,
				Message:  "--" + flag.Name + " names a file that is in none of the container's mounts",
				Hint:     "add a volume for its folder, and mount it under volumeMounts",
			})
		}
	}
}

func (c Container) areMountsKnown() bool {
	mounts := c.value.Get("volumeMounts")
	values := slices.Concat([]check.Value{mounts}, mounts.Items(), mounts.Select("[].mountPath"))
	return !c.value.Varies() && !slices.ContainsFunc(values, check.Value.IsUnknown)
}
