package plan

import (
	"errors"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/componentconfig/componentconfig/internal/lazy"
)

// maxQuantityLength is far more than any real quantity needs.
const maxQuantityLength = 1000

// hugeExponent matches an exponent of four digits or more.
var hugeExponent = lazy.Regexp(`[eE][-+]?0*[1-9]\d{3}`)

// IsHuge reports whether text, read as a quantity, would take minutes to parse or to add to another.
func IsHuge(text string) bool {
	return len(text) > maxQuantityLength || hugeExponent().MatchString(text)
}

// ParseQuantity is resource.ParseQuantity, with a bound on its work.
func ParseQuantity(text string) (resource.Quantity, error) {
	if IsHuge(text) {
		return resource.Quantity{}, errors.New("the quantity has too many digits")
	}
	return resource.ParseQuantity(text)
}

// Canonical returns a field's text in the spelling that all equal amounts share. The field may be nil.
func (f *Field) Canonical(text string) string {
	if f == nil {
		return text
	}
	switch f.Amount {
	case "duration":
		if d, err := time.ParseDuration(text); err == nil {
			return d.String()
		}
	case "quantity":
		if q, err := ParseQuantity(text); err == nil {
			return resource.NewDecimalQuantity(*q.AsDec(), resource.DecimalSI).String()
		}
	}
	return text
}
