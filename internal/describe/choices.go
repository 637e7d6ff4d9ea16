package describe

// usualGatesFlag sets the feature gates of a program whose component doesn't name a flag for that.
const usualGatesFlag = "feature-gates"

// IsGatesFlag reports whether a flag takes a list of the program's feature gates, as in "A=true,B=false".
func (k *Kind) IsGatesFlag(name string) bool {
	if k.Component != nil && k.Component.Gates != nil && k.Component.Gates.Flag != "" {
		return name == k.Component.Gates.Flag
	}
	return name == usualGatesFlag
}

// IsSwitch reports whether the value is true or false, as that of a feature gate is.
func (e Entry) IsSwitch() bool { return e.Type == flagTypes["bool"] || e.Stage != "" }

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
