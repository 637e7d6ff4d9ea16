package component

// Docs is what an author says of a kind's fields. loader.Docs documents its fields.
type Docs struct {
	Descriptions map[string]string
	Ranges       map[string]Range
	Values       map[string][]string
	ValuesHold   []string
	Gates        map[string]string
	Flags        map[string]string

	NoComments, MarkersHold bool
}

// Range is loader.Range.
type Range struct {
	Min, Max                   string
	ExclusiveMin, ExclusiveMax bool
	Conditional                bool
}

// IsZero reports whether the range has no bound.
func (r Range) IsZero() bool { return r.Min == "" && r.Max == "" }

// String puts the range in words, as in "from 1 to 65535" or "above 0 and at most 1".
func (r Range) String() string {
	low := "at least " + r.Min
	if r.ExclusiveMin {
		low = "above " + r.Min
	}
	high := "at most " + r.Max
	if r.ExclusiveMax {
		high = "below " + r.Max
	}
	switch {
	case r.IsZero():
		return ""
	case r.Max == "":
		return low
	case r.Min == "":
		return high
	case r.ExclusiveMin || r.ExclusiveMax:
		return low + " and " + high
	}
	return "from " + r.Min + " to " + r.Max
}
