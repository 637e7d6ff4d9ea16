package loader_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"

	"github.com/componentconfig/componentconfig/examples/kubelet/apis/config"
	"github.com/componentconfig/componentconfig/examples/kubelet/apis/config/v1beta1"
	"github.com/componentconfig/componentconfig/examples/kubelet/options"
	"github.com/componentconfig/componentconfig/internal/sample"
	"github.com/componentconfig/componentconfig/loader"
)

// BenchmarkDropIns times a main file with drop-ins, from disk, against the kubelet's way of merging them.
func BenchmarkDropIns(b *testing.B) {
	for _, count := range []int{0, 20, 200} {
		files := map[string]string{"main.yaml": string(sample.Kubelet(sample.V1beta1, 50)), "d/.keep": ""}
		for i := range count {
			files[fmt.Sprintf("d/%03d.conf", i)] = fmt.Sprintf("%smaxPods: %d\nfeatureGates:\n  Gate%d: true\nkubeReserved:\n  cpu: %[2]dm\n", sample.V1beta1, 100+i, i%10)
		}
		dir := sample.Write(b, b.TempDir(), files)
		l := newLoader(b, options.Spec(), "--config", dir+"/main.yaml", "--config-dir", dir+"/d")
		b.Run(fmt.Sprint(count, "/ours"), func(b *testing.B) {
			for b.Loop() {
				if _, err := l.Load(b.Context()); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(fmt.Sprint(count, "/merge-patch"), func(b *testing.B) {
			spec := options.Spec()
			decoder := serializer.NewCodecFactory(spec.Scheme, serializer.EnableStrict).UniversalDecoder()
			for b.Loop() {
				mergePatches(spec, decoder, dir)
			}
		})
	}
}

func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func mergePatches(spec loader.Spec[*config.KubeletConfiguration], decoder runtime.Decoder, dir string) {
	main := sure(runtime.Decode(decoder, sure(os.ReadFile(dir+"/main.yaml"))))
	data := sure(json.Marshal(sure(spec.Scheme.ConvertToVersion(main, v1beta1.SchemeGroupVersion))))
	for _, name := range sure(filepath.Glob(dir + "/d/*.conf")) {
		var patch unstructured.Unstructured
		sure(0, runtime.DecodeInto(decoder, sure(os.ReadFile(name)), &patch))
		data = sure(jsonpatch.MergePatch(data, sure(json.Marshal(patch.Object))))
	}
	merged := new(v1beta1.KubeletConfiguration)
	sure(0, json.Unmarshal(data, merged))
	spec.Scheme.Default(merged)
	spec.Validate(sure(spec.Scheme.ConvertToVersion(merged, runtime.InternalGroupVersioner)).(*config.KubeletConfiguration))
}
