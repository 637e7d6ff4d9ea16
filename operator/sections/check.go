package sections

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/hint"
	"github.com/componentconfig/componentconfig/loader"
)

// Check is for a spec's Check. It refuses what would keep the manager from
// starting or from ever leading, and warns of values that don't do what they say.
func (m *Manager) Check(c *loader.Checker) {
	m.checkServers(c)
	if m.LeaderElection != nil {
		checkElection(c, m.LeaderElection)
	}
	if m.TLS != nil {
		m.TLS.check(c)
	}
	if m.ClientConnection != nil {
		m.ClientConnection.check(c)
	}
	if m.Cache != nil {
		m.Cache.check(c)
	}
	if m.Controller != nil {
		m.Controller.check(c)
	}
}

// warning returns one about the value at a path. The problem continues a sentence that starts with the path.
func warning(code diag.Code, path, problem, advice string) diag.Diagnostic {
	return diag.Diagnostic{Severity: diag.Warning, Code: code, Path: path, Message: path + " " + problem, Hint: advice}
}

// conflict is like warning, for an error that takes two values.
func conflict(path, problem, advice string) diag.Diagnostic {
	return diag.Diagnostic{Code: diag.InvalidValue, Path: path, Message: path + " " + problem, Hint: advice}
}

func (cc *ClientConnection) check(c *loader.Checker) {
	isLimited := cc.QPS != nil && *cc.QPS >= 0
	if isLimited && cc.Burst != nil && *cc.Burst < 0 {
		path := field.NewPath("clientConnection", "burst")
		c.Refuse(loader.CrossField(field.Invalid(path, *cc.Burst, "must not be negative, or no request could be sent")))
	}
}

func (cache *Cache) check(c *loader.Checker) {
	for i, name := range cache.Namespaces {
		// To controller-runtime, the empty name stands for all namespaces.
		if name != "" && len(validation.IsDNS1123Label(name)) > 0 {
			path := fmt.Sprintf("cache.namespaces[%d]", i)
			problem := fmt.Sprintf("is %q, which no namespace can be called", hint.Shorten(name))
			c.Report(warning(diag.SuspectValue, path, problem, "write one name an item, in lower-case letters, digits and hyphens"))
		}
	}
	if cache.SyncPeriod != nil && cache.SyncPeriod.Duration < 0 {
		c.Report(warning(diag.SuspectValue, "cache.syncPeriod", "is negative", "write 0s to turn periodic reconciling off"))
	}
}

func (ctl *Controller) check(c *loader.Checker) {
	for _, kind := range slices.Sorted(maps.Keys(ctl.GroupKindConcurrency)) {
		path := field.NewPath("controller", "groupKindConcurrency").Key(kind).String()
		if !looksLikeGroupKind(kind) {
			c.ReportKey(warning(diag.IgnoredValue, path, "names no kind", `write the kind and then its group, as in "Job.batch"`))
		}
		if ctl.GroupKindConcurrency[kind] < 1 {
			c.Report(warning(diag.IgnoredValue, path, "is ignored, because it is below 1", "the controller runs all the same"))
		}
	}
	if ctl.MaxConcurrentReconciles < 0 {
		const path = "controller.maxConcurrentReconciles"
		c.Report(warning(diag.IgnoredValue, path, "is ignored, because it is negative", "there is no value for unlimited"))
	}
	if ctl.CacheSyncTimeout != nil {
		checkSyncTimeout(c, time.Duration(*ctl.CacheSyncTimeout))
	}
}

// looksLikeGroupKind tells "Job.batch" from "batch/Job" and "jobs.batch".
func looksLikeGroupKind(key string) bool {
	return strings.IndexFunc(key, unicode.IsUpper) == 0 && !strings.Contains(key, "/")
}

func checkSyncTimeout(c *loader.Checker, timeout time.Duration) {
	const path = "controller.cacheSyncTimeout"
	switch {
	case timeout < 0:
		c.Report(warning(diag.IgnoredValue, path, "is ignored, because it is negative", "there is no value for unlimited"))
	case timeout > 0 && timeout < time.Second:
		problem := fmt.Sprintf("is %s, in which a controller can hardly start", timeout)
		c.Report(warning(diag.SuspectValue, path, problem, `a bare number counts nanoseconds; write a unit, as in "2m"`))
	}
}
