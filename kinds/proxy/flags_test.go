package proxy_test

import (
	"testing"

	"github.com/componentconfig/componentconfig/kinds/internal/kindtest"
	"github.com/componentconfig/componentconfig/kinds/proxy"
)

func TestCommandLine(t *testing.T) {
	kindtest.RunFlags(t, proxy.Kind(), []kindtest.FlagCase{
		{Flags: "--proxy-mode=nftables --metrics-bind-address=0.0.0.0 --healthz-bind-address="},
		{Release: "1.30", Flags: "--cluster-cidr= --proxy-mode=iptables"},
		{Release: "1.31", Flags: "--cluster-cidr= --proxy-mode=iptables", Want: "error --cluster-cidr"},
		{Flags: "--cluster-cidr= --detect-local-mode=NodeCIDR"},
		{Flags: "--proxy-mode=nftables --iptables-min-sync-period=1m", Want: "error --iptables-min-sync-period"},
		{Flags: "--proxy-mode=ipvs --iptables-min-sync-period=1m", Want: "warning --proxy-mode"},
		{Flags: "--proxy-mode=IPVS", Want: "error --proxy-mode", Says: "\"ipvs\""},
		{Flags: "--metrics-bind-address=:10249", Want: "error --metrics-bind-address"},
		{Flags: "--config=/a --hostname-override=$NODE --v=2"},
		{Flags: "--config=/a --proxy-mode=IPVS", Want: "warning --proxy-mode", Says: "set mode in that file"},
		{Flags: "--feature-gates=Nope=true --config=$FILE", Want: "warning --feature-gates"},
		{Flags: "--config=/a --conntrack-min=many", Want: "warning --conntrack-min; error --conntrack-min"},
		{Flags: "--metrics-port=0", Want: "warning --metrics-port; error --metrics-port"},
		{Flags: "--metrics-port=1", Want: "warning --metrics-port", Says: "deprecated"},
	})
}
