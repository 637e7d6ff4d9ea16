package sample

import (
	"net"
	"strconv"
	"testing"
)

// FreePort returns a port on loopback that a server can listen on.
//
// It leaves a closed connection on the port (TIME_WAIT). For a minute, Linux then gives the port
// to no other test that asks for any port, while a server that names it still gets it.
func FreePort(t testing.TB) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close() //nolint:errcheck // it served no data

	client, err := new(net.Dialer).DialContext(t.Context(), "tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close() //nolint:errcheck // it sent no data

	server, err := listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	// The side that closes first is the one that keeps its port.
	if err := server.Close(); err != nil {
		t.Fatal(err)
	}
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}
