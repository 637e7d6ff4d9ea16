// Package decoding undoes the encodings in which hosts keep a file's text. Each result has the place of the encoded
// string, and counts toward its file's limits. Past those limits the result doesn't exist, and that has been reported.
package decoding

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"

	"github.com/vincent-petithory/dataurl"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
)

// Base64 decodes a string, which may have spaces and line breaks in it.
func Base64(v check.Value) (check.Value, error) {
	packed := strings.Join(strings.Fields(v.Text()), "")
	decoded, err := v.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(packed)))
	if err != nil {
		return check.Value{}, fmt.Errorf("it doesn't decode as base64: %w", err)
	}
	return decoded, nil
}

// Gzip unpacks a string.
func Gzip(v check.Value) (check.Value, error) {
	const failure = "it doesn't unpack as gzip: %w"
	reader, err := gzip.NewReader(bytes.NewReader(v.Bytes()))
	if err != nil {
		return check.Value{}, fmt.Errorf(failure, err)
	}
	unpacked, err := v.Decode(reader)
	if err != nil {
		return check.Value{}, fmt.Errorf(failure, err)
	}
	return unpacked, nil
}

// DataURL returns the data of a URL such as "data:;base64,aGk=", read as Ignition reads it.
func DataURL(v check.Value) (check.Value, error) {
	parsed, err := dataurl.DecodeString(v.Text())
	if err != nil {
		// The parser's own message may quote the data, which may be a secret.
		return check.Value{}, errors.New("it doesn't decode as a data URL")
	}
	return v.Decode(bytes.NewReader(parsed.Data))
}

// named decodes a string by an encoding's name in cloud-init or Cluster API. As in cloud-init, any other name means plain text.
func named(v check.Value, encoding string) (check.Value, error) {
	switch strings.ToLower(strings.TrimSpace(encoding)) {
	case "b64", "base64":
		return Base64(v)
	case "gz", "gzip":
		return Gzip(v)
	case "gz+b64", "gz+base64", "gzip+b64", "gzip+base64":
		packed, err := Base64(v)
		if !packed.Exists() {
			return packed, err
		}
		return Gzip(packed)
	}
	return v, nil
}

// File returns the text of a map that has "content" and perhaps "encoding", as a file has in cloud-init and Cluster API.
// A content that can't be decoded is listed as not checked, and the result doesn't exist.
func File(file check.Value) check.Value {
	content := file.Get("content")
	if !content.IsText() {
		return check.Value{}
	}
	encoding := file.Get("encoding")
	if encoding.IsUnknown() {
		content.Document().NotChecked(content, "a file's encoding comes from a template")
		return check.Value{}
	}
	text, err := named(content, encoding.Text())
	if err != nil {
		NotChecked(content, err)
	}
	return text
}

// NotChecked lists a file's content that failed to decode.
func NotChecked(content check.Value, err error) {
	reason := "a file's content can't be read: " + err.Error()
	if content.IsUnknown() {
		reason = "a file's content comes from a template, or is encrypted"
	}
	content.Document().NotChecked(content, reason)
}

const gzipMagic = "\x1f\x8b"

// base64Lines matches a text that is nothing but base64, and too long to be a word.
var base64Lines = lazy.Regexp(`^\s*[A-Za-z0-9+/]{16}[A-Za-z0-9+/\r\n]*={0,2}\s*$`)

// IsWrapped reports whether [Unwrap] may find something in a text.
func IsWrapped(text string) bool {
	return strings.HasPrefix(text, gzipMagic) || base64Lines().MatchString(text)
}

// Unwrap returns what is in a text that is all base64, gzip or both, as user data may be. Any other text is returned as it is.
func Unwrap(v check.Value) (check.Value, error) {
	if base64Lines().MatchString(v.Text()) {
		decoded, err := Base64(v)
		if err == nil { // or else it only looked like base64
			v = decoded
		}
	}
	if strings.HasPrefix(v.Text(), gzipMagic) {
		return Gzip(v)
	}
	return v, nil
}
