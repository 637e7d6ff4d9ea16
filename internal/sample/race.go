package sample

import (
	"slices"
	"testing"
	"time"
)

// Runner is one way to do a benchmark's work.
type Runner struct {
	Name string
	Do   func() error
}

// Race times runners in turns, so that a machine whose speed drifts treats them
// alike. It reports the first one's time, and the median of each other's ratio to it.
func Race(b *testing.B, name string, runners ...Runner) {
	b.Run(name, func(b *testing.B) {
		samples := make([][]float64, len(runners))
		for b.Loop() {
			for i, r := range runners {
				// A turn is long enough for each to pay for its own garbage.
				start, calls := time.Now(), 0
				for ; time.Since(start) < 50*time.Millisecond; calls++ {
					if err := r.Do(); err != nil {
						b.Fatal(r.Name, ": ", err)
					}
				}
				each := float64(time.Since(start)) / float64(calls)
				if i > 0 {
					each /= samples[0][len(samples[0])-1]
				}
				samples[i] = append(samples[i], each)
			}
		}
		for i, r := range runners {
			slices.Sort(samples[i])
			if median := samples[i][len(samples[i])/2]; i == 0 {
				b.ReportMetric(median, "ns/op")
			} else {
				b.ReportMetric(median, r.Name+"/"+runners[0].Name)
			}
		}
	})
}
