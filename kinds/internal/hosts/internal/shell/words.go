// Package shell reads command lines and scripts, and keeps the place of each word. Nothing is ever run.
package shell

import (
	"errors"
	"fmt"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/componentconfig/componentconfig/check"
)

// longest bounds the work on one text.
const longest = 256 << 10

var errTooLong = fmt.Errorf("it is longer than the limit of %d bytes for a shell's text", longest)

// Split splits a string into words as a shell would, and removes their quotes. A word with a variable in it is Unknown.
// A character such as "<" or ";" is plain text. If a quote isn't closed, it returns the words before that, and an error.
func Split(v check.Value) ([]check.Word, error) {
	texts, err := TextOf(v).Split()
	return Words(texts), err
}

// Split is the function [Split] for a text.
func (t Text) Split() ([]Text, error) { return t.split(operators) }

// Fields is Split for a program that minds quotes and backslashes, and to which "$" is plain text too.
func (t Text) Fields() ([]Text, error) { return t.split(operatorsAndVariables) }

// These hide characters from the parser, which then takes them for parts of words.
var (
	operators             = hiding("<>;&|()#[")
	operatorsAndVariables = hiding("<>;&|()#[$`")
)

func hiding(characters string) *strings.Replacer {
	var pairs []string
	for _, character := range characters {
		pairs = append(pairs, string(character), "x")
	}
	return strings.NewReplacer(pairs...)
}

func (t Text) split(hidden *strings.Replacer) ([]Text, error) {
	if len(t.text) > longest {
		return nil, errTooLong
	}
	var words []Text
	for word, err := range syntax.NewParser().WordsSeq(newInput(hidden.Replace(t.blanked))) {
		if err != nil {
			return words, withoutText(err)
		}
		words = append(words, t.unquoted(word))
	}
	return words, nil
}

// withoutText returns a parser's error in words that quote nothing of the text, which may be a secret.
func withoutText(err error) error {
	if errors.Is(err, errTooDeep) {
		return errTooDeep
	}
	if syntax.IsIncomplete(err) {
		return errors.New("a quote, a bracket or a block is not closed")
	}
	return errors.New("it doesn't parse as a shell's text")
}

// The characters that a backslash escapes, by where it stands. Outside quotes it escapes any.
const (
	anyCharacter   = ""
	inDoubleQuotes = "$`\"\\"
	inHeredoc      = "$`\\"
)

// unquoted returns what a word of the text stands for. The word may be nil.
func (t Text) unquoted(word *syntax.Word) Text {
	if word == nil {
		return Text{}
	}
	// The parser may count a carriage return as a part of its last word.
	written := t.of(word)
	end := offset(word.Pos()) + len(strings.TrimSuffix(written.text, "\r"))
	text := t.joinParts(word.Parts, offset(word.Pos()), end, anyCharacter)
	if text.text == "" && written.text != "" {
		// An empty word needs a place too.
		first := written.pieces[0]
		text.pieces = []piece{{source: first.source, offset: first.offset}}
	}
	return text
}

// joinParts returns what the parts between two offsets stand for.
// It takes plain text from between the others, since the parser's own offsets for that may cut an escape in two.
func (t Text) joinParts(parts []syntax.WordPart, from, to int, escapable string) Text {
	var texts []Text
	for _, part := range parts {
		if _, isPlain := part.(*syntax.Lit); !isPlain {
			texts = append(texts, t.Slice(from, offset(part.Pos())).unescaped(escapable), t.part(part))
			from = offset(part.End())
		}
	}
	return Join(append(texts, t.Slice(from, to).unescaped(escapable))...)
}

func (t Text) part(part syntax.WordPart) Text {
	switch part := part.(type) {
	case *syntax.DblQuoted:
		if !part.Dollar {
			return t.joinParts(part.Parts, offset(part.Left)+1, offset(part.Right), inDoubleQuotes)
		}
	case *syntax.SglQuoted:
		if !part.Dollar {
			return t.Slice(offset(part.Left)+1, offset(part.Right))
		}
	}
	// A variable's name may be followed by a backslash that joins two lines.
	written := t.of(part)
	return written.Slice(0, len(strings.TrimRight(written.text, "\\\r\n"))).AsUnknown()
}

func offset(position syntax.Pos) int { return int(position.Offset()) }

// of returns a node as it is written.
func (t Text) of(node syntax.Node) Text {
	return t.Slice(offset(node.Pos()), offset(node.End()))
}

// unescaped removes each backslash that escapes a character, and each that joins two lines together with its line break.
func (t Text) unescaped(escapable string) Text {
	var kept []Text
	from := 0
	for i := 0; i+1 < len(t.blanked); i++ {
		if t.blanked[i] != '\\' {
			continue
		}
		next := t.blanked[i+1:]
		var dropped int
		switch {
		case next[0] == '\n':
			dropped = len("\\\n")
		case strings.HasPrefix(next, "\r\n"):
			dropped = len("\\\r\n")
		case escapable == anyCharacter || strings.IndexByte(escapable, next[0]) >= 0:
			dropped = len("\\")
		default:
			continue
		}
		kept = append(kept, t.Slice(from, i))
		from = i + dropped
		i++
	}
	return Join(append(kept, t.From(from))...)
}
