package scheduler_test

import (
	"context"
	"fmt"

	"github.com/componentconfig/componentconfig/kinds/scheduler"
	"github.com/componentconfig/componentconfig/loader"
)

func Example() {
	l, _ := loader.New(scheduler.Spec("1.36"))
	l.Sources.Documents = []loader.Document{{Name: "scheduler.yaml", Data: []byte(`
apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
profiles:
- pluginConfig:
  - name: NodeResourceFit
`)}}
	res, _ := l.Load(context.Background())
	fmt.Println(res.Warnings[0].Hint)
	// Output: did you mean "NodeResourcesFit"?
}
