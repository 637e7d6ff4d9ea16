package kinds_test

import (
	"context"
	"io"
	"os"

	"github.com/componentconfig/componentconfig/kinds"
)

func ExampleLinter() {
	args := []string{"explain", "kubelet.maxPods", "--kubernetes-version=1.36"}
	kinds.Linter().Run(context.Background(), args, nil, os.Stdout, io.Discard)
	// Output:
	// KIND:       kubelet.config.k8s.io/v1beta1/KubeletConfiguration
	// FIELD:      maxPods
	// ABOUT:      The most pods that the node takes, counting static, DaemonSet and host-network pods. Keep it
	//             within the addresses that the node's network can hand out; in a file, 0 stands for the default.
	// TYPE:       a whole number
	// DEFAULT:    110
	// RANGE:      at least 0
	// FLAG:       --max-pods
	// RELEASES:   1.30 or earlier to 1.37
}
