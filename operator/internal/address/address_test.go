package address_test

import (
	"testing"

	"github.com/componentconfig/componentconfig/operator/internal/address"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]address.Address{
		":8080":           {Port: 8080},
		":0":              {},
		"localhost:":      {Host: "localhost"},
		"[::1]:65535":     {Host: "::1", Port: 65535},
		"[fe80::1%en0]:1": {Host: "fe80::1%en0", Port: 1},
		"my_host.:https":  {Host: "my_host.", Service: "https"},
	} {
		got, err := address.Parse(text)
		if err != nil || got != want {
			t.Errorf("%s: got %+v, %v", text, got, err)
		}
	}
	refused := []string{"8080", "localhost", "::1:80", ":65536", ":-1", "http://host", "a b:80", ":$(PORT)", ":80/metrics"}
	for _, text := range refused {
		if got, err := address.Parse(text); err == nil {
			t.Errorf("%s: got %+v, want an error", text, got)
		}
	}
}

func TestIsLoopback(t *testing.T) {
	for text, want := range map[string]bool{
		"127.0.0.1:80": true, "127.1.2.3:80": true, "[::1]:80": true, "localhost:80": true,
		"": false, "0": false, ":80": false, "0.0.0.0:80": false, "[::]:80": false, "localhost.example.com:80": false,
	} {
		if got := address.IsLoopback(text); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}
