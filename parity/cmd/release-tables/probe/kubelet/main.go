//go:build probe

// Command kubelet prints what a release's kubelet accepts, and the fields and defaults of all config files,
// or its verdicts.
package main

import (
	"io"
	"strings"

	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	apiserver "k8s.io/apiserver/pkg/apis/apiserver/install"
	audit "k8s.io/apiserver/pkg/apis/audit/install"
	"k8s.io/kubernetes/cmd/kubelet/app/options"
	kubeletscheme "k8s.io/kubernetes/pkg/kubelet/apis/config/scheme"
	kubeletv1alpha1 "k8s.io/kubernetes/pkg/kubelet/apis/config/v1alpha1"
	proxyscheme "k8s.io/kubernetes/pkg/proxy/apis/config/scheme"
	schedulerscheme "k8s.io/kubernetes/pkg/scheduler/apis/config/scheme"

	"github.com/componentconfig/componentconfig/parity/cmd/release-tables/probe/record"
)

var (
	kubeletV1beta1 = schema.GroupVersion{Group: "kubelet.config.k8s.io", Version: "v1beta1"}
	kubelet, _, _  = kubeletscheme.NewSchemeAndCodecs()
)

type answer struct {
	record.Component
	Defaults map[string]runtime.Object `json:"defaults"`
	Fields   map[string][]string       `json:"fields"`
}

func main() { record.Main(describe, judge) }

func describe() answer {
	// The reader of credential provider files has a scheme of its own, with this version too.
	utilruntime.Must(kubeletv1alpha1.AddToScheme(kubelet))
	server := runtime.NewScheme()
	apiserver.Install(server)
	audit.Install(server)

	out := answer{Component: component(), Defaults: kubeletDefaults(), Fields: map[string][]string{}}
	for _, scheme := range []*runtime.Scheme{kubelet, proxyscheme.Scheme, schedulerscheme.Scheme, server} {
		for gvk, t := range scheme.AllKnownTypes() {
			if gvk.Version == runtime.APIVersionInternal || strings.HasPrefix(t.PkgPath(), "k8s.io/apimachinery/") {
				continue
			}
			out.Fields[gvk.GroupVersion().String()+"/"+gvk.Kind] = record.Fields(t)
			if scheme == proxyscheme.Scheme || scheme == schedulerscheme.Scheme {
				out.Defaults[gvk.Kind] = defaulted(scheme, gvk)
			}
		}
	}
	return out
}

func defaulted(scheme *runtime.Scheme, gvk schema.GroupVersionKind) runtime.Object {
	obj, err := scheme.New(gvk)
	utilruntime.Must(err)
	scheme.Default(obj)
	return obj
}

func kubeletDefaults() map[string]runtime.Object {
	// By way of the internal type, a pointer that has no default shows the zero that it becomes.
	withFile := defaulted(kubelet, kubeletV1beta1.WithKind("KubeletConfiguration"))
	internal, err := kubelet.ConvertToVersion(withFile, runtime.InternalGroupVersioner)
	utilruntime.Must(err)
	_, withoutFile := configFlags()
	return map[string]runtime.Object{"KubeletConfiguration": external(internal), "KubeletFlags": external(withoutFile)}
}

func external(internal runtime.Object) runtime.Object {
	obj, err := kubelet.ConvertToVersion(internal, kubeletV1beta1)
	utilruntime.Must(err)
	return obj
}

// configFlags returns the flags that set fields, and the config that they are bound to.
func configFlags() (*pflag.FlagSet, runtime.Object) {
	config, err := options.NewKubeletConfiguration()
	utilruntime.Must(err)
	fs := pflag.NewFlagSet("", pflag.ContinueOnError)
	fs.SetOutput(io.Discard)
	options.AddKubeletConfigFlags(fs, config)
	return fs, config
}

// component puts the flags together as the kubelet's command does, which keeps them to itself.
func component() record.Component {
	all, _ := configFlags()
	options.NewKubeletFlags().AddFlags(all)
	options.AddGlobalFlags(all)
	all.BoolP("help", "h", false, "")
	c := record.Flags(all)
	c.FindFields(func(flag, value string) runtime.Object {
		fs, config := configFlags()
		if value != "" && fs.Set(flag, value) != nil {
			return nil
		}
		return external(config)
	})
	return c
}
