package parity

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
	proxyscheme "k8s.io/kubernetes/pkg/proxy/apis/config/scheme"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/pipeline"
	"github.com/componentconfig/componentconfig/internal/sample"
	"github.com/componentconfig/componentconfig/internal/source"
	"github.com/componentconfig/componentconfig/internal/tree"
	"github.com/componentconfig/componentconfig/kinds/kubelet"
	"github.com/componentconfig/componentconfig/kinds/proxy"
	"github.com/componentconfig/componentconfig/kinds/scheduler"
	"github.com/componentconfig/componentconfig/loader"
	"github.com/componentconfig/componentconfig/parity/internal/mutate"
)

const release = "1.37"

var (
	mutations = flag.Int("mutations", 10000, "how many documents to try for each component")
	seed      = flag.Uint64("seed", 1, "which ones")
)

// pair is one of ours beside Kubernetes' own.
type pair struct {
	*component.Component
	theirs func(file string) (runtime.Object, error)
	// startUp reports whether an error that we alone find is one that stops the component later.
	startUp func(file string, d diag.Diagnostic) bool
}

func compile(spec loader.AnySpec) *component.Component {
	c, err := component.Compile(spec)
	if err != nil {
		panic(err)
	}
	return c
}

// These are the start-up rules whose code needs a machine or a cluster, and so can't be run here.
var (
	kubeletStartUp = regexp.MustCompile(`^(authorization\.mode|syncFrequency|` +
		`address|readOnlyPort|containerRuntimeEndpoint|imageServiceEndpoint|userNamespaces\.idsPerPod|` +
		`configMapAndSecretChangeDetectionStrategy|containerLogMaxSize|` +
		`tlsCertFile|tlsPrivateKeyFile|tlsCipherSuites|` +
		`cpuManagerPolicy|cpuManagerPolicyOptions.*|memoryManagerPolicy|reservedMemory.*)$`)
	proxyStartUp     = "needs the feature gate KubeProxyIPVS"
	schedulerStartUp = "must be more than 1.2 times retryPeriod"
	extenderStartUp  = regexp.MustCompile(`^extenders.*\.(insecure|ignoredByScheduler)$`)
)

var extenderCertificate = regexp.MustCompile(`^extenders.*\.(caData|certData)$`)

var components = map[string]pair{
	"KubeletConfiguration": {
		compile(kubelet.Spec(release)), func(file string) (runtime.Object, error) { return theirKubelet(file, "") },
		func(_ string, d diag.Diagnostic) bool { return kubeletStartUp.MatchString(d.Path) },
	},
	"KubeProxyConfiguration": {
		compile(proxy.Spec(release)), theirProxy,
		func(_ string, d diag.Diagnostic) bool { return strings.Contains(d.Message, proxyStartUp) },
	},
	"KubeSchedulerConfiguration": {
		compile(scheduler.Spec(release)), theirScheduler,
		func(file string, d diag.Diagnostic) bool {
			if extenderCertificate.MatchString(d.Path) {
				return buildExtenders(file) != nil
			}
			return strings.Contains(d.Message, schedulerStartUp) || extenderStartUp.MatchString(d.Path) || startScheduler(file) != nil
		},
	},
}

// compare returns how our verdict on some files differs from Kubernetes', and whether both accept them.
func (c pair) compare(
	t *testing.T, sources source.Paths, flags *component.Flags, want runtime.Object, theirErr error,
) (problem string, accepted bool) {
	snapshot, err := c.Read(t.Context(), sources)
	if err != nil {
		t.Fatal(err)
	}
	in := pipeline.Parse(c.Component, snapshot)
	in.Flags = flags
	res, faults := pipeline.Load(c.Component, in)
	switch {
	case theirErr != nil && !faults.HasErrors():
		return "we accept what Kubernetes refuses: " + theirErr.Error(), false
	case theirErr != nil:
		return "", false
	}
	for _, d := range faults {
		if d.Severity == diag.Error && !c.startUp(sources.Config, d) {
			return "we alone refuse: " + d.String(), false
		}
	}
	got := res.Config
	// Its internal type leaves out the sections of the modes that aren't in use.
	if c.Kind().Kind == "KubeProxyConfiguration" {
		if got, err = proxyscheme.Scheme.ConvertToVersion(got, runtime.InternalGroupVersioner); err != nil {
			t.Fatal(err)
		}
	}
	tree.Compare(essence(want), essence(got), func(path tree.Path, a, b *tree.Node) {
		problem += fmt.Sprintf("%s is %s, and in Kubernetes %s\n", path, show(b), show(a))
	})
	return problem, !faults.HasErrors()
}

func show(n *tree.Node) string {
	if n == nil {
		return "not set"
	}
	return tree.Inline(n)
}

// essence is an object without its headers, and without what is empty.
func essence(obj runtime.Object) *tree.Node {
	data, _ := json.Marshal(obj)
	root, _ := tree.ParseValue(data)
	var prune func(*tree.Node) bool
	prune = func(n *tree.Node) (empty bool) {
		n.Children = slices.DeleteFunc(n.Children, func(child *tree.Node) bool {
			isEmpty := prune(child)
			isHeader := child.Key == "kind" || child.Key == "apiVersion"
			isZeroWeight := child.Key == "weight" && child.Text == "0"
			return (isEmpty && n.Kind == tree.Map) || isHeader || isZeroWeight
		})
		return len(n.Children) == 0 && n.Text == ""
	}
	prune(root)
	return root
}

// failures stops a test after a screenful.
type failures struct {
	*testing.T
	count int
}

func (f *failures) add(problem string, texts ...[]byte) {
	if problem == "" {
		return
	}
	f.Errorf("%s\n%s", problem, texts)
	if f.count++; f.count == 8 {
		f.FailNow()
	}
}

func write(t testing.TB, name string, data []byte) string {
	if err := os.WriteFile(name, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}

func TestMutations(t *testing.T) {
	for kind, c := range components {
		t.Run(kind, func(t *testing.T) {
			m, f, accepted := mutate.New(rand.New(rand.NewPCG(*seed, 0)), c.Component), failures{T: t}, 0
			file := filepath.Join(t.TempDir(), "config")
			for i := range *mutations {
				data := tree.YAML(m.Document(), nil)
				if i%4 == 0 {
					data = tree.JSON(m.Document())
				}
				want, err := c.theirs(write(t, file, data))
				problem, ok := c.compare(t, source.Paths{Config: file}, nil, want, err)
				if f.add(problem, data); ok {
					accepted++
				}
			}
			if missed := m.Unreached(); missed != nil || accepted < *mutations/10 {
				t.Errorf("%d were valid, and these fields were never set: %v", accepted, missed)
			}
			t.Logf("%d of %d were valid", accepted, *mutations)
		})
	}
}

func TestKubeletDropIns(t *testing.T) {
	c := components["KubeletConfiguration"]
	m, f, accepted := mutate.New(rand.New(rand.NewPCG(*seed, 1)), c.Component), failures{T: t}, 0
	dir := sample.Write(t, t.TempDir(), map[string]string{"d/sub/.keep": ""})
	// Each file is valid alone. The kubelet lets a later drop-in mend a wrong type in an earlier one, and we don't.
	valid := func() []byte {
		for {
			if data := tree.YAML(m.Document(), nil); second(c.theirs(write(t, dir+"/probe", data))) == nil {
				return data
			}
		}
	}
	for range *mutations / 5 {
		texts := [][]byte{valid(), valid(), valid()}
		removal := m.Pick("evictionHard evictionHard.memory.available maxPods authentication.webhook featureGates")
		if key, rest, nested := strings.Cut(removal, "."); !strings.Contains(string(texts[2]), key) && m.IntN(3) == 0 {
			value := "null"
			if nested {
				value = "{" + rest + ": null}"
			}
			texts[2] = fmt.Appendf(texts[2], "%s: %s\n", key, value)
		}
		for i, name := range []string{"main.yaml", "d/10.conf", "d/sub/20.conf"} {
			write(t, filepath.Join(dir, name), texts[i])
		}
		want, err := theirKubelet(dir+"/main.yaml", dir+"/d")
		problem, ok := c.compare(t, source.Paths{Config: dir + "/main.yaml", ConfigDir: dir + "/d"}, nil, want, err)
		if f.add(problem, texts...); ok {
			accepted++
		}
	}
	if accepted < *mutations/20 {
		t.Errorf("only %d folders were valid", accepted)
	}
}

// With in-tree plugins alone, what we accept must also start.
func TestSchedulersThatWeAcceptStart(t *testing.T) {
	c := components["KubeSchedulerConfiguration"]
	m := mutate.New(rand.New(rand.NewPCG(*seed, 2)), c.Component)
	f := failures{T: t}
	file := filepath.Join(t.TempDir(), "config")
	for started := 0; started < *mutations/20; {
		data := tree.YAML(m.Document(), nil)
		snapshot := source.Snapshot{Texts: []source.Text{{Data: data}}}
		res, faults := pipeline.Load(c.Component, pipeline.Parse(c.Component, snapshot))
		if faults.HasErrors() || res.Written.Get("profiles") == nil || outOfTree.Match(data) {
			continue
		}
		if started++; startScheduler(write(t, file, data)) != nil {
			f.add(startScheduler(file).Error(), data)
		}
	}
}

var outOfTree = regexp.MustCompile(`name: [^A-Z]`)

func TestCorpus(t *testing.T) {
	compared := 0
	for name := range sample.Corpus(t, "..") {
		data, _ := os.ReadFile(name)
		for _, text := range documentsIn(data) {
			root := tree.Parse("", text, tree.Limits{}).Documents
			if c, ok := components[append(root, nil)[0].GetText("kind")]; ok {
				file := write(t, filepath.Join(t.TempDir(), "config"), text)
				want, err := c.theirs(file)
				if problem, _ := c.compare(t, source.Paths{Config: file}, nil, want, err); problem != "" {
					t.Errorf("%s: %s", name, problem)
				}
				compared++
			}
		}
	}
	if t.Logf("compared %d documents", compared); compared < 50 {
		t.Fail()
	}
}

// documentsIn returns the text of each document of a file, and of each entry of its ConfigMaps.
func documentsIn(data []byte) (texts [][]byte) {
	for _, text := range regexp.MustCompile(`(?m)^---.*$`).Split(string(data), -1) {
		texts = append(texts, []byte(text))
		for _, root := range tree.Parse("", []byte(text), tree.Limits{}).Documents {
			for _, entry := range root.Get("data").Items() {
				texts = append(texts, []byte(entry.Text))
			}
		}
	}
	return texts
}
