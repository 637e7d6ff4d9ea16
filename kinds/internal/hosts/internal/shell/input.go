package shell

import (
	"errors"
	"io"
	"runtime"
	"strings"
)

var errTooDeep = errors.New("its brackets or blocks are nested too deeply")

// input feeds a text to the parser. That has no limit on nesting, and a full stack would end the program,
// so the input fails once the parser asks for more from too many calls deep.
type input struct{ text io.Reader }

func newInput(text string) input { return input{text: strings.NewReader(text)} }

func (in input) Read(buffer []byte) (int, error) {
	const mostCalls = 5000
	var beyond [1]uintptr
	if runtime.Callers(mostCalls, beyond[:]) > 0 {
		return 0, errTooDeep
	}
	return in.text.Read(buffer)
}
