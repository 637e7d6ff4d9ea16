package redact

import (
	"strings"

	"github.com/componentconfig/componentconfig/internal/lazy"
)

// urlSecrets finds the passwords of a line's URLs. It doesn't use net/url,
// because a URL that is refused there is the one that a message quotes.
func urlSecrets(line string, f form) []span {
	if !strings.Contains(line, "@") {
		return nil
	}
	var spans []span
	pieces := strings.Split(line, "://")
	offset := 0
	for i, piece := range pieces {
		searched := 0
		if i > 0 {
			rest := piece[:urlEnd(piece, quoteBefore(pieces[i-1]), f)]
			spans = append(spans, userinfoSecret(rest).shifted(offset))
			searched = indexAny(piece, " \t,")
		}
		for _, s := range schemelessSecrets(piece[searched:]) {
			spans = append(spans, s.shifted(offset+searched))
		}
		offset += len(piece) + len("://")
	}
	return spans
}

// quoteBefore returns the quote that stands before the scheme with which a text ends, or 0.
func quoteBefore(text string) byte {
	start := nameBefore(text, len(text))
	if start > 0 && isQuote(text[start-1]) {
		return text[start-1]
	}
	return 0
}

// urlEnd returns the length of what follows a URL's "://".
func urlEnd(rest string, quote byte, f form) int {
	switch {
	case quote != 0:
		return closingQuote(rest, quote)
	case f == oneValue:
		return len(rest)
	}
	return indexAny(rest, " \t")
}

var (
	hostAndPort = lazy.Regexp(`^(\[[^\]]*\]|[^:]*)(:\d+)?$`)
	dottedHost  = lazy.Regexp(`^[\w-]+(\.[\w-]+)*\.[A-Za-z]+(:\d+)?($|[/?#\s])`)
)

// userinfoSecret finds the secret in what follows a URL's "://". The span is empty if there is none.
func userinfoSecret(rest string) span {
	end := userinfoEnd(rest)
	if end < 0 {
		return span{}
	}
	user, password, hasPassword := strings.Cut(rest[:end], ":")
	switch {
	case user == "git" && !hasPassword:
		return span{}
	case password == "" || password == "x-oauth-basic":
		// The user's name is a token.
		return span{end: len(user)}
	}
	return span{start: len(user) + 1, end: end}
}

// userinfoEnd returns the offset of the "@" before the host, or -1. A password
// may hold "/", "@" or a space that nobody escaped, and a path may hold "@".
func userinfoEnd(rest string) int {
	authority := rest[:indexAny(rest, "/?# \t")]
	inAuthority := strings.LastIndexByte(authority, '@')
	last := strings.LastIndexByte(rest, '@')
	mayHavePassword := strings.Contains(authority, ":")
	if inAuthority == last || !mayHavePassword {
		return inAuthority
	}

	// There is a later "@". It ends the password if what seemed to be the host is none, or is a less likely one.
	host := authority[inAuthority+1:]
	if !hostAndPort().MatchString(host) {
		return last
	}
	isLikelyHost := strings.ContainsAny(host, ".[") || strings.HasPrefix(host, "localhost")
	if !isLikelyHost && dottedHost().MatchString(rest[last+1:]) {
		return last
	}
	return inAuthority
}

var (
	schemeless = lazy.Regexp(`(?:https?:/)?([\w.%+-]+):([^\s"]+)@([\w\[][\w.-]*)`)
	// notPasswords are the prefixes of names that have the same shape, such as mailto:me@example.com.
	notPasswords = setOf("mailto system oidc")
)

// schemelessSecrets finds passwords in the form user:password@host.
func schemelessSecrets(text string) []span {
	if !strings.Contains(text, "@") {
		return nil
	}
	var spans []span
	for _, match := range schemeless().FindAllStringSubmatchIndex(text, -1) {
		user, host := text[match[2]:match[3]], text[match[6]:match[7]]
		isImageDigest := host == "sha256" || host == "sha512"
		if !isImageDigest && !notPasswords[user] {
			spans = append(spans, span{start: match[4], end: match[5]})
		}
	}
	return spans
}
