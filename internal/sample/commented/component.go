package commented

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/componentconfig/componentconfig/internal/catalog"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/describe"
)

// Header is that of a cache's files.
const Header = "apiVersion: example.com/v1\nkind: Cache\n"

// Kind describes a cache that has the flags --max-items, --ratio, and --codec, which has no usage.
func Kind(t testing.TB, docs component.Docs) *describe.Kind {
	t.Helper()
	scheme := runtime.NewScheme()
	scheme.AddKnownTypeWithName(schema.GroupVersionKind{Group: "example.com", Version: "v1", Kind: "Cache"}, new(Cache))
	scheme.AddTypeDefaultingFunc(new(Cache), func(obj any) { obj.(*Cache).setDefaults() })
	c := &component.Component{
		Catalog: catalog.New(scheme, catalog.Policy{Fields: func(string) catalog.Fields { return catalog.Fields{} }}),
		Check:   func(config runtime.Object, findings component.Findings) { config.(*Cache).check(findings) },
		Docs:    func() component.Docs { return docs },
		Flags: func(fs *pflag.FlagSet, config runtime.Object) {
			fs.IntVar(&config.(*Cache).MaxItems, "max-items", 0, "how many `answers` to keep")
			fs.StringVar(&config.(*Cache).Codec, "codec", "", "")
			fs.Float64Var(config.(*Cache).Ratio, "ratio", 0, "the share")
		},
	}
	if err := c.Init(reflect.TypeFor[*Cache]()); err != nil {
		t.Fatal(err)
	}
	return describe.New(describe.Source{Component: c})
}

// DeepCopyObject implements runtime.Object.
func (c *Cache) DeepCopyObject() runtime.Object {
	data, _ := json.Marshal(c) // it holds only what JSON can
	out := new(Cache)
	_ = json.Unmarshal(data, out)
	return out
}

func (c *Cache) setDefaults() {
	c.MaxItems = cmp.Or(c.MaxItems, 100)
	c.Policy = cmp.Or(c.Policy, "Oldest")
	c.Codec = strings.ToLower(cmp.Or(c.Codec, "gzip"))
	c.Token = cmp.Or(c.Token, "built-in-token")
	c.Size = cmp.Or(c.Size, 7)
	for i := range c.Shards {
		c.Shards[i].Replicas = cmp.Or(c.Shards[i].Replicas, 2)
	}
}

// check holds most fields to their markers, some only at times, and some not at all.
func (c *Cache) check(findings component.Findings) {
	require := func(isValid bool, path *field.Path) {
		if !isValid {
			findings.Refuse(field.Invalid(path, field.OmitValueType{}, "it is outside its limits"))
		}
	}
	policies := []Policy{"Oldest", "Least used"}
	require(slices.Contains(policies, c.Policy), field.NewPath("policy"))
	for i, policy := range c.Fallbacks {
		require(slices.Contains(policies, policy), field.NewPath("fallbacks").Index(i))
	}
	for tenant, policy := range c.ByTenant {
		require(slices.Contains(policies, policy), field.NewPath("byTenant").Key(tenant))
	}
	require(c.Codec == "gzip" || c.Codec == "zstd", field.NewPath("codec"))
	require(0 <= c.Level && c.Level <= 3, field.NewPath("level"))
	require(10 <= c.MaxItems && c.MaxItems <= 1000, field.NewPath("maxItems"))
	require(c.Port == nil || *c.Port == 0 || *c.Port >= 1024, field.NewPath("port"))
	require(c.Ratio == nil || 0 < *c.Ratio && *c.Ratio <= 1, field.NewPath("ratio"))
	for i, shard := range c.Shards {
		require(shard.Replicas >= 1, field.NewPath("shards").Index(i).Child("replicas"))
	}
	require(c.Mirror == nil || c.Mirror.Paused || c.Mirror.Lag <= 1, field.NewPath("mirror", "lag"))
	if mirror := c.Mirror; mirror != nil && mirror.On && mirror.Weight != nil {
		require(*mirror.Weight >= 1, field.NewPath("mirror", "weight"))
	}
}
