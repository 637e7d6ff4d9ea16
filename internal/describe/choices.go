package describe

// IsGatesFlag reports whether a flag takes a list of the program's feature gates, as in "A=true,B=false".
func (k *Kind) IsGatesFlag(name string) bool { return name == k.GatesFlag() }

// IsSwitch reports whether the value is true or false, as that of a feature gate is.
func (e Entry) IsSwitch() bool { return e.Type == flagTypes["bool"] || e.Stage != "" }

// IsList reports whether a flag takes several items with commas between them.
func (e Entry) IsList() bool { return e.Type == flagTypes["stringSlice"] }

// Choices lists the values to choose from, if there are only a few.
func (e Entry) Choices() []string {
	switch {
	case e.Locked:
		return []string{e.Default}
	case e.IsSwitch():
		return []string{"true", "false"}
	}
	return e.Allowed
}
