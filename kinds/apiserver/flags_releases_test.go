package apiserver_test

import (
	"testing"

	"github.com/componentconfig/componentconfig/kinds/apiserver"
	"github.com/componentconfig/componentconfig/kinds/internal/kindtest"
)

func TestALargeServiceRangeByRelease(t *testing.T) {
	const flags = "--service-cluster-ip-range=10.0.0.0/8 --feature-gates=MultiCIDRServiceAllocator=true"
	kindtest.RunFlags(t, apiserver.Kind(), []kindtest.FlagCase{
		{Release: "1.30", Flags: flags},
		{Release: "1.31", Flags: flags, Want: "error --service-cluster-ip-range"},
		{Release: "1.31", Flags: flags + ",DisableAllocatorDualWrite=true"},
	})
}
