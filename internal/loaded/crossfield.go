package loaded

import "github.com/componentconfig/componentconfig/internal/tree"

// MayBeCrossField reports whether a rule that spans fields may read the value at a path, which may lead into a part.
func (r *Result) MayBeCrossField(path tree.Path) bool {
	field := r.Field(path.String())
	holder := field.Holder
	own, _ := field.Version.PathIn(holder.Component.Config, field.Path)
	if holder.Component.MayBeCrossField(own) {
		return true
	}
	if holder == r {
		return false
	}
	// A container's rules may span its parts.
	inContainer, _ := r.Version.PathIn(r.Component.Config, r.Version.Plan.Spell(holder.Prefix))
	return r.Component.MayBeCrossField(inContainer)
}
