package glance

import (
	"iter"
	"slices"
	"strings"
)

// documentsOf yields a text in pieces, which start at the lines that separate YAML's documents. Such a line is never
// part of a value, so this needs no parser.
func documentsOf(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for at := range offsetsOf(text, "\n---") {
			lineStart := at + 1
			if !isSeparator(text[lineStart:]) {
				continue
			}
			if !yield(text[start:lineStart]) {
				return
			}
			start = lineStart
		}
		yield(text[start:])
	}
}

// SeparateDocuments yields the parts of a text that can be understood apart. Those are its documents,
// with two exceptions: go-yaml lets an alias refer to an anchor in an earlier one, and a template's comment can hide a separator.
func SeparateDocuments(text string) iter.Seq[string] {
	mayHaveComment := strings.Contains(text, "{{/*") || strings.Contains(text, "{{- /*") || strings.Contains(text, "{#")
	if mayHaveComment || mayHaveAnchor(text) {
		return slices.Values([]string{text})
	}
	return documentsOf(text)
}

// mayHaveAnchor reports whether a word starts with "&". That is not so in a URL, in "2>&1" or in "a && b".
func mayHaveAnchor(text string) bool {
	for at := range offsetsOf(text, "&") {
		startsWord := at == 0 || strings.IndexByte(" \t\r\n[{,:?", text[at-1]) >= 0
		hasName := at+1 < len(text) && strings.IndexByte(" \t\r\n&", text[at+1]) < 0
		if startsWord && hasName {
			return true
		}
	}
	return false
}

// offsetsOf yields each place at which a text has a mark.
func offsetsOf(text, mark string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; ; from += len(mark) {
			found := strings.Index(text[from:], mark)
			from += found
			if found < 0 || !yield(from) {
				return
			}
		}
	}
}

// DocumentAround returns where the document that has an offset starts and ends. It starts with its separator, if it has one.
func DocumentAround(text string, offset int) (start, end int) {
	start = strings.LastIndex(text[:offset], "\n") + 1
	for start > 0 && !isSeparator(text[start:]) {
		start = strings.LastIndex(text[:start-1], "\n") + 1
	}
	for document := range documentsOf(text[start:]) {
		return start, start + len(document)
	}
	return start, len(text)
}

// isSeparator reports whether a text starts with three dashes that stand alone.
func isSeparator(text string) bool {
	rest, hasDashes := strings.CutPrefix(text, "---")
	return hasDashes && (rest == "" || strings.ContainsAny(rest[:1], " \t\r\n"))
}

// content yields the lines of a document, apart from its separator, comments and empty lines.
func content(document string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if isSeparator(document) {
			document = document[len("---"):]
		}
		for line := range strings.Lines(document) {
			line = strings.TrimSpace(line)
			if line != "" && line[0] != '#' && !yield(line) {
				return
			}
		}
	}
}

// CountDocuments returns how many documents of a text aren't empty. A text that is no YAML is one.
func CountDocuments(text string) int {
	count := 0
	for document := range documentsOf(text) {
		for range content(document) {
			count++
			break
		}
	}
	return count
}

// WithoutDefinitions returns a text without the documents that are plainly CustomResourceDefinitions.
// Those are the bulk of many repositories. They hold no settings, and their prose has all the words that settings have.
func WithoutDefinitions(text string) string {
	if !strings.Contains(text, definitionName) {
		return text
	}
	var rest strings.Builder
	for document := range documentsOf(text) {
		if !isDefinition(document) {
			rest.WriteString(document)
		}
	}
	return rest.String()
}

const (
	definitionName = "CustomResourceDefinition"
	definitionKind = "\nkind: " + definitionName
)

func isDefinition(document string) bool {
	isInAction := false
	for line := range content(document) {
		// In a chart, a condition or a comment of several lines may come first.
		if isInAction || strings.HasPrefix(line, "{{") {
			isInAction = !strings.Contains(line, "}}")
			continue
		}
		return strings.HasPrefix(line, "apiVersion: apiextensions.k8s.io/") &&
			strings.Contains(document, definitionKind) &&
			!mayHoldAnother(document)
	}
	return false
}

// mayHoldAnother reports whether a second document may hide in one: the separator before
// its header has been forgotten, or follows a carriage return alone, which documentsOf takes for no line break.
func mayHoldAnother(document string) bool {
	_, afterVersion, _ := strings.Cut(document, "apiVersion:")
	return strings.Count(document, "\nkind:") > 1 ||
		strings.Contains(afterVersion, "\napiVersion:") ||
		strings.Contains(document, "\r---")
}
