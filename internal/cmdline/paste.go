package cmdline

import (
	"fmt"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/componentconfig/componentconfig/internal/lazy"
)

var (
	// assignment matches the start of a line of a unit or an environment file, which isn't part of the command.
	assignment = lazy.Regexp(`^(Environment=|ExecStart=|[A-Z][A-Z0-9_]*=)(["'/-]|[A-Z][A-Z0-9_]*=|$)`)
	nextFlag   = lazy.Regexp(`\s["']?-`)
)

// Pasted takes a command line as people paste it: as separate words or as one string,
// and from a unit file, an environment file or the output of ps.
func Pasted(texts []string) ([]Word, error) {
	var words []Word
	for _, text := range texts {
		inner, err := unpack(text, len(texts) == 1)
		if err != nil {
			return nil, err
		}
		words = append(words, inner...)
	}
	return words, nil
}

// unpack returns the words in one argument. Unless that is an assignment, only an argument that came alone is split.
func unpack(argument string, alone bool) ([]Word, error) {
	if argument == `\` { // it joined two lines
		return nil, nil
	}
	text := strings.TrimSpace(strings.ReplaceAll(argument, "\r\n", "\n"))
	if match := assignment().FindStringSubmatch(text); match != nil {
		text = text[len(match[1]):]
	} else if !alone || !nextFlag().MatchString(text) {
		return []Word{{Text: argument}}, nil
	}

	parts, err := shellquote.Split(text)
	if err != nil {
		return nil, fmt.Errorf("the command line can't be split into words: %w", err)
	}
	if len(parts) == 1 && parts[0] == argument {
		return []Word{{Text: argument}}, nil
	}
	return Pasted(parts)
}
