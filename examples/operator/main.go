// Command operator is a controller-runtime operator to copy from. Its whole start-up comes from its config.
// It writes a greeting into each ConfigMap that has the label operator.example.com/greet=true.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"

	"github.com/spf13/pflag"
	"k8s.io/client-go/tools/clientcmd"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/healthz"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/examples/operator/config"
	"github.com/componentconfig/componentconfig/loader"
	"github.com/componentconfig/componentconfig/operator"
)

type liveConfig = operator.Reloader[*config.Config]

func main() {
	if err := run(ctrl.SetupSignalHandler()); err != nil {
		diag.Printer{}.PrintError(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	l, err := loader.New(config.Spec())
	if err != nil {
		return err
	}
	l.AddFlags(pflag.CommandLine)
	printOnly := pflag.Bool("print-config", false, "print the config in effect, and exit")
	kubeconfig := clientcmd.NewDefaultClientConfigLoadingRules()
	pflag.StringVar(&kubeconfig.ExplicitPath, "kubeconfig", "", "the `file` that names the cluster, when not running in one")
	var watch operator.WatchOptions[*config.Config]
	watch.Zap.BindFlags(flag.CommandLine)
	pflag.CommandLine.AddGoFlagSet(flag.CommandLine) // it adds only the names that aren't taken
	pflag.Parse()
	if pflag.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q", pflag.Arg(0))
	}
	if *printOnly {
		return printConfig(ctx, l)
	}

	live, err := operator.Watch(ctx, l, watch)
	if err != nil {
		return err
	}
	return manage(ctx, live, clientcmd.NewNonInteractiveDeferredLoadingClientConfig(kubeconfig, &clientcmd.ConfigOverrides{}))
}

func printConfig(ctx context.Context, l *loader.Loader[*config.Config]) error {
	res, err := l.Load(ctx)
	if err != nil {
		return err
	}
	text, err := res.Render(loader.RenderOptions{})
	if err != nil {
		return err
	}
	_, err = os.Stdout.Write(text)
	return errors.Join(err, diag.Printer{}.Print(os.Stderr, res.Warnings))
}

func manage(ctx context.Context, live *liveConfig, cluster clientcmd.ClientConfig) error {
	connection, err := cluster.ClientConfig()
	if err != nil {
		return err
	}
	// This is the pod's namespace in a cluster, and the kubeconfig's outside one.
	namespace, _, err := cluster.Namespace()
	if err != nil {
		return err
	}

	options := ctrl.Options{
		Cache:                         cache.Options{DefaultLabelSelector: wantsGreeting},
		LeaderElectionNamespace:       namespace,
		LeaderElectionReleaseOnCancel: true, // safe, because the program ends when the manager does
	}
	if err := operator.Apply(live.Config().Sections(), &options, connection); err != nil {
		return err
	}
	mgr, err := ctrl.NewManager(connection, options)
	if err != nil {
		return err
	}
	err = errors.Join(
		live.AddTo(mgr, options),
		addGreeter(mgr, live),
		mgr.AddHealthzCheck("ping", healthz.Ping),
		mgr.AddReadyzCheck("ping", healthz.Ping),
	)
	if err != nil {
		return err
	}
	return mgr.Start(ctx)
}
