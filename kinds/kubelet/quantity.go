package kubelet

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/componentconfig/componentconfig/codecs"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/hint"
	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
)

// byteUnit matches an amount in a unit that people write and Kubernetes lacks, such as 10MB or 1 GiB.
var byteUnit = lazy.Regexp(`^(?i)([\d.]+) ?([kmgt])(i?)b?$`)

// quantity parses an amount, or refuses it.
func (c checker) quantity(path, text string) (amount resource.Quantity, readable bool) {
	amount, err := codecs.ParseQuantity(text)
	if err != nil {
		c.Report(notAQuantity(path, text))
	}
	return amount, err == nil
}

func (c checker) nonNegativeQuantity(path, text string) {
	amount, readable := c.quantity(path, text)
	if readable && amount.Sign() < 0 {
		c.Invalid(path, text, "must not be negative")
	}
}

func notAQuantity(path, text string) diag.Diagnostic {
	d := diag.Diagnostic{
		Code:    diag.InvalidValue,
		Path:    path,
		Message: fmt.Sprintf("%s %q is not a quantity", path, hint.Shorten(text)),
		Hint:    "write one such as 500m, 2 or 512Mi",
	}
	parts := byteUnit().FindStringSubmatch(text)
	if parts == nil {
		return d
	}
	number := parts[1]
	prefix := strings.ToUpper(parts[2])
	isBinary := parts[3] != ""

	d.Suggestion = number + prefix + "i"
	d.Hint = "write " + d.Suggestion
	d.Fixable = isBinary // MiB can only be Mi, while MB may be Mi or M
	if !isBinary {
		d.Hint += ", or " + number + strings.Replace(prefix, "K", "k", 1) + " for powers of ten"
	}
	return d
}
