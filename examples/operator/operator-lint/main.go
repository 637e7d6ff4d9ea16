// Command operator-lint is config-lint for the operator's config. It checks a file with the operator's own rules.
package main

//go:generate sh -c "go run . explain OperatorConfiguration -o markdown >../reference.md"

import (
	"github.com/componentconfig/componentconfig/examples/operator/config"
	"github.com/componentconfig/componentconfig/lint"
)

func main() { lint.Main(config.Spec()) }
