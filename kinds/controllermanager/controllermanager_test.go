package controllermanager_test

import (
	"testing"

	"github.com/componentconfig/componentconfig/kinds/controllermanager"
	"github.com/componentconfig/componentconfig/kinds/internal/kindtest"
)

func TestCommandLine(t *testing.T) {
	kindtest.RunFlags(t, controllermanager.Kind(), []kindtest.FlagCase{
		{Flags: "--controllers=*,bootstrapsigner,-ttl-controller"},
		{Flags: "--controllers=*,tokenclener", Want: "error --controllers", Says: "\"tokencleaner\""},
		{
			Release: "1.31",
			Flags:   "--controllers=*,selinux-warning-controller",
			Want:    "error --controllers",
			Says:    "added in 1.32",
		},
		{Flags: "--controllers=-ttl", Want: "warning --controllers", Says: "all are off"},
		{Flags: "--controllers=-ttl", IsPart: true},
		{Flags: "--controllers=*,ttl,-ttl-controller", Want: "warning --controllers", Says: "comes before"},
		{Flags: "--allocate-node-cidrs", Want: "error --allocate-node-cidrs", Says: "--cluster-cidr"},
		{Flags: "--allocate-node-cidrs --controllers=*,-nodeipam"},
		{
			Flags:  "--allocate-node-cidrs --node-cidr-mask-size=24 --node-cidr-mask-size-ipv6=64",
			IsPart: true,
			Want:   "error --node-cidr-mask-size",
		},
		{Flags: "--allocate-node-cidrs --cluster-cidr=10.0.0.0/25", Want: "error --cluster-cidr", Says: "larger"},
		{Flags: "--allocate-node-cidrs --cluster-cidr=10.0.0.0/25", IsPart: true},
		{
			Flags: "--allocate-node-cidrs --cluster-cidr=fd00::/56 --node-cidr-mask-size=112",
			Want:  "error --node-cidr-mask-size",
			Says:  "16 bits",
		},
		{Flags: "--cluster-signing-legacy-unknown-key-file=a", Want: "error --cluster-signing-legacy-unknown-key-file"},
		{Flags: "--max-endpoints-per-slice=1001", Want: "error --max-endpoints-per-slice"},
		{Flags: "--node-monitor-period=5", Want: "error --node-monitor-period", Says: "a duration"},
	})
}
