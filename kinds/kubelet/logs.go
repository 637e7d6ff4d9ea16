package kubelet

import (
	"path"
	"strings"
	"time"
	"unicode"

	"github.com/componentconfig/componentconfig/diag"
)

// logs holds the rules for the containers' logs.
func (c checker) logs() {
	c.NoShorter("containerLogMonitorInterval", c.ContainerLogMonitorInterval, 3*time.Second)

	size, readable := c.quantity("containerLogMaxSize", c.ContainerLogMaxSize)
	if _, whole := size.AsInt64(); readable && !whole {
		c.Invalid("containerLogMaxSize", c.ContainerLogMaxSize, "must be a whole number of bytes, written with no fraction")
	}

	// The kubelet resolves a main file's relative path, but not a drop-in's or a flag's. So one from
	// the main file that is still relative was embedded in another file, and had no folder to start from.
	dir := c.PodLogsDir
	if c.isWindows {
		dir = asUnixPath(dir)
	}
	unresolved := !path.IsAbs(dir) && !c.Layered("podLogsDir")
	if !unresolved && !isPlainAbsolute(dir) {
		c.Invalid("podLogsDir", c.PodLogsDir, `must be an absolute path in ASCII, with no "..", "//" or final slash`)
	}
}

// splitStreams warns of the two fields that only a flag can turn on.
func (c checker) splitStreams() {
	warn := func(at, flag string, isOn bool) {
		if !isOn && c.Written(at) == "true" {
			c.Warn(diag.IgnoredValue, at, "the kubelet ignores splitStream in a file", "give it the flag "+flag)
		}
	}
	warn("logging.options.text.splitStream", "--log-text-split-stream", c.Logging.Options.Text.SplitStream)
	warn("logging.options.json.splitStream", "--log-json-split-stream", c.Logging.Options.JSON.SplitStream)
}

func isPlainAbsolute(dir string) bool {
	ascii := !strings.ContainsFunc(dir, func(r rune) bool { return r > unicode.MaxASCII })
	return ascii && path.IsAbs(dir) && path.Clean(dir) == dir
}
