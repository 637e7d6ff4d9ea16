package main

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/componentconfig/componentconfig/configtest"
	"github.com/componentconfig/componentconfig/examples/registration/api"
	v3 "github.com/componentconfig/componentconfig/examples/registration/api/v3"
	"github.com/componentconfig/componentconfig/internal/sample"
	"github.com/componentconfig/componentconfig/internal/sample/cluster"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"registration": main}) }

func TestRoundTrip(t *testing.T) { configtest.RoundTrip(t, api.Scheme(), configtest.Options{}) }

const (
	// twoDoses is a spec that only v3 can hold.
	twoDoses = `name: old, doses: [{vaccine: A, date: d1}, {vaccine: B, date: d2}]`
	// renamedAndWhole is that spec, as wantSpec prints it, after a client has changed its name and nothing else.
	renamedAndWhole = "new[{A d1} {B d2}]"
)

func TestBehindARealAPIServer(t *testing.T) {
	c := deploy(t)
	c.installCRD()

	// A client of an older version changes the name, with an update or with server-side apply.
	for _, version := range []string{"v1", "v2"} {
		name := "updated-" + version
		c.create(name)
		c.rename(version, name, c.Call("GET", c.url(version, "/"+name), ""))
		c.wantSpec(name, renamedAndWhole)

		name = "applied-" + version
		c.apply("clinic", "v3", name, twoDoses)
		c.apply("kubectl", version, name, "name: new")
		c.wantSpec(name, renamedAndWhole)
	}

	// It changes the one dose that it can see.
	c.apply("kubectl", "v2", "applied-v2", "name: new, vaccine: C")
	c.wantSpec("applied-v2", "new[{C } {B d2}]")

	// It gets the objects from a list, which the webhook converts in one review.
	const created, earlier = 70, 4
	for i := range created {
		c.create(fmt.Sprint("listed-", i))
	}
	var list struct{ Items []json.RawMessage }
	if err := json.Unmarshal(c.Call("GET", c.url("v1", ""), ""), &list); err != nil {
		t.Fatal(err)
	}
	if len(list.Items) != created+earlier {
		t.Fatalf("the list has %d items, want %d", len(list.Items), created+earlier)
	}
	listedName := regexp.MustCompile(`listed-\d+`)
	for _, item := range list.Items {
		if name := string(listedName.Find(item)); name != "" {
			c.rename("v1", name, item)
			c.wantSpec(name, renamedAndWhole)
		}
	}
}

// deployment is a cluster with the example's webhook beside it.
type deployment struct {
	*cluster.Cluster
	t       *testing.T
	webhook string // the webhook's address
}

func deploy(t *testing.T) *deployment {
	c := &deployment{Cluster: cluster.Start(t), t: t, webhook: "127.0.0.1:" + sample.FreePort(t)}
	c.Run("registration", "--listen="+c.webhook, "--tls-cert-file=cert", "--tls-private-key-file=key")
	c.Await("https://" + c.webhook + "/healthz")
	return c
}

// installCRD creates the example's CRD, with the webhook's local address in place of its service.
func (c *deployment) installCRD() {
	manifest, err := os.ReadFile("manifests/crd.yaml")
	if err != nil {
		c.t.Fatal(err)
	}
	bundle := base64.StdEncoding.EncodeToString(c.Authority)
	local := fmt.Sprintf("url: https://%s/convert\n        caBundle: %s", c.webhook, bundle)
	crd := regexp.MustCompile(`(?s)service:.*port: 9443`).ReplaceAllString(string(manifest), local)
	c.Call("POST", c.Server+"/apis/apiextensions.k8s.io/v1/customresourcedefinitions", crd)
	c.Await(c.url("v3", ""))
}

func (c *deployment) url(version, rest string) string {
	return c.Server + "/apis/vaccine.example.com/" + version + "/namespaces/default/registrations" + rest
}

func registration(version, name, spec string) string {
	const format = "apiVersion: vaccine.example.com/%s\nkind: Registration\nmetadata: {name: %s}\nspec: {%s}\n"
	return fmt.Sprintf(format, version, name, spec)
}

func (c *deployment) create(name string) {
	c.Call("POST", c.url("v3", ""), registration("v3", name, twoDoses))
}

// rename writes back an object that was read, with a new name in its spec.
func (c *deployment) rename(version, name string, object []byte) {
	c.Call("PUT", c.url(version, "/"+name), strings.ReplaceAll(string(object), `"name":"old"`, `"name":"new"`))
}

func (c *deployment) apply(manager, version, name, spec string) {
	c.Call("PATCH", c.url(version, "/"+name+"?force=true&fieldManager="+manager), registration(version, name, spec))
}

func (c *deployment) wantSpec(name, want string) {
	c.t.Helper()
	var stored v3.Registration
	if err := json.Unmarshal(c.Call("GET", c.url("v3", "/"+name), ""), &stored); err != nil {
		c.t.Fatal(err)
	}
	if got := fmt.Sprint(stored.Spec.Name, stored.Spec.Doses); got != want {
		c.t.Errorf("%s: got %s, want %s", name, got, want)
	}
	if stored.Annotations != nil {
		c.t.Errorf("%s: v3 holds everything, but has the annotations %v", name, stored.Annotations)
	}
}
