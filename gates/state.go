package gates

// State is a component's gates as one config sets them. It never changes, so it is safe for concurrent use.
// In the zero value every gate is off.
type State struct {
	table  Table
	set    map[string]bool
	revise func(*Finding) bool
}

// On reports whether a gate is on. One that the component doesn't have is off.
func (s State) On(name string) bool {
	if setter := s.SetBy(name); setter != "" {
		return s.set[setter]
	}
	gate := s.table[name]
	return gate.Default && gate.Stage != Unreleased
}

// SetBy returns the key in the config that decides a gate: its own name, AllAlpha or AllBeta. It is "" for a default.
func (s State) SetBy(name string) string {
	gate, known := s.table.Lookup(name)
	if !known || gate.Stage == Unreleased {
		return ""
	}
	if s.isSet(name) && (!gate.Locked || s.keepsLocked(name, gate)) {
		return name
	}
	return s.stageSetter(gate)
}

// keepsLocked reports whether a locked gate is set to its own value, where AllAlpha or AllBeta would give it the other.
// Those two reach locked gates too, as they do in component-base.
func (s State) keepsLocked(name string, gate Gate) bool {
	setter := s.stageSetter(gate)
	return setter != "" && s.set[setter] != gate.Default && s.set[name] == gate.Default
}

// stageSetter returns AllAlpha or AllBeta, if the config sets the one for a gate's stage, or else "".
func (s State) stageSetter(gate Gate) string {
	if gate.Stage == Alpha && s.isSet(AllAlpha) {
		return AllAlpha
	}
	if gate.Stage == Beta && s.isSet(AllBeta) {
		return AllBeta
	}
	return ""
}

// Table returns the gates that the component has. It must not be changed.
func (s State) Table() Table { return s.table }

func (s State) isSet(name string) bool {
	_, isSet := s.set[name]
	return isSet
}
