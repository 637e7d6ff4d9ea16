package gates_test

import (
	"errors"
	"fmt"
	"maps"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/gates"
	"github.com/componentconfig/componentconfig/loader"
)

type Config struct {
	metav1.TypeMeta `json:",inline"`
	FeatureGates    map[string]bool `json:"featureGates,omitempty"`
	BatchSize       int             `json:"batchSize,omitempty" config:"gate=FastSync"`
}

func (c *Config) DeepCopyObject() runtime.Object {
	out := *c
	out.FeatureGates = maps.Clone(c.FeatureGates)
	return &out
}

func Example() {
	spec := loader.Spec[*Config]{
		Scheme: loader.SchemeFor(func(*Config) {}, "example.com/v1"),
		Gates: gates.Spec{Table: gates.Table{
			"Cache":    {Stage: gates.Beta, Default: true, Description: "keeps objects in memory"},
			"FastSync": {Stage: gates.Alpha, Needs: []string{"Cache"}, Description: "syncs in batches"},
		}},
	}
	for _, body := range []string{
		"featureGates: {FastSync: true}\nbatchSize: 50",
		"featureGates: {FastSink: true}",
		"batchSize: 50",
	} {
		res, err := loader.LoadData(spec, "config.yaml", []byte("apiVersion: example.com/v1\nkind: Config\n"+body))
		if err != nil {
			faults, _ := errors.AsType[diag.List](err)
			fmt.Printf("%s: %s\n  %s\n", faults[0].Position, faults[0].Message, faults[0].Hint)
			continue
		}
		fmt.Println("FastSync is on:", res.Gates.On("FastSync"))
	}
	// Output:
	// FastSync is on: true
	// config.yaml:3:16: unknown feature gate "FastSink"
	//   did you mean "FastSync"?
	// config.yaml:3:12: batchSize needs the feature gate FastSync, which is off
	//   turn the gate on, or remove the setting
}
