package kubelet_test

import (
	"testing"

	"github.com/componentconfig/componentconfig/kinds/internal/kindtest"
	"github.com/componentconfig/componentconfig/kinds/kubelet"
)

func TestCommandLine(t *testing.T) {
	kindtest.RunFlags(t, kubelet.Kind(), []kindtest.FlagCase{
		{Flags: "kubelet --max_pods 5 -v=2 --windows-service --node-labels=node.kubernetes.io/a=b,c"},
		{
			Release: "1.34",
			Flags:   "--pod-infra-container-image=a",
			Want:    "warning --pod-infra-container-image",
			Says:    "removed in 1.35",
		},
		{
			Release: "1.35",
			Flags:   "--pod-infra-container-image=a",
			Want:    "error --pod-infra-container-image",
			Says:    "removed in 1.35",
		},
		{Flags: "--network-plugin=cni", Want: "error --network-plugin", Says: "removed in 1.24"},
		{Flags: "--shutdown-grace-period=1m", Want: "error --shutdown-grace-period", Says: "has no flag"},
		{Flags: "--static-pod-path=/a", Want: "error --static-pod-path", Says: "--pod-manifest-path"},
		{Flags: "--etcd-servers=a", Want: "error --etcd-servers", Says: "belongs to kube-apiserver"},
		{Flags: "--instance-config=a", Want: "error --instance-config"},
		{Flags: "--feature-gates=PodSecurity=true", Want: "error --feature-gates", Says: "removed in 1.28"},
		{Flags: "--node-labels=node-role.kubernetes.io/worker=", Want: "error --node-labels", Says: "may not"},
		{Flags: "--node-labels=a=b/c", Want: "error --node-labels", Says: "label's value"},
		{Flags: "--node-labels=a=b/c --node-labels=a=b"},
		{Flags: "--node-labels=$LABELS --max-pods=$PODS"},
		{
			Flags: "--register-with-taints=a:NoSchedule,a=b:NoSchedule",
			Want:  "error --register-with-taints",
			Says:  "same key",
		},
		{
			Flags: "--register-with-taints=a:NoSchedule --register-with-taints=b:NoSchedule",
			Want:  "warning --register-with-taints",
		},
		{Flags: "--node-ip=192.0.2.1,192.0.2.2", Want: "error --node-ip"},
		{Flags: "--node-ip=host", Want: "warning --node-ip"},
		{Flags: "--cloud-provider=aws", Want: "error --cloud-provider"},
		{Release: "1.30", Flags: "--cloud-provider=gce"},
		{Flags: "--exit-on-lock-contention", Want: "error --exit-on-lock-contention", Says: "--lock-file"},
		{Flags: "--exit-on-lock-contention", IsPart: true},
		{Flags: "--image-gc-high-threshold=50", Want: "error --image-gc-high-threshold"},
		{Flags: "--image-gc-high-threshold=50", IsPart: true},
		{Flags: "--image-gc-high-threshold=50 --config=/elsewhere"},
		{Flags: "--image-gc-high-threshold=50 --image-gc-low-threshold=$LOW"},
		{Flags: "--image-gc-high-threshold=50 $MORE"},
		{Flags: "--image-gc-high-threshold=50 --hostname-override=$NAME", Want: "error --image-gc-high-threshold"},
	})
}
