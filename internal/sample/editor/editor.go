// Package editor is the client of a language server, for tests. It shares no code with the server, so that the two can disagree.
package editor

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"slices"
	"strconv"
	"testing"
	"time"

	"go.lsp.dev/uri"
)

// Object is any JSON object.
type Object = map[string]any

// Message is one from the server.
type Message struct {
	ID             json.RawMessage
	Method         string
	Params, Result json.RawMessage
	Error          *struct {
		Code    int
		Message string
	}
}

// Editor talks to one server. Its methods fail the test if the server doesn't answer.
type Editor struct {
	t        testing.TB
	in       io.WriteCloser
	messages chan Message
	exit     chan int
	lastID   int
	version  int
	// passedOver holds the messages that came while another was being waited for.
	passedOver []Message
}

// Connect runs a server until the test ends. The function returns the server's exit code.
func Connect(t testing.TB, serve func(in io.Reader, out io.Writer) int) *Editor {
	serverIn, in := io.Pipe()
	out, serverOut := io.Pipe()
	e := &Editor{t: t, in: in, messages: make(chan Message, 1000), exit: make(chan int, 1)}
	go func() {
		e.exit <- serve(serverIn, serverOut)
		_ = serverIn.Close()
		_ = serverOut.Close()
	}()
	go e.readAll(bufio.NewReader(out))
	t.Cleanup(func() { e.Leave() })
	return e
}

// Start is Connect, followed by the handshake of an editor that counts in UTF-16.
func Start(t testing.TB, serve func(in io.Reader, out io.Writer) int) *Editor {
	t.Helper()
	e := Connect(t, serve)
	e.Ask("initialize", Object{"capabilities": Object{}}, new(Object))
	e.Notify("initialized", Object{})
	return e
}

func (e *Editor) readAll(out *bufio.Reader) {
	defer close(e.messages)
	for {
		if _, err := out.Peek(1); err != nil {
			return
		}
		message, err := readMessage(out)
		if err != nil {
			e.t.Errorf("the server wrote something that is no message: %v", err)
			_, _ = io.Copy(io.Discard, out)
			return
		}
		e.messages <- message
	}
}

func readMessage(out *bufio.Reader) (Message, error) {
	var message Message
	header, err := textproto.NewReader(out).ReadMIMEHeader()
	if err != nil {
		return message, err
	}
	length, err := strconv.Atoi(header.Get("Content-Length"))
	if err != nil {
		return message, err
	}
	body := make([]byte, length)
	if _, err := io.ReadFull(out, body); err != nil {
		return message, err
	}
	return message, json.Unmarshal(body, &message)
}

// Write sends bytes as they are.
func (e *Editor) Write(raw string) {
	e.t.Helper()
	if _, err := io.WriteString(e.in, raw); err != nil {
		e.t.Fatalf("the server has stopped reading: %v", err)
	}
}

// Frame returns a message's body with its header.
func Frame(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }

func (e *Editor) send(message Object) {
	e.t.Helper()
	message["jsonrpc"] = "2.0"
	body, err := json.Marshal(message)
	if err != nil {
		e.t.Fatal(err)
	}
	e.Write(Frame(string(body)))
}

// Notify sends a notification.
func (e *Editor) Notify(method string, params Object) {
	e.t.Helper()
	e.send(Object{"method": method, "params": params})
}

// Call sends a request, and returns its response.
func (e *Editor) Call(method string, params Object) Message {
	e.t.Helper()
	e.lastID++
	e.send(Object{"id": e.lastID, "method": method, "params": params})
	return e.Await(func(m Message) bool { return m.Method == "" && string(m.ID) == strconv.Itoa(e.lastID) })
}

// Ask is Call for a request that must succeed.
func (e *Editor) Ask(method string, params Object, result any) {
	e.t.Helper()
	response := e.Call(method, params)
	if response.Error != nil {
		e.t.Fatalf("%s %v: %s", method, params, response.Error.Message)
	}
	e.decode(response.Result, result)
}

func (e *Editor) decode(data json.RawMessage, into any) {
	e.t.Helper()
	if err := json.Unmarshal(data, into); err != nil {
		e.t.Fatalf("%s: %v", data, err)
	}
}

// Await takes the first message that is wanted.
func (e *Editor) Await(isWanted func(Message) bool) Message {
	e.t.Helper()
	if i := slices.IndexFunc(e.passedOver, isWanted); i >= 0 {
		message := e.passedOver[i]
		e.passedOver = slices.Delete(e.passedOver, i, i+1)
		return message
	}
	patience := time.NewTimer(time.Minute)
	defer patience.Stop()
	for {
		select {
		case message, isOpen := <-e.messages:
			if !isOpen {
				e.t.Fatal("the server has ended")
			}
			if isWanted(message) {
				return message
			}
			e.passedOver = append(e.passedOver, message)
		case <-patience.C:
			e.t.Fatalf("the message didn't come; %d others did", len(e.passedOver))
		}
	}
}

// Leave ends the server's input. It returns the messages that nothing has taken, and the exit code.
func (e *Editor) Leave() (rest []Message, exit int) {
	_ = e.in.Close()
	for message := range e.messages {
		e.passedOver = append(e.passedOver, message)
	}
	exit = <-e.exit
	e.exit <- exit
	return e.passedOver, exit
}

// URI returns that of a file.
func URI(path string) string { return uri.File(path).String() }
