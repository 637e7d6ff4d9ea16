package plan

import (
	"cmp"
	"reflect"
	"strings"
)

// Marks are what a field means beyond its type.
type Marks struct {
	Secret bool
	// RelativePath is resolved against the file that sets it.
	RelativePath bool
	// Instance belongs to one machine.
	Instance bool
	// Nested holds a document of another kind, or a map of them.
	Nested bool
	// Keys are the fields that identify a list's items.
	Keys []string
	// Discriminator chooses among the struct's fields that are a Member.
	Discriminator bool
	// Member is the discriminator's value that chooses this field.
	Member string
	// Deprecated is advice for those who still set the field.
	Deprecated string
	// Amount is "duration" or "quantity" for text that is compared as one.
	Amount string
	// Allowed lists the values of a text field that takes only a few.
	Allowed []string
	// Conditional says that the component holds the field to Allowed only at times.
	Conditional bool
	// Gate names the feature gate that has to be on for the field to be used.
	Gate string
}

// Add sets every mark that other has.
func (m *Marks) Add(other Marks) {
	m.Secret = m.Secret || other.Secret
	m.RelativePath = m.RelativePath || other.RelativePath
	m.Instance = m.Instance || other.Instance
	m.Nested = m.Nested || other.Nested
	m.Discriminator = m.Discriminator || other.Discriminator
	if other.Keys != nil {
		m.Keys = other.Keys
	}
	if other.Allowed != nil {
		m.Allowed = other.Allowed
	}
	m.Conditional = m.Conditional || other.Conditional
	m.Member = cmp.Or(other.Member, m.Member)
	m.Deprecated = cmp.Or(other.Deprecated, m.Deprecated)
	m.Gate = cmp.Or(other.Gate, m.Gate)
	m.Amount = cmp.Or(other.Amount, m.Amount)
}

// marksOf reads Kubernetes' tags for secrets and list keys, and this module's config tag.
func marksOf(tag reflect.StructTag) Marks {
	m := Marks{Secret: tag.Get("datapolicy") != ""}
	mergeKey := tag.Get("patchMergeKey")
	if mergeKey != "" && strings.Contains(tag.Get("patchStrategy"), "merge") {
		m.Keys = []string{mergeKey}
	}
	for option := range strings.SplitSeq(tag.Get("config"), ",") {
		name, value, _ := strings.Cut(option, "=")
		switch name {
		case "path":
			m.RelativePath = true
		case "instance":
			m.Instance = true
		case "keys":
			m.Keys = strings.Split(value, "+")
		case "discriminator":
			m.Discriminator = true
		case "duration", "quantity":
			m.Amount = name
		case "member":
			m.Member = value
		case "gate":
			m.Gate = value
		case "allowed":
			m.Allowed = strings.Split(value, "|")
		}
	}
	return m
}
