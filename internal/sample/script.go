package sample

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// patience is how long a script waits for a program before it fails.
const patience = 30 * time.Second

// Scripts runs the scripts in testdata, with $PORT free and these commands:
//
//	await PATH REGEXP          wait until the body served on $PORT matches, and make it stdout
//	exit CODE PROGRAM          run a program, which must exit with that code
//	interrupt REGEXP PROGRAM   run a program until a line of its stderr matches; one interrupt must then end it cleanly
func Scripts(t *testing.T, update bool) {
	t.Helper()
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("PORT", FreePort(t))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"await": await, "exit": exit, "interrupt": interrupt},
	})
}

func await(ts *testscript.TestScript, _ bool, args []string) {
	url := "http://127.0.0.1:" + ts.Getenv("PORT") + args[0]
	want := regexp.MustCompile(args[1])
	deadline := time.Now().Add(patience)
	var last []byte
	for time.Now().Before(deadline) {
		body, err := get(url) // it fails until the server is up
		if err == nil && want.Match(body) {
			_, err = ts.Stdout().Write(body)
			ts.Check(err)
			return
		}
		if err == nil {
			last = body
		}
		time.Sleep(20 * time.Millisecond)
	}
	ts.Fatalf("%s never matched %s: %s", args[0], want, last)
}

func get(url string) ([]byte, error) {
	response, err := http.Get(url) //nolint:noctx // the test's own timeout bounds it
	if err != nil {
		return nil, err
	}
	defer response.Body.Close() //nolint:errcheck // it was only read
	return io.ReadAll(response.Body)
}

func exit(ts *testscript.TestScript, _ bool, args []string) {
	got := "0"
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		got = strings.TrimPrefix(err.Error(), "exit status ")
	}
	if got != args[0] {
		ts.Fatalf("exit %s, want %s", got, args[0])
	}
}

func interrupt(ts *testscript.TestScript, _ bool, args []string) {
	ready := regexp.MustCompile(args[0])
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()

	program := exec.CommandContext(ctx, args[1], args[2:]...)
	program.Dir = ts.MkAbs(".")
	stderr, err := program.StderrPipe()
	ts.Check(err)
	ts.Check(program.Start())

	interrupted := false
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		_, err := fmt.Fprintln(ts.Stderr(), lines.Text())
		ts.Check(err)
		// A second signal would kill a program that has already stopped listening for them.
		if !interrupted && ready.Match(lines.Bytes()) {
			ts.Check(program.Process.Signal(os.Interrupt))
			interrupted = true
		}
	}
	ts.Check(program.Wait())
	if !interrupted {
		ts.Fatalf("%s ended before it printed %s", args[1], ready)
	}
}
