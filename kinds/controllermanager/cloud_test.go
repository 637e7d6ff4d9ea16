package controllermanager_test

import (
	"testing"

	"github.com/componentconfig/componentconfig/kinds/controllermanager"
	"github.com/componentconfig/componentconfig/kinds/internal/kindtest"
)

func TestCloudFlagsByRelease(t *testing.T) {
	kindtest.RunFlags(t, controllermanager.Kind(), []kindtest.FlagCase{
		{Release: "1.31", Flags: "--cidr-allocator-type=CloudAllocator"},
		{Release: "1.32", Flags: "--cidr-allocator-type=CloudAllocator", Want: "error --cidr-allocator-type"},
		{Release: "1.31", Flags: "--cidr-allocator-type=Range"},
		{Release: "1.31", Flags: "--cidr-allocator-type=Range --allocate-node-cidrs", Want: "error --cidr-allocator-type"},
		{Release: "1.32", Flags: "--cidr-allocator-type=Range --allocate-node-cidrs", Want: "error --cidr-allocator-type"},
		{Release: "1.31", Flags: "--cloud-provider=gce"},
		{Release: "1.32", Flags: "--cloud-provider=gce", Want: "error --cloud-provider"},
	})
}
