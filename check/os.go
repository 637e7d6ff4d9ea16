package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/internal/lazy"
	"github.com/componentconfig/componentconfig/internal/tree"
	"github.com/componentconfig/componentconfig/loader"
)

// The systems that a component runs on.
const (
	linux   = "linux"
	windows = "windows"
)

// Windows says how a kind differs on Windows. Only Spec is required.
type Windows struct {
	// Spec takes the place of the kind's own there.
	Spec func(release string) loader.AnySpec
	// Flags and Values mark a setup as plainly for Windows, as a path with a drive letter and a named pipe always do.
	// Flags are names without dashes, and Values those of any field or flag.
	Flags, Values []string
}

// osOf returns the system that a setup is judged for: the options', or else
// its host's, or else Windows if it is plainly for that, or else the settings'.
func (s *search) osOf(f found) string {
	said := cmp.Or(s.opts.OS, f.OS)
	if said == "" && f.kind.Windows.isPlainIn(f.Setup) {
		return windows
	}
	return cmp.Or(said, s.policy.os)
}

// isPlainIn reports whether a setup has something that only makes sense on Windows. The receiver may be nil.
func (w *Windows) isPlainIn(setup Setup) bool {
	if w == nil {
		return false
	}
	inLayer := func(layer Layer) bool { return layer.Value.node != nil && w.isPlainInNode(layer.Value.node) }
	inWord := func(word Word) bool { return w.isPlainInWord(word.Text) }
	return slices.ContainsFunc(setup.Layers, inLayer) || slices.ContainsFunc(setup.Flags, inWord)
}

func (w *Windows) isPlainInNode(n *tree.Node) bool {
	if n.Kind == tree.String {
		return w.isPlainInValue(n.Text)
	}
	return slices.ContainsFunc(n.Children, w.isPlainInNode)
}

func (w *Windows) isPlainInWord(word string) bool {
	flag, isFlag := strings.CutPrefix(word, "--")
	if !isFlag {
		return strings.HasSuffix(word, ".exe") || w.isPlainInValue(word)
	}
	name, value, _ := strings.Cut(flag, "=")
	return slices.Contains(w.Flags, name) || w.isPlainInValue(value)
}

var drivePath = lazy.Regexp(`^[A-Za-z]:[\\/]`)

func (w *Windows) isPlainInValue(text string) bool {
	hasDrive := strings.IndexByte(text, ':') == 1 && drivePath().MatchString(text)
	return hasDrive || strings.HasPrefix(text, "npipe:") || slices.Contains(w.Values, text)
}
