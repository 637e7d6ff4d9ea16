package shell

import (
	"errors"
	"path"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
)

// Script is what a script has, in the order in which it is written, whichever branch or function that is in.
type Script struct {
	Commands    []Command
	Assignments []Assignment
	Heredocs    []Heredoc
	// Unread starts where the script stops parsing. It is empty if all of it parses.
	Unread Text
}

// Command is a program and its arguments, without their quotes. It has at least the program.
type Command []Text

// Assignment gives a variable a value.
type Assignment struct {
	Name  string
	Value Text
}

// Heredoc is a text that a script holds for a command to read.
type Heredoc struct {
	// Body is what the command gets, except that variables stand as placeholders.
	Body Text
	// Path is the file that it is written to with ">" or tee, or "".
	Path string
	// Appends says that it is added to the end of that file.
	Appends bool
}

// Parse reads a script. If that doesn't parse, it returns what comes before the fault, and an error.
func Parse(text Text) (Script, error) {
	var script Script
	if len(text.text) > longest {
		return Script{Unread: text}, errTooLong
	}
	// A heredoc is filled in only at the end of its line, which may have further statements.
	var statements []*syntax.Stmt
	var fault error
	for statement, err := range syntax.NewParser().StmtsSeq(newInput(text.blanked)) {
		// The parser may yield once more after a fault, and Go panics if the loop has been left by then.
		if fault != nil {
			continue
		}
		if err != nil {
			fault = withoutText(err)
			script.Unread = text.From(min(offsetOf(err), len(text.text)-1))
			continue
		}
		statements = append(statements, statement)
	}
	r := reader{text: text, script: &script, pipedTo: map[*syntax.Stmt]*syntax.Stmt{}}
	for _, statement := range statements {
		syntax.Walk(statement, r.visit)
	}
	return script, fault
}

// offsetOf returns where a parser's error is, or 0.
func offsetOf(err error) int {
	var fault syntax.ParseError
	if errors.As(err, &fault) {
		return offset(fault.Pos)
	}
	return 0
}

// reader fills a script from the syntax of its text.
type reader struct {
	text    Text
	script  *Script
	pipedTo map[*syntax.Stmt]*syntax.Stmt
}

func (r reader) visit(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.BinaryCmd:
		if node.Op == syntax.Pipe {
			r.pipedTo[node.X] = node.Y
		}
	case *syntax.Stmt:
		r.addHeredocs(node)
	case *syntax.CallExpr:
		if len(node.Args) > 0 {
			r.script.Commands = append(r.script.Commands, r.command(node))
		}
	case *syntax.Assign:
		if node.Name != nil && !node.Naked && node.Array == nil {
			assignment := Assignment{Name: node.Name.Value, Value: r.text.unquoted(node.Value)}
			r.script.Assignments = append(r.script.Assignments, assignment)
		}
	case *syntax.Word:
		return false // a command in a word only makes that word
	}
	return true
}

func (r reader) command(call *syntax.CallExpr) Command {
	command := make(Command, len(call.Args))
	for i, word := range call.Args {
		command[i] = r.text.unquoted(word)
	}
	return command
}

func (r reader) addHeredocs(statement *syntax.Stmt) {
	for _, redirect := range statement.Redirs {
		if redirect.Hdoc == nil {
			continue
		}
		heredoc := r.destination(statement)
		if next := r.pipedTo[statement]; next != nil {
			heredoc = r.destination(next)
		}
		heredoc.Body = r.body(redirect)
		r.script.Heredocs = append(r.script.Heredocs, heredoc)
	}
}

// destination returns a heredoc with no body, which says where a statement writes its input.
func (r reader) destination(statement *syntax.Stmt) Heredoc {
	var heredoc Heredoc
	call, ok := statement.Cmd.(*syntax.CallExpr)
	if !ok {
		return heredoc
	}
	isTee := false
	for _, word := range r.command(call) {
		switch {
		case !isTee:
			isTee = path.Base(word.text) == "tee"
		case word.text == "-a" || word.text == "--append":
			heredoc.Appends = true
		case !strings.HasPrefix(word.text, "-"):
			heredoc.Path = word.text
		}
	}
	for _, redirect := range statement.Redirs {
		if heredoc.Path == "" && redirect.N == nil && (redirect.Op == syntax.RdrOut || redirect.Op == syntax.AppOut) {
			heredoc.Path = r.text.unquoted(redirect.Word).text
			heredoc.Appends = redirect.Op == syntax.AppOut
		}
	}
	return heredoc
}

var leadingTabs = lazy.Regexp(`(?m)^\t+`)

func (r reader) body(redirect *syntax.Redirect) Text {
	body := r.text.of(redirect.Hdoc)
	if isQuoted := strings.ContainsAny(r.text.of(redirect.Word).text, `'"\`); !isQuoted {
		body = r.text.joinParts(redirect.Hdoc.Parts, offset(redirect.Hdoc.Pos()), offset(redirect.Hdoc.End()), inHeredoc).Braced()
	}
	// The parser counts the line with the closing word as a part of the body.
	body = body.Slice(0, strings.LastIndexByte(body.text, '\n')+1)
	if redirect.Op != syntax.DashHdoc {
		return body
	}
	return body.Remove(leadingTabs())
}
