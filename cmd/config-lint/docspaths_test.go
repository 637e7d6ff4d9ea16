package main

import (
	"testing"

	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/kinds"
)

func TestTheKindsDescribeOnlyFieldsThatExist(t *testing.T) {
	suite := kinds.Suite()
	for _, kind := range suite.Kinds {
		if !kind.HasConfig() {
			continue
		}
		for _, release := range []string{suite.Releases[0], suite.Releases[len(suite.Releases)-1]} {
			c, err := component.Compile(kind.Spec(release))
			if err != nil {
				t.Fatal(err)
			}
			for _, mistake := range c.DocsMistakes() {
				t.Errorf("in %s: %v", release, mistake)
			}
		}
	}
}
