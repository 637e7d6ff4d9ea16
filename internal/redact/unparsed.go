package redact

import (
	"strings"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/lazy"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// UnparsedExcerpt returns a line of a file that didn't parse, where nothing says which field a value is in.
// The plans are those of the kinds that the file may hold. The line is masked from the first value that may be a secret.
func UnparsedExcerpt(source *tree.Source, at tree.Point, plans []*plan.Type) diag.Excerpt {
	line := source.Line(at.Line)
	if len(line) > longestLine {
		return diag.Excerpt{}
	}
	var fields vocabulary
	fields.add(plans...)
	wary := fields.hasSecrets() || len(plans) == 0

	readable := fields.readableLength(line, fields.meaningAbove(source, at.Line), wary)
	onlyMarginIsReadable := readable < len(line) && readable <= len(separators().FindString(line))
	if onlyMarginIsReadable {
		return diag.Excerpt{}
	}
	spans := append(secretsIn(line[:readable], oneValue), span{start: readable, end: len(line)})
	start := offsetOf(line, at.Column)
	return excerpt(line, joined(spans), span{start: start, end: start})
}

var (
	// separators are what stands between keys and values.
	separators = lazy.Regexp(`^(?:[\s\p{Zs},\[\]{}"'“”‘’]|-(?:\s|$))*`)
	leadingKey = lazy.Regexp(`^([A-Za-z][\w./-]{0,63})(?:["'“”‘’] ?:\s*|:(?:\s+|$))`)
	bareWord   = lazy.Regexp(`^[^\s\p{Zs},\[\]{}"'“”‘’]+`)
)

// readableLength returns how much of a line that didn't parse can be shown. above is what the lines
// before it say of its values. If wary, text is shown only after the name of a field that is no secret.
func (v *vocabulary) readableLength(line string, above meaning, wary bool) int {
	key := above
	// valueStart is after the last key or word that is known to be safe.
	valueStart := 0
	for offset := 0; ; {
		offset += len(separators().FindString(line[offset:]))
		rest := line[offset:]
		if rest == "" {
			return len(line)
		}
		// Under a secret's key, only the line's first word can be trusted to be a key, and not in a list.
		mayBeKey := key != secretKey || strings.Trim(line[:offset], " \t\"") == ""
		if match := leadingKey().FindStringSubmatch(rest); match != nil && mayBeKey {
			if key != secretKey {
				key = v.meaningOnLine(match[1])
			}
			offset += len(match[0])
			valueStart = offset
			continue
		}
		word := bareWord().FindString(rest)
		if key == secretKey || word == "" || !v.isReadable(word, key, wary) {
			return skipBlanks(line, valueStart)
		}
		if isSecretFlag(word) || word == "Bearer" {
			key = secretKey
		}
		offset += len(word)
		valueStart = len(line) - len(strings.TrimLeft(line[offset:], `"',`))
	}
}

func (v *vocabulary) isReadable(word string, key meaning, wary bool) bool {
	// An alias may bring what an anchor names to a secret field.
	if strings.HasPrefix(word, "&") {
		return false
	}
	if v.isHarmless(strings.TrimSuffix(word, ":")) {
		return true
	}
	name, _, _ := strings.Cut(word, ":")
	if !strings.Contains(name, "=") && !isFlag(name) && v.meaningOnLine(name) == secretKey {
		// It is a secret's key that has lost its colon, or the space after that.
		return false
	}
	if v.meaningOf(word) == plainKey {
		// It is a field's name that has lost its colon.
		return true
	}
	if key == plainKey {
		return true
	}
	if wary {
		return false
	}
	// A word with "@" may be the end of a URL that was torn in two. A whole URL is safe, as its password gets masked.
	return !strings.Contains(word, "@") || hasPart(word)
}

// meaningOnLine is meaningOf for a key in a text that didn't parse. In a tree, eachSecret
// finds the names that suggest a secret. Here there is no tree, so they are looked for too.
func (v *vocabulary) meaningOnLine(key string) meaning {
	if Name(key) {
		return secretKey
	}
	return v.meaningOf(key)
}

// meaningAbove returns secretKey if a line may belong to a secret that starts further up, and otherwise unknownKey.
func (v *vocabulary) meaningAbove(source *tree.Source, number int32) meaning {
	const farthest = 1000
	line := source.Line(number)
	key := keyOf(line)
	setting := runTogether().FindStringSubmatch(strings.TrimSpace(line))
	if setting != nil && v.isHarmless(setting[0]) {
		key = setting[1]
	}
	_, value, _ := strings.Cut(line, ":")
	if v.meaningOf(key) == plainKey && strings.TrimSpace(value) != "" && v.isHarmless(value) {
		// It is a setting such as "maxPods: 5", however it is indented.
		return unknownKey
	}
	indent := indentOf(line)
	adjacent := true
	for above := number - 1; above >= max(1, number-farthest); above-- {
		text := source.Line(above)
		if strings.TrimSpace(text) == "" || strings.HasPrefix(strings.TrimSpace(text), "#") {
			continue
		}
		// The line just above counts at any indentation if this one has no key, or if that one is left open.
		continues := adjacent && (key == "" || isLeftOpen(text))
		adjacent = false
		if indentOf(text) >= indent && !continues {
			continue
		}
		indent = min(indent, indentOf(text))
		if v.opensSecret(text, key) {
			return secretKey
		}
	}
	return unknownKey
}

// opensSecret reports whether a line has the key or the flag of a secret, to which a later line's key may belong.
func (v *vocabulary) opensSecret(line, laterKey string) bool {
	if len(line) > longestLine {
		return true
	}
	// A secret within this line's value may run on into a later line that has no key, unless a quote ends it.
	mayRunOn := laterKey == "" && !strings.HasSuffix(line, `"`)
	if mayRunOn && hasPart(line) {
		return true
	}
	// A name that only suggests a secret counts for less than a field that is marked as one. It doesn't cover an entry
	// that describes the secret, such as "file". Nor does it count if it is a known section, as the kubelet's "authorization" is.
	describes := aboutWords[lastWord(laterKey)]
	for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(" \t,[]{}\"'", r) }) {
		name := strings.TrimSuffix(word, ":")
		isSection := laterKey != "" && v.meaningOf(name) == plainKey && name == strings.ToLower(name)
		suggestsSecret := Name(name) && !describes && !isSection
		if suggestsSecret || v.meaningOf(name) == secretKey {
			return true
		}
	}
	return false
}

func isLeftOpen(line string) bool {
	opened := strings.Count(line, "[") + strings.Count(line, "{")
	closed := strings.Count(line, "]") + strings.Count(line, "}")
	return opened > closed || strings.HasSuffix(line, ":")
}

// keyOf returns the key with which a line starts, or "".
func keyOf(line string) string {
	match := leadingKey().FindStringSubmatch(line[len(separators().FindString(line)):])
	if match == nil {
		return ""
	}
	return match[1]
}

// indentOf counts a tab as deep, and a list's dash as indentation, since its items may stand right under their key.
func indentOf(line string) int {
	const tabWidth = 8
	margin := line[:len(line)-len(strings.TrimLeft(line, " \t\u00a0-"))]
	return len(margin) + strings.Count(margin, "\t")*(tabWidth-1)
}
