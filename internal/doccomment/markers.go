package doccomment

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/componentconfig/componentconfig/internal/lazy"
)

// knownMarker matches the markers for enums and ranges, in kubebuilder's spelling and in that of Kubernetes' generators.
var knownMarker = lazy.Regexp(
	`^\+(?:kubebuilder:validation:(?:items:)?|k8s:(?:validation:)?)?(?i:(enum|(?:exclusive)?(?:minimum|maximum)))(?::?=(.*))?$`)

// enumValue matches a value in quotes, or one that has no separator in it.
var enumValue = lazy.Regexp(`"(?:[^"\\]|\\.)*"|` + "`[^`]*`" + `|[^;,\s][^;,]*`)

// cutMarker returns a marker's name in lower case, and its value. The name is empty for one that tells a user nothing.
func cutMarker(marker string) (name, value string) {
	match := knownMarker().FindStringSubmatch(marker)
	if match == nil {
		return "", ""
	}
	return strings.ToLower(match[1]), strings.TrimSpace(match[2])
}

func (c *Comment) addMarker(marker string) error {
	var err error
	name, value := cutMarker(marker)
	switch name {
	case "enum":
		if value == "" {
			c.ListsConstants = true
		} else {
			c.Enum = enumValues(value)
		}
	case "minimum":
		c.Range.Min, err = number(value)
	case "maximum":
		c.Range.Max, err = number(value)
	case "exclusiveminimum":
		err = exclusive(value, &c.Range.Min, &c.Range.ExclusiveMin)
	case "exclusivemaximum":
		err = exclusive(value, &c.Range.Max, &c.Range.ExclusiveMax)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", marker, err)
	}
	return nil
}

// enumValues reads A;B or {A,B}. Any value may be in quotes.
func enumValues(text string) []string {
	if strings.HasPrefix(text, "{") && strings.HasSuffix(text, "}") {
		text = text[1 : len(text)-1]
	}
	var values []string
	for _, value := range enumValue().FindAllString(text, -1) {
		value = strings.TrimSpace(value)
		if unquoted, err := strconv.Unquote(value); err == nil {
			value = unquoted
		}
		values = append(values, value)
	}
	return values
}

func number(text string) (string, error) {
	if _, err := strconv.ParseFloat(text, 64); err != nil || !json.Valid([]byte(text)) {
		return "", fmt.Errorf("%q is no number", text)
	}
	return text, nil
}

// exclusive reads the value of ExclusiveMinimum or ExclusiveMaximum. That is true or false, or else the bound itself.
func exclusive(value string, bound *string, isExclusive *bool) error {
	value = cmp.Or(value, "true")
	if value == "true" || value == "false" {
		*isExclusive = value == "true"
		return nil
	}
	text, err := number(value)
	if err == nil {
		*bound = text
		*isExclusive = true
	}
	return err
}

// EnumMarker returns the marker that lists some values.
func EnumMarker(values []string) string {
	quoted := make([]string, len(values))
	for i, value := range values {
		quoted[i] = strconv.Quote(value)
	}
	return "+kubebuilder:validation:Enum=" + strings.Join(quoted, ";")
}
