package examples_test

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/check"
	manager "github.com/componentconfig/componentconfig/examples/controllermanager/options"
	kubelet "github.com/componentconfig/componentconfig/examples/kubelet/options"
	"github.com/componentconfig/componentconfig/lint"
	"github.com/componentconfig/componentconfig/loader"
)

var update = flag.Bool("update", false, "rewrite the reference pages")

// Each page is what a linter for that one kind prints for "explain KIND -o markdown".
func TestReferencePagesAreCurrent(t *testing.T) {
	for folder, spec := range map[string]loader.AnySpec{
		"kubelet":           kubelet.Spec(),
		"controllermanager": manager.Container().Spec(),
	} {
		kind := check.KindOf(spec)
		kind.Name = folder
		var page, stderr strings.Builder
		page.WriteString("<!-- Generated from the types' doc comments. To change it, edit those and run go generate. -->\n\n")
		args := []string{"explain", folder, "-o", "markdown"}
		if exit := (lint.Linter{Kinds: []lint.Kind{kind}}).Run(t.Context(), args, nil, &page, &stderr); exit != 0 {
			t.Fatal(stderr.String())
		}

		name := folder + "/reference.md"
		if *update {
			if err := os.WriteFile(name, []byte(page.String()), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if stored, err := os.ReadFile(name); err != nil || string(stored) != page.String() {
			t.Errorf("%s is not current; run go generate (%v)", name, err)
		}
	}
}
