package main

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
)

type sarifRegion struct{ StartLine, StartColumn, EndLine, EndColumn int }

type sarifLocation struct {
	PhysicalLocation struct{ Region sarifRegion }
}

type sarifResult struct {
	RuleID, Level               string
	Locations, RelatedLocations []sarifLocation
	PartialFingerprints         struct{ PrimaryLocationLineHash string }
	Fixes                       []struct {
		ArtifactChanges []struct {
			Replacements []struct {
				DeletedRegion   sarifRegion
				InsertedContent struct{ Text string }
			}
		}
	}
}

func sarifResults(t *testing.T, text string, command ...string) []sarifResult {
	t.Helper()
	stdout, _, _ := run(text, append(command, "-o", "sarif", "-")...)
	var log struct {
		Runs []struct {
			Tool struct {
				Driver struct {
					Rules []struct{ Help struct{ Text string } }
				}
			}
			Results []sarifResult
		}
	}
	if err := json.Unmarshal([]byte(stdout), &log); err != nil {
		t.Fatal(err)
	}
	if rules := log.Runs[0].Tool.Driver.Rules; rules[0].Help.Text == "" {
		t.Error("a rule has no help")
	}
	return log.Runs[0].Results
}

func TestSARIFHasRangesAndOnlySafeFixes(t *testing.T) {
	const body = "port: 1\nport: 2\nMaxPods: 5\nread-only-port: 10255\npods-per-core: '3'\n"
	var got []string
	for _, r := range sarifResults(t, realKubelet+body) {
		got = append(got, fmt.Sprint(r.RuleID, " ", r.Level, r.Locations, r.RelatedLocations, r.Fixes))
	}
	want := []string{
		"duplicate-field warning[{{{4 1 4 5}}}] [{{{3 1 0 0}}}] []",
		"unknown-field warning[{{{5 1 5 8}}}] [] [{[{[{{5 1 5 8} {maxPods}}]}]}]",
		"unknown-field warning[{{{6 1 6 15}}}] [] []",
		"unknown-field warning[{{{7 1 7 14}}}] [] []",
	}
	if change := cmp.Diff(want, got); change != "" {
		t.Error(change)
	}
}

func TestSARIFFingerprintsSurviveMovedLines(t *testing.T) {
	const body = "port: 1\nport: 2\nport: 3\n"
	before := sarifResults(t, realKubelet+body)
	after := sarifResults(t, realKubelet+"maxPods: 5\n"+body)
	if before[0].PartialFingerprints != after[0].PartialFingerprints {
		t.Errorf("a new line changed the fingerprint:\n%+v\n%+v", before, after)
	}
	if before[0].PartialFingerprints == before[1].PartialFingerprints {
		t.Errorf("two results share a fingerprint: %+v", before)
	}
}

func TestSARIFHasAnUpgradesRemovals(t *testing.T) {
	const gate = "UserNamespacesPodSecurityStandards"
	cases := map[string]string{
		"featureGates:\n  " + gate + ": false\n  NodeSwap: true\n": "[{[{[{{4 1 5 1} {}}]}]}]",
		// The edit repeats nothing of its line, which may hold a secret.
		"staticPodURLHeader: {A: [b]}\nfeatureGates: {" + gate + ": false}\n": "[{[{[{{4 16 4 57} {}}]}]}]",
		"featureGates: {" + gate + ": true}\n":                                "[]",
	}
	for body, want := range cases {
		results := sarifResults(t, realKubelet+body, "upgrade", "--from=1.34", "--to=1.35", "--ignore=changed-default")
		if got := fmt.Sprint(results[0].Fixes); got != want {
			t.Errorf("got %s, want %s for\n%s", got, want, body)
		}
	}
}
