//go:build probe

// Command probe prints what a release of Kubernetes accepts. It is built once
// against each release, so it may use only what all of them have.
package main

import (
	"encoding/json"
	"io"
	"os"
	"reflect"
	"sort"
	"strings"

	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	apiserver "k8s.io/apiserver/pkg/apis/apiserver/install"
	audit "k8s.io/apiserver/pkg/apis/audit/install"
	utilfeature "k8s.io/apiserver/pkg/util/feature"
	cliflag "k8s.io/component-base/cli/flag"
	"k8s.io/component-base/featuregate"
	logsapi "k8s.io/component-base/logs/api/v1"
	_ "k8s.io/component-base/logs/json/register"
	metricsfeatures "k8s.io/component-base/metrics/features"
	"k8s.io/kubernetes/cmd/kubelet/app/options"
	_ "k8s.io/kubernetes/pkg/features"
	kubeletscheme "k8s.io/kubernetes/pkg/kubelet/apis/config/scheme"
	kubeletv1alpha1 "k8s.io/kubernetes/pkg/kubelet/apis/config/v1alpha1"
	proxyscheme "k8s.io/kubernetes/pkg/proxy/apis/config/scheme"
	schedulerscheme "k8s.io/kubernetes/pkg/scheduler/apis/config/scheme"
)

type gate struct {
	Stage   string   `json:"stage"`
	Default bool     `json:"default,omitempty"`
	Locked  bool     `json:"locked,omitempty"`
	Needs   []string `json:"needs,omitempty"`
}

type flag struct {
	Field     string `json:"field,omitempty"`
	Separator string `json:"separator,omitempty"`
	NoValue   string `json:"noValue,omitempty"`
	NoSplit   bool   `json:"noSplit,omitempty"`
}

var (
	kubeletV1beta1 = schema.GroupVersionKind{Group: "kubelet.config.k8s.io", Version: "v1beta1", Kind: "KubeletConfiguration"}
	kubelet, _, _  = kubeletscheme.NewSchemeAndCodecs()
)

func main() {
	utilruntime.Must(logsapi.AddFeatureGates(utilfeature.DefaultMutableFeatureGate))
	utilruntime.Must(metricsfeatures.AddFeatureGates(utilfeature.DefaultMutableFeatureGate))
	// The reader of credential provider files has a scheme of its own, with this version too.
	utilruntime.Must(kubeletv1alpha1.AddToScheme(kubelet))
	server := runtime.NewScheme()
	apiserver.Install(server)
	audit.Install(server)

	out := struct {
		Gates    map[string]gate           `json:"gates"`
		Flags    map[string]flag           `json:"flags"`
		Defaults map[string]runtime.Object `json:"defaults"`
		Fields   map[string][]string       `json:"fields"`
	}{gates(), flags(), map[string]runtime.Object{}, map[string][]string{}}
	for _, scheme := range []*runtime.Scheme{kubelet, proxyscheme.Scheme, schedulerscheme.Scheme, server} {
		for gvk, t := range scheme.AllKnownTypes() {
			if gvk.Version == runtime.APIVersionInternal || strings.HasPrefix(t.PkgPath(), "k8s.io/apimachinery/") {
				continue
			}
			out.Fields[gvk.GroupVersion().String()+"/"+gvk.Kind] = fields(t, "", nil)
			if obj, _ := scheme.New(gvk); scheme == proxyscheme.Scheme || scheme == schedulerscheme.Scheme {
				scheme.Default(obj)
				out.Defaults[gvk.Kind] = obj
			}
		}
	}
	// By way of the internal type, a pointer that has no default shows the zero that it becomes.
	obj, _ := kubelet.New(kubeletV1beta1)
	kubelet.Default(obj)
	internal, err := kubelet.ConvertToVersion(obj, runtime.InternalGroupVersioner)
	utilruntime.Must(err)
	out.Defaults["KubeletConfiguration"] = external(internal)
	withoutFile, err := options.NewKubeletConfiguration()
	utilruntime.Must(err)
	out.Defaults["KubeletFlags"] = external(withoutFile)
	utilruntime.Must(json.NewEncoder(os.Stdout).Encode(out))
}

func external(internal runtime.Object) runtime.Object {
	obj, err := kubelet.ConvertToVersion(internal, kubeletV1beta1.GroupVersion())
	utilruntime.Must(err)
	return obj
}

func gates() map[string]gate {
	var needs map[featuregate.Feature][]featuregate.Feature
	if g, ok := utilfeature.DefaultMutableFeatureGate.(interface {
		Dependencies() map[featuregate.Feature][]featuregate.Feature
	}); ok {
		needs = g.Dependencies()
	}
	all := map[string]gate{}
	for name, spec := range utilfeature.DefaultMutableFeatureGate.GetAll() {
		g := gate{Stage: strings.ToLower(string(spec.PreRelease)), Default: spec.Default, Locked: spec.LockToDefault}
		if g.Stage == "" {
			g.Stage = "ga"
		}
		for _, need := range needs[name] {
			g.Needs = append(g.Needs, string(need))
		}
		sort.Strings(g.Needs)
		if g.Stage != "pre-alpha" {
			all[string(name)] = g
		}
	}
	return all
}

// flags finds each flag's field by setting it to samples, until one changes the config.
func flags() map[string]flag {
	all, own := map[string]flag{}, pflag.NewFlagSet("", pflag.ContinueOnError)
	options.NewKubeletFlags().AddFlags(own)
	options.AddGlobalFlags(own)
	bind := func() (*pflag.FlagSet, runtime.Object) {
		config, err := options.NewKubeletConfiguration()
		utilruntime.Must(err)
		fs := pflag.NewFlagSet("", pflag.ContinueOnError)
		fs.SetOutput(io.Discard)
		options.AddKubeletConfigFlags(fs, config)
		return fs, config
	}
	bound, untouched := bind()
	own.AddFlagSet(bound)
	own.VisitAll(func(f *pflag.Flag) {
		found := flag{NoValue: f.NoOptDefVal}
		if pairs, ok := f.Value.(*cliflag.MapStringString); ok {
			found.NoSplit = pairs.NoSplit
		}
		for _, sample := range []string{"x=true", "x<1", "0:memory=1Gi", "x:y", "x=7", "x=y:NoSchedule", "7s", "7", "true", "false", "192.0.2.1"} {
			if fs, config := bind(); found.Field == "" && fs.Lookup(f.Name) != nil && fs.Set(f.Name, sample) == nil {
				found.Field = difference(reflect.ValueOf(external(untouched)).Elem(), reflect.ValueOf(external(config)).Elem(), "")
				if sample == "x<1" {
					found.Separator = "<"
				}
			}
		}
		all[f.Name] = found
	})
	return all
}

func isSection(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && !reflect.PointerTo(t).Implements(reflect.TypeOf((*json.Unmarshaler)(nil)).Elem())
}

func pathOf(prefix string, f reflect.StructField) string {
	name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
	if name == "" && !f.Anonymous {
		name = f.Name
	}
	return strings.Trim(prefix+"."+name, ".")
}

func difference(a, b reflect.Value, path string) string {
	if reflect.DeepEqual(a.Interface(), b.Interface()) {
		return ""
	}
	for i := 0; isSection(a.Type()) && i < a.NumField(); i++ {
		if found := difference(a.Field(i), b.Field(i), pathOf(path, a.Type().Field(i))); found != "" {
			return found
		}
	}
	return path
}

func fields(t reflect.Type, prefix string, paths []string) []string {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice || t.Kind() == reflect.Map {
		t = t.Elem()
	}
	for i := 0; isSection(t) && i < t.NumField(); i++ {
		if f := t.Field(i); f.IsExported() && f.Tag.Get("json") != "-" {
			if path := pathOf(prefix, f); path != prefix {
				paths = append(paths, path)
			}
			paths = fields(f.Type, pathOf(prefix, f), paths)
		}
	}
	return paths
}
