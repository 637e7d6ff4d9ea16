package describe

// Handle lets a public type carry a Kind without showing it. The type embeds
// a Handle under an unexported name, and this module's packages get the Kind back with [Of].
type Handle struct{ kind func() *Kind }

// HandleOf returns the handle of a kind that a function gives when it is needed.
func HandleOf(kind func() *Kind) Handle { return Handle{kind: kind} }

func (h Handle) described() *Kind {
	if h.kind == nil {
		return nil
	}
	return h.kind()
}

// Of returns the description of a check.Target, such as that of a check.Result. It is nil for a zero target.
// A workspace keeps each description for as long as it lives.
func Of(target interface{ described() *Kind }) *Kind { return target.described() }
