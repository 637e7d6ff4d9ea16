package lint_test

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/componentconfig/componentconfig/examples/kubelet/options"
	"github.com/componentconfig/componentconfig/lint"
	"github.com/componentconfig/componentconfig/loader"
)

// A program would call lint.Main(options.Spec()), which does this with its own arguments.
func Example() {
	linter := lint.Linter{Kinds: []lint.Kind{{Spec: func(string) loader.AnySpec { return options.Spec() }}}}
	file := strings.NewReader("apiVersion: kubelet.config.example.com/v1beta2\nkind: KubeletConfiguration\nmaxPods: -1\n")
	fmt.Println("exit", linter.Run(context.Background(), []string{"check", "-"}, file, os.Stdout, io.Discard))
	// Output:
	// <stdin>:3:10: error: maxPods -1 is not valid: must not be negative [invalid-value]
	//   3 | maxPods: -1
	//     |          ^^
	// exit 1
}
