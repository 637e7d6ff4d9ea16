package check

import (
	"path/filepath"
	"slices"

	"github.com/componentconfig/componentconfig/diag"
)

// This file keeps a check from saying one thing twice.

// sayings holds what has been said of each place.
type sayings map[saying]bool

type saying struct {
	position diag.Position
	message  string
}

// isRepeat notes a diagnostic, and reports whether it has been said before, as when several components get one list of gates.
func (s sayings) isRepeat(d diag.Diagnostic) bool {
	key := saying{position: d.Position, message: d.Message}
	if d.Position.Line > 0 {
		key.position.Flag = "" // a host may make both a flag and a field of one value
	}
	// A host may give one key, such as "MyGate", to a config and to a flag. The config's fault is
	// at the quote, and the flag's one column on, where the name starts.
	atQuote := key
	atQuote.position.Column--
	wasSaid := s[key] || s[atQuote]
	s[key] = true
	return wasSaid && d.Omitted == 0
}

// repeats holds what the earlier reports of a check of many files have said.
type repeats struct {
	// ofPatches is for stacks of patches. A patch may be in several, and its own faults are the same in each.
	ofPatches sayings
	// ofOwnFile has what a job said of its own file, and ofOtherFile what it said of one that this names.
	ofOwnFile, ofOtherFile sayings
	ofDefaults             givenOnce
}

func newRepeats() repeats {
	return repeats{ofPatches: sayings{}, ofOwnFile: sayings{}, ofOtherFile: sayings{}, ofDefaults: givenOnce{}}
}

// dropFrom takes out of a report, which may be nil, what an earlier one has said.
func (r repeats) dropFrom(report *Report) {
	if report == nil {
		return
	}
	switch {
	case report.job.patches != nil:
		report.Diagnostics = slices.DeleteFunc(report.Diagnostics, r.ofPatches.isRepeat)
	case report.job.stack == nil:
		r.dropFromFile(report)
	}
	r.ofDefaults.dropFrom(report)
}

// dropFromFile is for a file that is reached in two ways: by itself, and through another one that names it.
func (r repeats) dropFromFile(report *Report) {
	report.Diagnostics = slices.DeleteFunc(report.Diagnostics, func(d diag.Diagnostic) bool {
		key := saying{position: d.Position, message: d.Message}
		key.position.File = filepath.Clean(key.position.File)
		if d.Position.File == report.job.name {
			r.ofOwnFile[key] = true
			return r.ofOtherFile[key]
		}
		wasSaid := r.ofOwnFile[key] || r.ofOtherFile[key]
		r.ofOtherFile[key] = true
		return wasSaid
	})
}

// givenOnce holds the messages that a check gives only once, since most setups of a component have the same:
// those about the defaults of gates and flags, and those about a value that no file could keep as it was.
type givenOnce map[string]bool

// dropFrom takes out of a report, which may be nil, the lines that have been given.
func (given givenOnce) dropFrom(report *Report) {
	if report == nil || !report.isUpgrade {
		return
	}
	report.givenElsewhere = givenOnce{}
	inReport := givenOnce{}
	report.Diagnostics = slices.DeleteFunc(report.Diagnostics, func(d diag.Diagnostic) bool {
		isOfOneFile := d.Path != "" && d.Hint != nothingToPin
		if d.Code != diag.ChangedDefault || isOfOneFile {
			return false
		}
		if given[d.Message] {
			report.givenElsewhere[d.Message] = !inReport[d.Message]
			return true
		}
		given[d.Message] = true
		inReport[d.Message] = true
		return false
	})
}
