package sections

import (
	"encoding/json"
	"errors"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Timeout is a duration that a file writes as text, such as "2m", or as a number of nanoseconds.
// The number is for the files of operators whose field was a time.Duration, as Kueue's is.
type Timeout time.Duration

// MarshalJSON writes the text.
func (t Timeout) MarshalJSON() ([]byte, error) { return json.Marshal(time.Duration(t).String()) }

// UnmarshalJSON reads either form.
func (t *Timeout) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*time.Duration)(t)) == nil {
		return nil
	}
	var text metav1.Duration
	if json.Unmarshal(data, &text) != nil {
		return errors.New(`expected a duration such as "2m", or a whole number of nanoseconds`)
	}
	*t = Timeout(text.Duration)
	return nil
}
