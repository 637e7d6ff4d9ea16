package apiserver_test

import (
	"context"
	"fmt"

	"github.com/componentconfig/componentconfig/kinds/apiserver"
	"github.com/componentconfig/componentconfig/loader"
)

func Example() {
	l, _ := loader.New(apiserver.AuditPolicy("1.36"))
	l.Sources.Documents = []loader.Document{{Name: "apiserver.yaml", Data: []byte(`
apiVersion: audit.k8s.io/v1
kind: Policy
rules:
- level: Metadata
- level: None
  users: [system:kube-proxy]
`)}}
	res, _ := l.Load(context.Background())
	fmt.Println(res.Warnings[0].Message)
	// Output: this rule and any after it never apply, because the one before matches every request
}
