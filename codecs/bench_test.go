package codecs_test

import (
	"testing"

	yamlv3 "go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"sigs.k8s.io/yaml"

	"github.com/componentconfig/componentconfig/codecs"
	"github.com/componentconfig/componentconfig/examples/kubelet/options"
	"github.com/componentconfig/componentconfig/internal/sample"
)

// lenientFaults are the kinds of fault that a v1beta1 file gets away with, as lines to add to a sound one.
var lenientFaults = []struct{ name, lines string }{
	{name: "misspelt", lines: "providerIdd: node\n"},
	{name: "wrong-case", lines: "MaxPods: 3\n"},
	{name: "duplicate", lines: "maxPods: 3\n"},
	{name: "duplicate-section", lines: "authorization:\n  mode: Webhook\n"},
	{name: "duplicate-and-misspelt", lines: "maxPods: 3\nclusterDomian: example.com\n"},
	{name: "misplaced", lines: "cacheTTL: 1m\n"},
	{name: "flag", lines: "tls-cert-file: /etc/kubernetes/pki/kubelet.crt\n"},
	{name: "other-version", lines: "tls:\n  certFile: /etc/kubernetes/pki/kubelet.crt\n"},
	{name: "unknown", lines: "containerLogRotation:\n  size: 10Mi\n  files: [first, second]\n"},
	{name: "several", lines: "maxPods: 3\nclusterDomian: example.com\nProviderID: node\ncacheTTL: 1m\nlogLevel: debug\n"},
}

// BenchmarkDecode times us, apimachinery, and the YAML parser alone on the same files.
func BenchmarkDecode(b *testing.B) {
	spec := options.Spec()
	ours := codecs.NewFactory(spec.Scheme, spec.Codecs)
	strict := serializer.NewCodecFactory(spec.Scheme, serializer.EnableStrict).UniversalDecoder()
	lenient := serializer.NewCodecFactory(spec.Scheme).UniversalDecoder()
	asJSON := func(data []byte) []byte {
		data, _ = yaml.YAMLToJSON(data)
		return data
	}
	type input struct {
		name string
		data []byte
	}
	files := []input{
		{name: "50-lines", data: sample.Kubelet(sample.V1beta2, 50)},
		{name: "6000-lines", data: sample.Kubelet(sample.V1beta2, 6000)},
		{name: "json-small", data: asJSON(sample.Kubelet(sample.V1beta2, 50))},
		{name: "json-large", data: asJSON(sample.Kubelet(sample.V1beta2, 6000))},
	}
	for _, fault := range lenientFaults {
		data := append(sample.Kubelet(sample.V1beta1, 50), fault.lines...)
		if _, warnings, err := ours.Decode("kubelet.yaml", data); err != nil || len(warnings) == 0 {
			b.Fatalf("%s gives no warning, or the error %v", fault.name, err)
		}
		files = append(files, input{name: "faulty/" + fault.name, data: data})
	}
	for _, file := range files {
		runners := []sample.Runner{
			{Name: "ours", Do: func() error {
				_, _, err := ours.Decode("kubelet.yaml", file.data)
				return err
			}},
			{Name: "apimachinery", Do: func() error {
				_, err := runtime.Decode(strict, file.data)
				if runtime.IsStrictDecodingError(err) {
					_, err = runtime.Decode(lenient, file.data)
				}
				return err
			}},
		}
		if file.data[0] != '{' {
			parse := func() error { return yamlv3.Unmarshal(file.data, new(yamlv3.Node)) }
			runners = append(runners, sample.Runner{Name: "bare-parse", Do: parse})
		}
		sample.Race(b, file.name, runners...)
		if file.name == "50-lines" {
			b.Run("allocations", func(b *testing.B) {
				for _, r := range runners {
					b.ReportMetric(testing.AllocsPerRun(100, func() { _ = r.Do() }), r.Name+"-allocs")
				}
				b.ReportMetric(0, "ns/op")
			})
		}
	}
}
