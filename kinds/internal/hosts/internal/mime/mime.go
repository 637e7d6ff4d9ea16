// Package mime splits user data that is a MIME message into its parts.
package mime

import (
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"mime/quotedprintable"
	"net/mail"
	"net/textproto"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/decoding"
	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
)

// Part is one part of a message.
type Part struct {
	// Type is in lower case, and has no parameters, as "text/cloud-config".
	Type string
	// Name is that of its file, or "".
	Name string
	// Body is its text, decoded and unpacked. One that was plain keeps its lines.
	Body check.Value
}

// multipartHeader matches headers, one of which says that the message has parts.
var multipartHeader = lazy.Regexp(`(?i)^\s*(?:(?:[\w-]+:|[ \t]).*\n){0,20}?content-type:[ \t]*multipart/`)

// Is reports whether a text starts as a message with parts does.
func Is(text string) bool {
	const longestHeaders = 2000
	start := text[:min(len(text), longestHeaders)]
	return strings.Contains(start, "ultipart/") && multipartHeader().MatchString(start)
}

// Parts returns the parts of a message in order. One that doesn't decode is left out, and listed as not checked.
// If the message is broken, it returns the parts up to the fault, and an error.
func Parts(v check.Value) ([]Part, error) {
	text := v.Blanked()
	message, err := mail.ReadMessage(strings.NewReader(strings.TrimLeft(text, " \t\r\n")))
	if err != nil {
		return nil, errors.New("the headers of the MIME message don't parse")
	}
	_, parameters, err := mime.ParseMediaType(message.Header.Get("Content-Type"))
	boundary := parameters["boundary"]
	if err != nil || boundary == "" {
		return nil, errors.New("the Content-Type of the MIME message names no boundary")
	}

	var parts []Part
	reader := multipart.NewReader(message.Body, boundary)
	end := 0
	for {
		raw, err := reader.NextRawPart()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF means that the message is cut short
			return parts, nil
		}
		if err != nil {
			return parts, broken(err)
		}
		body, err := io.ReadAll(raw)

		// The reader tells no offsets, but a body is as it is written, after the next boundary.
		end += max(strings.Index(text[end:], "--"+boundary), 0)
		end += len(partHeaders().FindString(text[end:]))
		start := end + max(strings.Index(text[end:], string(body)), 0)
		end = min(start+len(body), len(text))

		if decoded := decode(v.Slice(start, end), raw.Header); decoded.Exists() {
			mediaType, _, _ := mime.ParseMediaType(raw.Header.Get("Content-Type")) // a part with none is plain text
			parts = append(parts, Part{Type: mediaType, Name: raw.FileName(), Body: decoded})
		}
		if err != nil {
			return parts, broken(err)
		}
	}
}

// partHeaders matches the lines up to the first that is empty.
var partHeaders = lazy.Regexp(`^(?s:.*?)\n\r?\n`)

// broken puts a reader's error in words that quote nothing of the message.
func broken(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the MIME message ends before its closing boundary")
	}
	return errors.New("the headers of a part of the MIME message don't parse")
}

func decode(body check.Value, header textproto.MIMEHeader) check.Value {
	decoded, err := undoTransfer(body, header.Get("Content-Transfer-Encoding"))
	if err == nil {
		decoded, err = decoding.Unwrap(decoded)
	}
	if err != nil {
		decoding.NotChecked(body, err)
	}
	return decoded
}

func undoTransfer(body check.Value, encoding string) (check.Value, error) {
	switch strings.ToLower(encoding) {
	case "base64":
		return decoding.Base64(body)
	case "quoted-printable":
		decoded, err := body.Decode(quotedprintable.NewReader(strings.NewReader(body.Text())))
		if err != nil {
			return check.Value{}, fmt.Errorf("it doesn't decode as quoted-printable: %w", err)
		}
		return decoded, nil
	}
	return body, nil
}
