// Command backup runs one of the controller manager's controllers as a binary
// of its own, from the same registration and from its part's file alone.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/pflag"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/examples/backup/controller"
	"github.com/componentconfig/componentconfig/loader"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx)
	stop()
	if err != nil {
		diag.Printer{}.PrintError(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	backup := controller.Controller()
	l, err := loader.New(backup.Spec)
	if err != nil {
		return err
	}
	l.AddFlags(pflag.CommandLine)
	pflag.Parse()
	res, err := l.Load(ctx)
	if err != nil {
		return err
	}
	_ = diag.Printer{}.Print(os.Stderr, res.Warnings)
	return backup.Run(ctx, res.Config)
}
