package ownkeys_test

import (
	"testing"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/ownkeys"
)

func TestSlip(t *testing.T) {
	cases := []struct{ key, wantMeant string }{
		{key: "extraArgs"},
		{key: "extraEnvs"},
		{key: "extraEnv"},
		{key: "image"},
		{key: "extraArg", wantMeant: "extraArgs"},
		{key: "ExtraArgs", wantMeant: "extraArgs"},
	}
	for _, c := range cases {
		fault, isSlip := ownkeys.Slip(check.Value{}, c.key, []string{"extraArgs"}, "extraEnvs")
		if fault.Suggestion != c.wantMeant || isSlip != (c.wantMeant != "") {
			t.Errorf("for %s got %+v, %t; want %q", c.key, fault, isSlip, c.wantMeant)
		}
	}
}
