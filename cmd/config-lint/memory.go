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

	// Making the ballast would start a collection, which a run on a few files never needs.
	// So the first one is put off until the heap has 32 MiB, and the ballast is made after it.
	usualPercent := debug.SetGCPercent(800)
	type garbage struct{ _ *int } // with a pointer, it shares its memory with nothing that lives on
	runtime.AddCleanup(new(garbage), func(percent int) {
		ballast = make([]byte, 32<<20)
		debug.SetGCPercent(percent)
	}, usualPercent)
}
