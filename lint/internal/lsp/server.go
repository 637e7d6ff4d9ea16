// Package lsp is a language server over package check. It has no rule, and no knowledge of any kind or host.
//
// One goroutine reads the editor's messages and answers them in order. Another checks the files that have
// changed and publishes their diagnostics, so that typing never waits for a check.
package lsp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"

	"go.lsp.dev/jsonrpc2"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// serverName is also the source of each diagnostic.
const serverName = "config-lint"

// Config says what a server checks, and where it talks.
type Config struct {
	Suite   check.Suite
	Options check.Options
	Version string
	// In and Out carry the protocol. Log gets bad notifications and the stacks of panics, and never a file's text.
	In       io.Reader
	Out, Log io.Writer
}

// Serve runs a server until the editor tells it to exit, or its input ends.
// It reports whether the editor asked for a shutdown first, as it should.
func Serve(ctx context.Context, config Config) (wasShutDown bool, err error) {
	config.Options.Discover = true
	checks, err := check.NewWorkspace(config.Suite, config.Options)
	if err != nil {
		return false, err
	}
	trials, err := check.NewWorkspace(config.Suite, config.Options)
	if err != nil {
		return false, err
	}
	// JSON's escapes can make a file several times as long.
	const mostGrowth = 4
	largest := mostGrowth * int64(min(max(config.Options.Limits.FileBytes, tree.DefaultFileBytes), 1<<30))

	s := &server{Config: config, conn: newConn(config.In, config.Out, largest), trials: trials, documents: newDocuments(checks)}
	err = s.readAll(ctx)
	s.stopChecking()
	return s.state == shutDown, err
}

type server struct {
	Config
	conn      *conn
	documents *documents
	// trials answers requests. It is apart from the workspace that gives diagnostics, which must never see a trial's text.
	trials *check.Workspace

	state state
	// encoding, root and canWatch are settled by the editor's first request.
	encoding encoding
	root     string
	canWatch bool
	// checkingEnded is closed when the goroutine that publishes diagnostics is done. It is nil unless that runs.
	checkingEnded chan struct{}
}

type state uint8

const (
	uninitialized = state(iota)
	running
	shutDown
)

func (s *server) readAll(ctx context.Context) error {
	for ctx.Err() == nil {
		message, err := s.conn.read()
		var malformed *jsonrpc2.Error
		switch {
		case errors.As(err, &malformed):
			s.conn.reply(jsonrpc2.ID{}, nil, malformed)
			continue
		case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
			return nil
		case err != nil:
			return err
		}

		switch m := message.(type) {
		case *jsonrpc2.Call:
			result, err := guarded(s.Log, func() (any, error) { return s.answer(ctx, m) })
			s.conn.reply(m.ID(), result, err)
		case *jsonrpc2.Notification:
			if m.Method() == "exit" {
				return nil
			}
			_, err := guarded(s.Log, func() (any, error) { return nil, s.take(m) })
			if err != nil {
				fmt.Fprintf(s.Log, "%s: %s: %v\n", serverName, m.Method(), err)
			}
		}
	}
	return ctx.Err()
}

// guarded turns a panic into an error. A rule may panic with a value from a config, so only the stack is logged.
func guarded[T any](log io.Writer, do func() (T, error)) (result T, err error) {
	defer func() {
		if recover() != nil {
			fmt.Fprintf(log, "%s: panic\n%s", serverName, debug.Stack())
			err = jsonrpc2.NewError(jsonrpc2.InternalError, "a bug stopped the work on this file; the server's log says where")
		}
	}()
	return do()
}

func (s *server) answer(ctx context.Context, call *jsonrpc2.Call) (any, error) {
	isInitialize := call.Method() == "initialize"
	switch {
	case s.state == uninitialized && !isInitialize:
		return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "the first request must be initialize")
	case s.state == shutDown:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has been shut down")
	case s.state == running && isInitialize:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is initialized already")
	}

	switch call.Method() {
	case "initialize":
		return answerWith(ctx, call, s.initialize)
	case "shutdown":
		s.stopChecking()
		s.state = shutDown
		return nil, nil
	case "textDocument/codeAction":
		return answerWith(ctx, call, s.codeActions)
	case "textDocument/hover":
		return answerWith(ctx, call, s.hover)
	case "textDocument/completion":
		return answerWith(ctx, call, s.complete)
	}
	return nil, jsonrpc2.ErrMethodNotFound
}

// take handles a notification. The protocol says to drop those that aren't known, or that come out of turn.
func (s *server) take(n *jsonrpc2.Notification) error {
	if s.state != running {
		return nil
	}
	switch n.Method() {
	case "initialized":
		s.watchFiles()
	case "textDocument/didOpen":
		return takeWith(n, s.open)
	case "textDocument/didChange":
		return takeWith(n, s.change)
	case "textDocument/didClose":
		return takeWith(n, s.close)
	case "textDocument/didSave", "workspace/didChangeWatchedFiles":
		// A new file may be a drop-in of any stack.
		s.documents.checkAll()
	}
	return nil
}

func answerWith[P, R any](ctx context.Context, call *jsonrpc2.Call, handle func(context.Context, P) (R, error)) (any, error) {
	params, err := paramsOf[P](call)
	if err != nil {
		return nil, err
	}
	return handle(ctx, params)
}

func takeWith[P any](n *jsonrpc2.Notification, handle func(P) error) error {
	params, err := paramsOf[P](n)
	if err != nil {
		return err
	}
	return handle(params)
}

func paramsOf[P any](request jsonrpc2.RequestMessage) (P, error) {
	var params P
	err := json.Unmarshal(request.Params(), &params)
	if err == nil {
		return params, nil
	}
	// The library's message may quote a value.
	message := "the params are missing"
	if wrongType, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		message = "there is a value of the wrong type at " + cmp.Or(wrongType.Field, "params")
	}
	return params, jsonrpc2.NewError(jsonrpc2.InvalidParams, message)
}

func (s *server) initialize(ctx context.Context, params initializeParams) (initializeResult, error) {
	s.encoding = utf16Units
	if slices.Contains(params.Capabilities.General.PositionEncodings, utf8Bytes) {
		s.encoding = utf8Bytes
	}
	s.root, _ = pathOf(params.RootURI) // with none, it is the working directory
	s.canWatch = params.Capabilities.Workspace.DidChangeWatchedFiles.DynamicRegistration
	s.state = running

	s.checkingEnded = make(chan struct{})
	go func() {
		defer close(s.checkingEnded)
		newPublisher(s).run(ctx)
	}()

	return initializeResult{
		ServerInfo: serverInfo{Name: serverName, Version: s.Version},
		Capabilities: capabilities{
			PositionEncoding:   s.encoding,
			TextDocumentSync:   syncOptions{OpenClose: true, Change: syncIncremental, Save: true},
			CodeActionProvider: codeActionOptions{CodeActionKinds: []string{quickFix, fixAll}},
			HoverProvider:      true,
			CompletionProvider: completionOptions{TriggerCharacters: []string{"-", "=", ","}},
		},
	}, nil
}

// watchFiles asks to be told of the files that other programs change, as git does.
func (s *server) watchFiles() {
	if !s.canWatch {
		return
	}
	s.canWatch = false
	watchers := []watcher{{GlobPattern: "**/*.{yaml,yml,json,conf}"}, {GlobPattern: "**/" + check.SettingsName}}
	s.conn.ask("client/registerCapability", registrationParams{Registrations: []registration{
		{ID: "files", Method: "workspace/didChangeWatchedFiles", RegisterOptions: watchOptions{Watchers: watchers}},
	}})
}

// stopChecking waits for the checks that are due.
func (s *server) stopChecking() {
	if s.checkingEnded != nil {
		close(s.documents.wake)
		<-s.checkingEnded
		s.checkingEnded = nil
	}
}
