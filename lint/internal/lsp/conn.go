package lsp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"strconv"

	"go.lsp.dev/jsonrpc2"

	"github.com/componentconfig/componentconfig/internal/lazy"
)

// conn carries messages to and from the editor. Any goroutine may write, and one may read.
//
// The library's own connection ends at the first message that it can't read, and takes one of up to a gigabyte.
// So messages are cut from the input here, and the library decodes them.
type conn struct {
	in  *bufio.Reader
	out jsonrpc2.Stream
	// largest is the limit on a message, in bytes.
	largest int64
}

func newConn(in io.Reader, out io.Writer, largest int64) *conn {
	return &conn{in: bufio.NewReader(in), out: jsonrpc2.NewStream(writeOnly{Writer: out}), largest: largest}
}

// writeOnly is a writer in the shape that the library's stream asks for.
type writeOnly struct{ io.Writer }

func (writeOnly) Read([]byte) (int, error) { return 0, io.EOF }
func (writeOnly) Close() error             { return nil }

// read returns the next message. After a *jsonrpc2.Error there may be more, and after any other error there are none.
func (c *conn) read() (jsonrpc2.Message, error) {
	length, err := c.readHeader()
	if err != nil {
		return nil, err
	}
	if length > c.largest {
		if _, err := io.CopyN(io.Discard, c.in, length); err != nil {
			return nil, err
		}
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidRequest, "the message has %d bytes, and the limit is %d", length, c.largest)
	}
	body := make([]byte, length)
	if _, err := io.ReadFull(c.in, body); err != nil {
		return nil, err
	}
	// The library doesn't look inside the params.
	if !json.Valid(body) {
		return nil, jsonrpc2.NewError(jsonrpc2.ParseError, "the message is not valid JSON")
	}
	message, err := jsonrpc2.DecodeMessage(body)
	if err != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the message is no request, notification or response of JSON-RPC 2.0")
	}
	return message, nil
}

// lengthField needn't start its line. After a header with a wrong length, what is left of that message comes before it.
var lengthField = lazy.Regexp(`(?i)content-length:\s*(\d{1,18})\s*$`)

// readHeader reads up to an empty line, and returns the length that the header gives.
func (c *conn) readHeader() (int64, error) {
	var digits string
	hasLines := false
	for {
		line, err := c.in.ReadSlice('\n')
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return 0, err
		}
		if match := lengthField().FindSubmatch(line); match != nil {
			digits = string(match[1])
		}
		isEmpty := len(bytes.TrimSpace(line)) == 0
		if isEmpty && hasLines {
			break
		}
		hasLines = !isEmpty
	}
	length, err := strconv.ParseInt(digits, 10, 64)
	if err != nil {
		return 0, jsonrpc2.NewError(jsonrpc2.ParseError, "the message's header has no valid Content-Length")
	}
	return length, nil
}

func (c *conn) reply(id jsonrpc2.ID, result any, err error) {
	c.write(jsonrpc2.NewResponse(id, encode(result), err))
}

func (c *conn) notify(method string, params any) {
	c.write(jsonrpc2.NewNotification(method, encode(params)))
}

// ask sends a request whose answer doesn't matter. Each method may be asked once.
func (c *conn) ask(method string, params any) {
	c.write(jsonrpc2.NewCall(jsonrpc2.NewStringID(method), method, encode(params)))
}

func (c *conn) write(message jsonrpc2.Message) {
	_, _ = c.out.Write(context.Background(), message) // if the editor is gone, the input ends too
}

func encode(value any) jsonrpc2.RawMessage {
	data, _ := json.Marshal(value) // messages hold only text, whole numbers and booleans
	return data
}
