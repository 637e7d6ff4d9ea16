package findings

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/encode"
	"github.com/componentconfig/componentconfig/internal/lazy"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/redact"
	"github.com/componentconfig/componentconfig/internal/suggest"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Refuse adds an error in Kubernetes' usual form.
func (c *Checker) Refuse(err *field.Error) { c.refuse(err, nil, wrapping{}) }

// refuse takes the values that the field allows, if they are declared, and the errors that err was found in.
func (c *Checker) refuse(err *field.Error, allowed []string, around wrapping) {
	subject := c.subject(err.Field)
	aboutPresence := err.Type == field.ErrorTypeRequired || err.Type == field.ErrorTypeForbidden
	dependsOnOthers := err.Origin == component.CrossField || aboutPresence || !subject.IsSet()
	if dependsOnOthers && c.Partial() || c.Served && !subject.IsSet() {
		return
	}

	d := diag.Diagnostic{Code: diag.InvalidValue, Path: subject.name, Cause: around.cause(err)}
	what := subject.name
	if what == "" || what == "<nil>" { // field.Path writes a nil path so
		d.Path = ""
		what = "the config"
	}
	var value *tree.Node
	if !aboutPresence && !c.hides(subject) {
		value = shownValue(err)
	}
	if value != nil {
		what += " " + c.Out.Scrub(c.Out.Value(value))
	}
	d.Message = c.Out.Scrub(around.words) + message(err.Type, what, c.Out.Scrub(err.Detail))

	if err.Type == field.ErrorTypeNotSupported && value != nil {
		if allowed == nil {
			allowed = quotedIn(err.Detail)
		}
		d.Suggestion, d.Fixable = suggest.Closest(value.Text, allowed)
	}
	if d.Suggestion != "" {
		d.Hint = suggest.DidYouMean(d.Suggestion)
	}
	c.add(subject.Place, d, false)
}

// supportedValues starts the detail that field.NotSupported writes.
const supportedValues = "supported values: "

func message(errorType field.ErrorType, what, detail string) string {
	verdict := " is not valid"
	switch errorType {
	case field.ErrorTypeRequired:
		verdict = " is required"
	case field.ErrorTypeForbidden:
		verdict = " is not allowed"
	case field.ErrorTypeDuplicate:
		verdict = " is listed twice"
	case field.ErrorTypeNotSupported:
		if strings.HasPrefix(detail, supportedValues) {
			return what + " is none of the " + detail
		}
		verdict = " is not supported"
	default:
	}
	if detail == "" {
		return what + verdict
	}
	return what + verdict + ": " + detail
}

var quotedText = lazy.Regexp(`"(?:[^"\\]|\\.)*"`)

// quotedIn returns the words that an error of someone else's validator quotes, as the candidates for "did you mean".
func quotedIn(detail string) []string {
	var words []string
	for _, quoted := range quotedText().FindAllString(detail, -1) {
		if word, err := strconv.Unquote(quoted); err == nil && word != "" {
			words = append(words, word)
		}
	}
	return words
}

// shownValue returns an error's value if it is a scalar, or else nil. Others are too long to show, and may hold secrets.
func shownValue(err *field.Error) *tree.Node {
	if err.BadValue == nil {
		return nil
	}
	value := reflect.ValueOf(err.BadValue)
	if duration, ok := err.BadValue.(fmt.Stringer); ok && value.Kind() == reflect.Int64 {
		return &tree.Node{Kind: tree.String, Text: duration.String()}
	}
	n, encodeErr := encode.Value(value, plan.For(value.Type()))
	if encodeErr != nil || !n.IsScalar() || n.Kind == tree.Null {
		return nil
	}
	withheldByValidator := strings.Contains(n.Text, redact.Mask) || n.Text == "<omitted>"
	if withheldByValidator {
		return nil
	}
	return n
}
