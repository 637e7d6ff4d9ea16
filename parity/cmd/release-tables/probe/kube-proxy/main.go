//go:build probe

// Command kube-proxy prints what a release's kube-proxy accepts, or its verdicts.
package main

import (
	"io"
	"reflect"
	"strings"

	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/kubernetes/cmd/kube-proxy/app"
	"k8s.io/kubernetes/pkg/proxy/apis/config"
	"k8s.io/kubernetes/pkg/proxy/apis/config/scheme"
	"k8s.io/kubernetes/pkg/proxy/apis/config/v1alpha1"

	"github.com/componentconfig/componentconfig/parity/cmd/release-tables/probe/record"
)

func main() { record.Main(describe, judge) }

func describe() record.Component {
	c := record.Command(app.NewProxyCommand())
	c.FindFields(configWith)
	return c
}

func configWith(flag, value string) runtime.Object {
	options := app.NewOptions()
	fs := pflag.NewFlagSet("", pflag.ContinueOnError)
	fs.SetOutput(io.Discard)
	options.AddFlags(fs)
	if strings.HasPrefix(flag, "ipvs-") {
		utilruntime.Must(fs.Set("proxy-mode", "ipvs")) // some of these count in this mode alone
	}
	if value != "" && (flag == "config" || fs.Set(flag, value) != nil) {
		return nil
	}
	_ = options.Complete(fs) // its last step refuses the sample's gate, with the config complete
	return external(configOf(options))
}

// configOf returns the config that the options keep to themselves.
func configOf(options *app.Options) *config.KubeProxyConfiguration {
	return (*config.KubeProxyConfiguration)(reflect.ValueOf(options).Elem().FieldByName("config").UnsafePointer())
}

func external(internal *config.KubeProxyConfiguration) runtime.Object {
	obj, err := scheme.Scheme.ConvertToVersion(internal, v1alpha1.SchemeGroupVersion)
	utilruntime.Must(err)
	return obj
}
