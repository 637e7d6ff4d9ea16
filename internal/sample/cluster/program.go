package cluster

import (
	"os"
	"os/exec"
	"path/filepath"
)

// Program is a process that runs until the test ends.
type Program struct {
	*exec.Cmd
	logFile string
}

// Run starts a program in the cluster's folder. If the test fails, the end of the program's log is shown.
func (c *Cluster) Run(name string, args ...string) *Program {
	c.t.Helper()
	log, err := os.Create(filepath.Join(c.t.TempDir(), "log"))
	if err != nil {
		c.t.Fatal(err)
	}
	defer log.Close() //nolint:errcheck // only the program writes to it

	p := &Program{Cmd: exec.CommandContext(c.t.Context(), name, args...), logFile: log.Name()}
	p.Dir = c.Dir
	p.Stderr = log
	if err := p.Start(); err != nil {
		c.t.Fatal(err)
	}
	c.t.Cleanup(func() {
		_ = p.Wait() // the end of the test has killed it
		if c.t.Failed() {
			text := p.Log()
			c.t.Logf("%s ended with:\n%s", name, text[max(len(text)-2000, 0):])
		}
	})
	return p
}

// Log returns what the program has written to its standard error so far, or why that can't be read.
func (p *Program) Log() string {
	text, err := os.ReadFile(p.logFile)
	if err != nil {
		return err.Error()
	}
	return string(text)
}
