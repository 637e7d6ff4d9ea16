package proxy_test

import (
	"context"
	"fmt"

	"github.com/componentconfig/componentconfig/kinds/proxy"
	"github.com/componentconfig/componentconfig/loader"
)

func Example() {
	l, _ := loader.New(proxy.Spec("1.36"))
	l.Sources.Documents = []loader.Document{{Name: "proxy.yaml", Data: []byte(`
apiVersion: kubeproxy.config.k8s.io/v1alpha1
kind: KubeProxyConfiguration
bindAddress: "::"
`)}}
	res, _ := l.Load(context.Background())
	fmt.Println(res.Config.Mode, res.Config.MetricsBindAddress)
	// Output: iptables [::1]:10249
}
