package tree

import (
	"bytes"
	"cmp"
	"io"
	"io/fs"
	"math"
)

// The limits that apply where none is set.
const (
	DefaultFileBytes  = 16 << 20
	DefaultDepth      = 100
	DefaultAliasBytes = 16 << 20
	DefaultValues     = 500_000
)

// Limits bound what a file may cost. A zero means the default.
type Limits struct {
	FileBytes int
	Depth     int
	// AliasBytes is what YAML aliases may expand to. A value counts as its text plus 64.
	AliasBytes int
	// Values is how many documents, entries of maps and items of lists there may be, once aliases are expanded.
	Values int
}

// Or returns l with each limit that isn't set taken from other.
func (l Limits) Or(other Limits) Limits {
	return Limits{
		FileBytes:  cmp.Or(l.FileBytes, other.FileBytes),
		Depth:      cmp.Or(l.Depth, other.Depth),
		AliasBytes: cmp.Or(l.AliasBytes, other.AliasBytes),
		Values:     cmp.Or(l.Values, other.Values),
	}
}

func (l Limits) orDefaults() Limits {
	return l.Or(Limits{FileBytes: DefaultFileBytes, Depth: DefaultDepth, AliasBytes: DefaultAliasBytes, Values: DefaultValues})
}

// ExceededBy reports whether texts that are held together are too large, given the sum of their sizes.
func (l Limits) ExceededBy(size int) bool {
	return (size-1)/textsPerFile >= l.orDefaults().FileBytes // divided, as a limit may be the largest int
}

// ReadAll reads enough of r for Parse to tell whether it is within the limit.
func (l Limits) ReadAll(r io.Reader) ([]byte, error) {
	// One byte past the limit shows that it is passed. The largest int has no room for that byte.
	enough := min(l.orDefaults().FileBytes, math.MaxInt-1) + 1
	data := bytes.NewBuffer(make([]byte, 0, min(sizeOf(r), enough)+bytes.MinRead))
	_, err := data.ReadFrom(io.LimitReader(r, int64(enough)))
	return data.Bytes(), err
}

// sizeOf returns the size of a file, so that it can be read without copying. It is 0 for any other reader.
func sizeOf(r io.Reader) int {
	file, isFile := r.(fs.File)
	if !isFile {
		return 0
	}
	info, err := file.Stat()
	if err != nil {
		return 0
	}
	const largest = 1 << 30 // an int may have only 32 bits
	return int(min(max(info.Size(), 0), largest))
}
