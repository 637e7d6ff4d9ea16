package kinds

import (
	"github.com/componentconfig/componentconfig/kinds/scheduler"
	"github.com/componentconfig/componentconfig/lint"
	"github.com/componentconfig/componentconfig/loader"
)

// LinterWithPlugins is [Linter] for a scheduler that is built with plugins of its own. See [scheduler.CustomSpec].
func LinterWithPlugins(plugins ...loader.Part) lint.Linter {
	linter := Linter()
	for i, kind := range linter.Kinds {
		if kind.Name == "scheduler" {
			linter.Kinds[i] = scheduler.Kind(plugins...)
		}
	}
	return linter
}
