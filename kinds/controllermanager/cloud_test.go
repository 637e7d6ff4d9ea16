package controllermanager_test

import (
	"testing"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/controllermanager"
	"github.com/componentconfig/componentconfig/kinds/internal/kindtest"
)

func TestCloudFlagsByRelease(t *testing.T) {
	kind := check.Kind{Name: "kube-controller-manager", CommandLine: controllermanager.CommandLine}
	kindtest.RunFlags(t, kind, []kindtest.FlagCase{
		{Release: "1.31", Flags: "--cidr-allocator-type=CloudAllocator"},
		{Release: "1.32", Flags: "--cidr-allocator-type=CloudAllocator", Want: "error --cidr-allocator-type"},
		{Release: "1.31", Flags: "--cloud-provider=gce"},
		{Release: "1.32", Flags: "--cloud-provider=gce", Want: "error --cloud-provider"},
	})
}
