// Package address says what net.Listen would make of an address, and asks neither a resolver nor the system.
package address

import (
	"errors"
	"math"
	"net"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
)

var (
	hostName    = regexp.MustCompile(`^[\w.-]*$`)
	serviceName = regexp.MustCompile(`^[\w.+-]*[a-zA-Z][\w.+-]*$`)
)

// Address is where a server listens.
type Address struct {
	// Host is a name or an IP address. It is empty for all of the machine's addresses.
	Host string
	// Port is 0 if the system picks one, or if there is a Service.
	Port int
	// Service is a port that is written as a name, such as "https".
	Service string
}

// IsOff reports whether a text turns one of controller-runtime's servers off.
func IsOff(text string) bool { return text == "0" }

// Parse reads "host:port". An error means that no machine could listen there.
func Parse(text string) (Address, error) {
	host, port, err := net.SplitHostPort(text)
	if err != nil {
		return Address{}, errors.New(`must be a host and a port, such as ":8080" or "127.0.0.1:8080"`)
	}
	if !IsHost(host) {
		return Address{}, errors.New("must have a name or an IP address before the port")
	}
	if port == "" {
		return Address{Host: host}, nil
	}
	if serviceName.MatchString(port) {
		return Address{Host: host, Service: port}, nil
	}
	number, err := strconv.Atoi(port)
	if err != nil || number < 0 || number > math.MaxUint16 {
		return Address{}, errors.New("must have a port from 0 to 65535")
	}
	return Address{Host: host, Port: number}, nil
}

// IsHost reports whether a text is empty, an IP address, or something that could be a machine's name.
func IsHost(text string) bool {
	_, err := netip.ParseAddr(text)
	return err == nil || hostName.MatchString(text)
}

// IsLoopback reports whether only programs on the same machine, or in the same pod, can reach "host:port".
func IsLoopback(text string) bool {
	a, err := Parse(text)
	return err == nil && (strings.EqualFold(a.Host, "localhost") || net.ParseIP(a.Host).IsLoopback())
}

// Overlaps reports whether it is certain that Linux lets only one of two servers listen.
func (a Address) Overlaps(other Address) bool {
	if a.Port <= 0 || a.Port != other.Port {
		return false
	}
	return a.Host == other.Host || a.isEverywhere() || other.isEverywhere()
}

func (a Address) isEverywhere() bool { return a.Host == "" || net.ParseIP(a.Host).IsUnspecified() }
