package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// ballast is memory that is never touched, so it costs nothing. Little stays live between files, and without it the
// collector would run all the time. Unlike a higher GOGC, it doesn't grow with a large file.
var ballast []byte //nolint:unused // it only has to stay alive

// tuneCollector suits the garbage collector to short runs over many small files.
func tuneCollector() {
	// An input near the limits keeps about half of this live. Without a bound the heap would grow to twice that.
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(850 << 20)
	}

	// Making the ballast would start a collection, which a run on a few files never needs. So the first one is
	// put off until the heap has 32 MiB, which is 800% of the usual 4 MiB, and the ballast is made after it.
	usualPercent := debug.SetGCPercent(800)

	// The cleanup of an object that nothing refers to runs after the first collection. The object
	// has a pointer because Go packs tiny ones without any together, and frees them only together.
	type garbage struct{ _ *int }
	runtime.AddCleanup(new(garbage), func(percent int) {
		ballast = make([]byte, 32<<20)
		debug.SetGCPercent(percent)
	}, usualPercent)
}
