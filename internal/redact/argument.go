package redact

import (
	"strings"

	"github.com/componentconfig/componentconfig/internal/lazy"
)

// argumentSecrets finds the values that a line gives to names which suggest a secret.
func argumentSecrets(line string, f form) []span {
	// Finding a value's end may read the whole line, so past this many the rest counts as one.
	const most = 32
	var spans []span
	for i := 0; i < len(line); i++ {
		if len(spans) == most {
			return append(spans, span{start: i, end: len(line)})
		}
		var value span
		switch line[i] {
		case '=':
			value = afterEquals(line, i, f)
		case ':':
			value = afterColon(line, i, f)
		case ' ', '\t':
			value = afterSpace(line, i, f)
		}
		if value.start < value.end && !isBoolean(line[value.start:value.end]) {
			spans = append(spans, value)
			i = value.end - 1
		}
	}
	return spans
}

func isBoolean(text string) bool {
	text = strings.TrimRight(text, `,;.)]}"'`)
	return strings.EqualFold(text, "true") || strings.EqualFold(text, "false")
}

var nextPair = lazy.Regexp(`[,;][\w./ -]+=`)

// afterEquals handles --password=VALUE, TOKEN=VALUE, and a query's ?key=VALUE.
func afterEquals(line string, equals int, f form) span {
	start := nameBefore(line, equals)
	name := line[start:equals]
	before := byteBefore(line, start)
	inQuery := before == '?' || before == '&'
	isKey := name == "--key" || (inQuery && name == "key")
	if !isKey && !Name(name) {
		return span{}
	}
	rest := line[equals+1:]
	first := rest[:indexAny(rest, ",;& \t")]
	// Among several words, "--password= next" gives the flag no value.
	isEmpty := f != oneValue && skipBlanks(rest, 0) > 0
	if isEmpty || isBoolean(first) {
		return span{}
	}
	if inQuery {
		rest = rest[:indexAny(rest, `&"`)]
		return span{start: equals + 1, end: equals + 1 + wordEnd(rest, f)}
	}
	// "--labels=token=a,zone=b" is a list of pairs.
	if strings.IndexByte("=,;", before) >= 0 {
		if next := nextPair().FindStringIndex(rest); next != nil {
			line = line[:equals+1+next[0]]
		}
	}
	return valueAt(line, equals+1, before, f)
}

// afterColon handles JSON's "password": "VALUE" and, within one value, a header's Authorization: VALUE.
func afterColon(line string, colon int, f form) span {
	nameEnd := colon
	quotedName := isQuote(byteBefore(line, colon))
	if quotedName {
		nameEnd--
	}
	start := nameBefore(line, nameEnd)
	valueStart := skipBlanks(line, colon+1)
	if valueStart == len(line) {
		return span{}
	}
	name := line[start:nameEnd]
	isJSON := quotedName && (isQuote(line[valueStart]) || isDigit(line[valueStart]))
	// With no space it is more often a name such as system:bootstrap-token:abc, or a host and its port.
	hasSpace := valueStart > colon+1
	isHeader := f == oneValue && (hasSpace || name == "Authorization" || strings.HasPrefix(name, "X-"))
	isPair := isJSON || isHeader
	if !isPair || !Name(name) {
		return span{}
	}
	if quotedName {
		return valueAt(line, valueStart, 0, f)
	}
	return valueAt(line, valueStart, byteBefore(line, start), f)
}

// startsK3s matches a command line of k3s or RKE2, for which -t is short for --token.
var startsK3s = lazy.Regexp(`k3s|rke2|--kube[a-z-]+-arg\b`)

const bearer = "Bearer"

// afterSpace handles --password VALUE and Bearer VALUE.
func afterSpace(line string, space int, f form) span {
	start := nameBefore(line, space)
	word := line[start:space]
	isK3sToken := word == "-t" && startsK3s().MatchString(line)
	secretFollows := word == bearer || (f != sentence && (isSecretFlag(word) || isK3sToken))
	if !secretFollows {
		return span{}
	}
	valueStart := skipBlanks(line, space)
	rest := line[valueStart:]
	next := rest[:indexAny(rest, " \t")]
	// None of these is a value: another flag, the phrase "Bearer token", and a shell's continued line.
	if isFlag(next) || next == "token" || next == `\` {
		return span{}
	}
	return valueAt(line, valueStart, byteBefore(line, start), f)
}

// valueAt returns the value that starts at an offset. opener is the byte before the argument's name.
func valueAt(line string, start int, opener byte, f form) span {
	rest := line[start:]
	switch {
	case rest == "":
		return span{}
	case strings.HasPrefix(rest, Mask):
		return span{start: start, end: start + len(Mask)}
	case isQuote(opener):
		return span{start: start, end: start + closingQuote(rest, opener)}
	case strings.HasPrefix(rest, `\"`):
		inner, _, _ := strings.Cut(rest[2:], `\"`)
		return span{start: start + 2, end: start + 2 + len(inner)}
	case isQuote(rest[0]):
		end := 1 + closingQuote(rest[1:], rest[0])
		if end+1 < len(rest) && isNameByte(rest[end+1]) {
			// The word goes on after the quote.
			return span{start: start, end: start + end + wordEnd(rest[end:], f)}
		}
		return span{start: start + 1, end: start + end}
	}
	return span{start: start, end: start + wordEnd(rest, f)}
}

// wordEnd returns the length of the value with which a text starts.
func wordEnd(text string, f form) int {
	if f == oneValue {
		value, _, _ := strings.Cut(text, " --")
		return len(value)
	}
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case ' ', '\t':
			return i
		}
	}
	return len(text)
}

func byteBefore(text string, offset int) byte {
	if offset == 0 {
		return 0
	}
	return text[offset-1]
}

func skipBlanks(text string, offset int) int {
	return len(text) - len(strings.TrimLeft(text[offset:], " \t"))
}
