// Package replay has only tests. They hold the kinds against the verdicts of each release's own code,
// which parity/cmd/release-tables has recorded in testdata.
package replay
