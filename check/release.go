package check

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/lazy"
)

// release is a release of Kubernetes that a setup is judged for.
type release struct {
	// name is the release itself, such as "1.29", and judgedAs the nearest that the suite knows.
	name, judgedAs string
	// distance is below zero if it is older than all that the suite knows, and above zero if it is newer.
	distance int
}

// releaseText matches a release as tools print it: 1.35, v1.35.2 or v1.35.2-eks-1.
var releaseText = lazy.Regexp(`^v?(\d+\.(\d{1,3}))(?:[.+-].*)?$`)

func minorOf(text string) int {
	match := releaseText().FindStringSubmatch(text)
	if match == nil {
		return -1
	}
	minor, _ := strconv.Atoi(match[2]) // the pattern admits only digits
	return minor
}

// newestRelease is the one to judge by if nothing names another.
func (s Suite) newestRelease() release {
	if len(s.Releases) == 0 {
		return release{}
	}
	newest := s.Releases[len(s.Releases)-1]
	return release{name: newest, judgedAs: newest}
}

// parseRelease reads a release. One that is far from those that the suite knows is more likely a slip, such as 1.3 for 1.30.
func (s Suite) parseRelease(text string) (release, error) {
	const mostOlder, mostNewer = 20, 6
	if len(s.Releases) == 0 {
		return release{}, nil
	}
	if slices.Contains(s.Releases, text) {
		return release{name: text, judgedAs: text}, nil
	}
	oldest, newest := s.Releases[0], s.Releases[len(s.Releases)-1]
	if match := releaseText().FindStringSubmatch(text); match != nil {
		name := match[1]
		older := minorOf(oldest) - minorOf(name)
		newer := minorOf(name) - minorOf(newest)
		switch {
		case slices.Contains(s.Releases, name):
			return release{name: name, judgedAs: name}, nil
		case name[:2] != "1.":
			// Only the minor numbers of one major release can be compared.
		case 0 < older && older <= mostOlder:
			return release{name: name, judgedAs: oldest, distance: -older}, nil
		case 0 < newer && newer <= mostNewer:
			return release{name: name, judgedAs: newest, distance: newer}, nil
		}
	}
	return release{}, fmt.Errorf("release %q is not known; the releases are %s to %s", text, oldest, newest)
}

// caveat says what can't be judged for a release that the suite doesn't know. It is empty for one that it does.
func (r release) caveat() string {
	switch {
	case r.distance < 0:
		const format = "%s is older than the oldest known release, %s, so only syntax, types and spelling were checked"
		return fmt.Sprintf(format, r.name, r.judgedAs)
	case r.distance > 0:
		return fmt.Sprintf("%s is newer than the newest known release, so it was judged as %s", r.name, r.judgedAs)
	}
	return ""
}

// keepCertain adapts the diagnostics for the nearest known release to one that the suite doesn't know.
func (r release) keepCertain(list diag.List) diag.List {
	if r.distance < 0 {
		return slices.DeleteFunc(list, func(d diag.Diagnostic) bool { return !holdsInAnyRelease(d) })
	}
	if r.distance > 0 {
		for i, d := range list {
			if d.Severity == diag.Error && isAboutAName(d) {
				list[i].Severity = diag.Warning
				list[i].Message += ", as far as " + r.judgedAs + " goes"
			}
		}
	}
	return list
}

func holdsInAnyRelease(d diag.Diagnostic) bool {
	anyRelease := []diag.Code{
		diag.Syntax, diag.MissingHeader, diag.WrongType, diag.TooLarge, diag.Unreadable,
		diag.SuspectValue, diag.IgnoredDocument, diag.IgnoredFile,
	}
	// A name that is close to a known one is a slip, where any other may be that of something removed since.
	isSlip := isAboutAName(d) && d.Suggestion != ""
	return isSlip || slices.Contains(anyRelease, d.Code)
}

func isAboutAName(d diag.Diagnostic) bool {
	return slices.Contains([]diag.Code{diag.UnknownField, diag.UnknownFlag, diag.UnknownVersion, diag.FeatureGate}, d.Code)
}

// ReleaseFor returns the release, such as "1.35", that a setup is judged for if its host names this one, which may be "".
// It is for a host whose own rules depend on the release. If nothing names one, it returns the newest and false.
func (d *Document) ReleaseFor(hosts string) (name string, isNamed bool) {
	s := d.text.search
	hosts = cmp.Or(hosts, d.text.Release)
	_, err := s.suite.parseRelease(hosts)
	hostNamesOne := hosts != "" && err == nil
	return s.releaseOf(Setup{Release: hosts}).name, s.policy.isChosen || hostNamesOne
}
