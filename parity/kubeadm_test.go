package parity

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/kubernetes/cmd/kubeadm/app/apis/kubeadm"
	kubeadmscheme "k8s.io/kubernetes/cmd/kubeadm/app/apis/kubeadm/scheme"
	"k8s.io/kubernetes/cmd/kubeadm/app/componentconfigs"
	"k8s.io/kubernetes/cmd/kubeadm/app/features"
	"k8s.io/kubernetes/cmd/kubeadm/app/phases/controlplane"
	kubeadmutil "k8s.io/kubernetes/cmd/kubeadm/app/util"
	proxyscheme "k8s.io/kubernetes/pkg/proxy/apis/config/scheme"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/tree"
	"github.com/componentconfig/componentconfig/kinds"
	"github.com/componentconfig/componentconfig/parity/internal/mutate"
)

const (
	kubeadmCluster = "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\n"
	kubeadmInit    = "---\napiVersion: kubeadm.k8s.io/v1beta4\nkind: InitConfiguration\n"
)

// kubeadmFiles vary what kubeadm derives its own settings from. Each starts within its ClusterConfiguration.
var kubeadmFiles = []string{
	kubeadmInit,
	"clusterName: lab\ncertificatesDir: /pki/\n" +
		"networking: {podSubnet: 10.244.0.0/16, serviceSubnet: '172.20.4.0/22,fd00::/112', dnsDomain: lab.test}\n" + kubeadmInit,
	"networking: {serviceSubnet: 'fd00:1::/112'}\n" +
		"etcd: {external: {endpoints: ['https://a:2379', 'https://b:2379'], " +
		"caFile: /e/ca, certFile: /e/crt, keyFile: /e/key}}\n" +
		kubeadmInit + "localAPIEndpoint: {advertiseAddress: 'fd00::1', bindPort: 8443}\n",
}

// theirKubeadm loads a file with the steps of "kubeadm init", less those that look at the machine or the network.
func theirKubeadm(text string) (*kubeadm.InitConfiguration, error) {
	documents, err := kubeadmutil.SplitConfigDocuments([]byte(text))
	if err != nil {
		return nil, err
	}
	config := new(kubeadm.InitConfiguration)
	cluster := new(kubeadm.ClusterConfiguration)
	targets := map[string]runtime.Object{"InitConfiguration": config, "ClusterConfiguration": cluster}
	for gvk, data := range documents {
		if targets[gvk.Kind] == nil {
			continue
		}
		if err := runtime.DecodeInto(kubeadmscheme.Codecs.UniversalDecoder(), data, targets[gvk.Kind]); err != nil {
			return nil, err
		}
	}
	if err := componentconfigs.FetchFromDocumentMap(cluster, documents); err != nil {
		return nil, err
	}
	config.LocalAPIEndpoint.AdvertiseAddress = cmp.Or(config.LocalAPIEndpoint.AdvertiseAddress, "192.0.2.1")
	componentconfigs.Default(cluster, &config.LocalAPIEndpoint, &config.NodeRegistration)
	config.ClusterConfiguration = *cluster
	return config, nil
}

// kubeadmChecker returns a function that checks a text as a file in a folder.
func kubeadmChecker(t *testing.T, dir string) func(text string) *check.Report {
	workspace, err := check.NewWorkspace(kinds.Suite(), check.Options{Release: release, OS: "linux"})
	if err != nil {
		t.Fatal(err)
	}
	name := filepath.Join(dir, "kubeadm.yaml")
	return func(text string) *check.Report {
		workspace.SetText(name, []byte(text))
		report, err := workspace.CheckFile(t.Context(), name)
		if err != nil {
			t.Fatal(err)
		}
		return report
	}
}

// The config that we judge must be what the component loads from the file that kubeadm writes.
func TestKubeadmWritesWhatWeJudge(t *testing.T) {
	for kind, group := range map[string]string{
		"KubeletConfiguration":   componentconfigs.KubeletGroup,
		"KubeProxyConfiguration": componentconfigs.KubeProxyGroup,
	} {
		t.Run(kind, func(t *testing.T) {
			c := components[kind]
			m := mutate.New(rand.New(rand.NewPCG(*seed, 7)), c.Component)
			f := failures{T: t}
			dir := t.TempDir()
			checkText := kubeadmChecker(t, dir)

			count := *mutations / 10
			accepted := 0
			for i := range count {
				text := kubeadmCluster + kubeadmFiles[i%len(kubeadmFiles)] + "---\n" + string(tree.YAML(m.Document(), nil))
				want, err := loadThroughKubeadm(t, c, text, group, filepath.Join(dir, "config"))
				report := checkText(text)
				if err == nil {
					accepted++
					f.add(differenceFrom(want, c, report), []byte(text))
				} else if !report.Diagnostics.HasErrors() {
					f.add("we accept what Kubernetes refuses: "+err.Error(), []byte(text))
				}
			}
			if accepted < count/10 {
				t.Errorf("only %d of %d were valid", accepted, count)
			}
			t.Logf("%d of %d were valid", accepted, count)
		})
	}
}

func loadThroughKubeadm(t *testing.T, c pair, text, group, file string) (runtime.Object, error) {
	config, err := theirKubeadm(text)
	if err != nil {
		return nil, err
	}
	written, err := config.ComponentConfigs[group].Marshal()
	if err != nil {
		return nil, err
	}
	return c.theirs(write(t, file, written))
}

// differenceFrom says how a report on one config differs from a component's view of it, or returns "".
func differenceFrom(want runtime.Object, c pair, report *check.Report) string {
	for _, d := range report.Diagnostics {
		if d.Severity == diag.Error && !c.startUp("", d) {
			return "we alone refuse: " + d.String()
		}
	}
	got := report.Results[0].Config
	if c.Kind().Kind == "KubeProxyConfiguration" {
		internal, err := proxyscheme.Scheme.ConvertToVersion(got, runtime.InternalGroupVersioner)
		if err != nil {
			return err.Error()
		}
		got = internal
	}
	problem := ""
	tree.Compare(essence(want), essence(got), func(path tree.Path, a, b *tree.Node) {
		problem += fmt.Sprintf("%s is %s, and in Kubernetes %s\n", path, show(b), show(a))
	})
	return problem
}

func TestKubeadmsCommandLines(t *testing.T) {
	checkText := kubeadmChecker(t, t.TempDir())
	const others = "controllerManager: {extraArgs: [{name: controllers, value: '*'}]}\n" +
		"scheduler: {extraArgs: [{name: v, value: '2'}]}\n"
	for _, args := range []string{
		"{name: v, value: '2'}",
		"{name: authorization-config, value: /a.yaml}",
		"{name: authorization-mode, value: 'RBAC,Unheard'}",
		"{name: service-account-issuer, value: a}, {name: service-account-issuer, value: b}",
	} {
		for _, rest := range kubeadmFiles {
			text := kubeadmCluster + "apiServer: {extraArgs: [" + args + "]}\n" + others + rest
			config, err := theirKubeadm(text)
			if err != nil {
				t.Fatal(err)
			}
			pods := controlplane.GetStaticPodSpecs(&config.ClusterConfiguration, &config.LocalAPIEndpoint, []kubeadm.EnvVar{})
			results := checkText(text).Results
			for i, program := range []string{"kube-apiserver", "kube-controller-manager", "kube-scheduler"} {
				// The address is the machine's.
				want := slices.DeleteFunc(pods[program].Spec.Containers[0].Command[1:], func(word string) bool {
					return strings.HasPrefix(word, "--advertise-address=")
				})
				var got []string
				for _, word := range results[i].Setup.Flags {
					got = append(got, word.Text)
				}
				if !slices.Equal(got, want) {
					t.Errorf("for\n%s\nwe give %s\n%q\nand kubeadm\n%q", text, program, got, want)
				}
			}
		}
	}
}

func TestKubeadmsOwnGates(t *testing.T) {
	checkText := kubeadmChecker(t, t.TempDir())
	names := []string{"PublicKeysECDSA", "NodeLocalCRISocket", "ControlPlaneKubeletLocalMode", "NodeSwap"}
	for name := range features.InitFeatureGates {
		names = append(names, name)
	}
	for _, name := range names {
		isRefused := checkText(kubeadmCluster + "featureGates: {" + name + ": true}").Diagnostics.HasErrors()
		if isRefused == features.Supports(features.InitFeatureGates, name) {
			t.Errorf("kubeadm and we disagree on %s", name)
		}
	}
}
