package sample

import (
	"net"
	"runtime"
	"testing"
)

func TestAFreePortIsGivenOnceAndCanBeListenedOn(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux is known to pass over a port that a closed connection holds")
	}
	given := map[string]bool{}
	for range 400 {
		port := FreePort(t)
		if given[port] {
			t.Fatalf("port %s was given twice", port)
		}
		given[port] = true

		listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:"+port)
		if err != nil {
			t.Fatal(err)
		}
		if err := listener.Close(); err != nil {
			t.Fatal(err)
		}
	}
}
