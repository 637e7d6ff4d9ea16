package check

import (
	"encoding/json"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Report is what a check found in one file, or in one stack of files.
type Report struct {
	Diagnostics diag.List
	// NotChecked lists what was found and could not be judged. With no diagnostics and none of these, all is well.
	NotChecked []NotChecked
	// Checked counts the documents that were judged, and Skipped those that are nobody's that the suite knows.
	Checked, Skipped int
	// Results holds one for each setup that was found.
	Results []*Result

	// job is how the report can be made again, with other texts.
	job job
	// texts holds the files that were read, by their names in diagnostics.
	texts map[string]fileText
	// isUpgrade says that it compares releases. givenElsewhere then holds the lines that were left to an earlier report.
	isUpgrade      bool
	givenElsewhere givenOnce
	// conversions are those that hosts have offered to an upgrade.
	conversions []Conversion
	// headerGaps are noted only for an editor.
	headerGaps []headerGap
}

type fileText struct {
	data   []byte
	source *tree.Source
}

// NotChecked is something that could not be judged.
type NotChecked struct {
	Position diag.Position
	Reason   string
	// Fragment says that the place is that of a config which was judged without the rest of its layers.
	Fragment bool
}

// MarshalJSON writes the form that "config-lint -o json" documents.
func (n NotChecked) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		File   string `json:"file"`
		Line   int    `json:"line,omitempty"`
		Reason string `json:"reason"`
	}{File: n.Position.Source(), Line: n.Position.Line, Reason: n.Reason})
}

func (r *Report) addNotChecked(entry NotChecked) {
	if len(r.NotChecked) < diag.MaxKept {
		r.NotChecked = append(r.NotChecked, entry)
	}
}

// tally keeps a report's diagnostics within diag.MaxKept of each severity for a file, however many documents that has.
type tally map[tallyKey]*tallyCount

type tallyKey struct {
	file     string
	severity diag.Severity
}

type tallyCount struct {
	kept int
	// last is the index of the last one that was kept.
	last int
}

func (t tally) add(list diag.List, d diag.Diagnostic) diag.List {
	key := tallyKey{file: d.Position.File, severity: d.Severity}
	if t[key] == nil {
		t[key] = new(tallyCount)
	}
	count := t[key]
	if count.kept == diag.MaxKept {
		list[count.last].Omitted += 1 + d.Omitted
		return list
	}
	count.kept++
	count.last = len(list)
	return append(list, d)
}

// cutShort returns as much of a list as a report keeps.
func cutShort(list diag.List) diag.List {
	counts := tally{}
	var kept diag.List
	for _, d := range list {
		kept = counts.add(kept, d)
	}
	return kept
}
