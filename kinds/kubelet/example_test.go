package kubelet_test

import (
	"context"
	"fmt"

	"github.com/componentconfig/componentconfig/kinds/kubelet"
	"github.com/componentconfig/componentconfig/loader"
)

func Example() {
	l, _ := loader.New(kubelet.Spec("1.36"))
	l.Sources.Documents = []loader.Document{{Name: "kubelet.yaml", Data: []byte(`
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
maxParallelImagePulls: 5
`)}}
	res, _ := l.Load(context.Background())
	fmt.Println(res.Config.MaxPods, *res.Config.SerializeImagePulls)
	// Output: 110 false
}
