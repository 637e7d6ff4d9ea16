package check

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/redact"
)

// Review is what an editor needs to know of one open file.
type Review struct {
	// Reports has one for each stack that the project's settings put the file in, or else one for the file alone.
	// Their Results include the configs that another one holds or names.
	Reports []*Report
	// Texts holds the files that were checked, as they then were, by their absolute names.
	Texts map[string][]byte
	// Consulted has the absolute names of all files that had a say, such as the settings. Some may not exist.
	Consulted []string
	// Recognised says that the file is the suite's business: a config, a host's file, or the settings.
	Recognised bool
}

// Review checks a file along with each stack that it is part of. An error is a mistake in the settings or the suite.
func (w *Workspace) Review(ctx context.Context, name string) (*Review, error) {
	r := w.newReviewRun()
	review := &Review{Texts: map[string][]byte{}, Recognised: w.isSettings(name)}
	for j := range r.jobs([]string{name}) {
		if err := r.addToReview(ctx, review, j); err != nil {
			return nil, err
		}
	}

	// A stack finds its drop-ins and its patches on disk, and so misses one that has never been saved.
	_, wasRead := review.Texts[w.absolute(name)]
	if !wasRead && len(review.Reports) > 0 && !w.isSettings(name) && !exists(name) {
		if err := r.addToReview(ctx, review, job{name: name}); err != nil {
			return nil, err
		}
	}

	// A template that doesn't parse counts as no document, even if it names one of our kinds.
	if !review.Recognised && w.opens(name) {
		review.Recognised = w.kinds.mentionedIn(string(review.Texts[w.absolute(name)])) != nil
	}
	if !review.Recognised && w.opens(name) && len(review.Reports) > 0 {
		review.Recognised = w.isOursButForALine(ctx, review.Reports[0])
	}
	review.Consulted = slices.Sorted(maps.Keys(r.consulted))
	return review, nil
}

// isOursButForALine reports whether a file that has a host's signs and doesn't parse is recognised without
// the line that is being typed. The parser stops on that line or on the next, or runs on from a quote to the end.
func (w *Workspace) isOursButForALine(ctx context.Context, broken *Report) bool {
	source := broken.texts[broken.job.name].source
	if len(broken.NotChecked) == 0 || source == nil {
		return false
	}
	line := int32(broken.NotChecked[0].Position.Line)
	if line < 2 {
		return false
	}
	text := source.Text
	previous, start, next := source.LineStart(line-1), source.LineStart(line), source.LineStart(line+1)
	for _, shorter := range []string{text[:start] + text[next:], text[:previous] + text[start:], text[:previous]} {
		report, err := w.newRun().check(ctx, broken.job, overlay{broken.job.name: []byte(shorter)})
		if err == nil && report.Checked > 0 {
			return true
		}
	}
	return false
}

func (w *Workspace) newReviewRun() *run {
	r := w.newRun()
	r.keepsResults = true
	r.keepsInnerResults = true
	r.consulted = map[string]bool{}
	return r
}

func (r *run) addToReview(ctx context.Context, review *Review, j job) error {
	report, err := r.check(ctx, j, nil)
	if err != nil {
		if j.stack == nil || ctx.Err() != nil {
			return err
		}
		// While its main file is being edited, a stack may hold no config, or several.
		entry := NotChecked{Position: diag.Position{File: j.name}, Reason: redact.Message(err.Error())}
		report = &Report{NotChecked: []NotChecked{entry}, job: j}
	}
	for name, text := range report.texts {
		review.Texts[r.absolute(name)] = text.data
		r.consulted[r.absolute(name)] = true
	}
	review.Reports = append(review.Reports, report)
	review.Recognised = review.Recognised || report.Checked > 0 || j.isOfSeveralFiles()
	return nil
}

func (j job) isOfSeveralFiles() bool { return j.stack != nil || j.patches != nil }

// Text is [Workspace.Text], and notes the file if the run is a review.
func (r *run) Text(name string) ([]byte, error) {
	if r.consulted != nil {
		r.consulted[r.absolute(name)] = true
	}
	return r.Workspace.Text(name)
}

func (w *Workspace) isSettings(name string) bool {
	isChosen := w.opts.Settings != "" && w.absolute(name) == w.absolute(w.opts.Settings)
	return isChosen || filepath.Base(name) == SettingsName
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

// FixOne is [Workspace.Fix] for a single diagnostic of a review's report. It makes the fix even if that has a Risk.
// The error may say why the file can't be edited.
func (w *Workspace) FixOne(ctx context.Context, report *Report, fault diag.Diagnostic) (Fix, []FixedFile, error) {
	if !hasEdits(fault) {
		return Fix{}, nil, errors.New("the diagnostic has no fix")
	}
	f := w.newReviewRun().newFixer(ctx, report, true)
	if err := f.mend(diag.List{fault}); err != nil {
		return Fix{}, nil, err
	}
	if len(f.out.Applied) == 0 {
		return Fix{}, nil, errors.Join(f.out.Problems...)
	}
	return f.out.Applied[0], changedFiles(report, f.current), nil
}
