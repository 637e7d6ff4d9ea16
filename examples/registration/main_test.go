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
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"registration": main}) }

func TestRoundTrip(t *testing.T) { configtest.RoundTrip(t, api.Scheme(), configtest.Options{}) }

func TestBehindARealAPIServer(t *testing.T) {
	c := startCluster(t)
	manifest, err := os.ReadFile("manifests/crd.yaml")
	if err != nil {
		t.Fatal(err)
	}
	local := fmt.Sprintf("url: https://%s/convert\n        caBundle: %s", c.webhook, base64.StdEncoding.EncodeToString(c.authority))
	c.call("POST", c.server+"/apis/apiextensions.k8s.io/v1/customresourcedefinitions", regexp.MustCompile(`(?s)service:.*port: 9443`).ReplaceAllString(string(manifest), local))
	url := func(version, rest string) string {
		return c.server + "/apis/vaccine.example.com/" + version + "/namespaces/default/registrations" + rest
	}
	object := func(version, name, spec string) string {
		return fmt.Sprintf("apiVersion: vaccine.example.com/%s\nkind: Registration\nmetadata: {name: %s}\nspec: {%s}\n", version, name, spec)
	}
	check := func(name, want string) {
		t.Helper()
		var got v3.Registration
		if err := json.Unmarshal(c.call("GET", url("v3", "/"+name), ""), &got); err != nil || fmt.Sprint(got.Spec.Name, got.Spec.Doses) != want || got.Annotations != nil {
			t.Errorf("%s: got %+v with %v, want %s (%v)", name, got.Spec, got.Annotations, want, err)
		}
	}
	c.await(url("v3", ""))
	const doses, intact = `name: old, doses: [{vaccine: A, date: d1}, {vaccine: B, date: d2}]`, "new[{A d1} {B d2}]"
	rename := strings.NewReplacer(`"name":"old"`, `"name":"new"`)

	for _, version := range []string{"v1", "v2"} {
		name := "updated-" + version
		c.call("POST", url("v3", ""), object("v3", name, doses))
		c.call("PUT", url(version, "/"+name), rename.Replace(string(c.call("GET", url(version, "/"+name), ""))))
		check(name, intact)

		name = "applied-" + version
		c.call("PATCH", url("v3", "/"+name+"?fieldManager=clinic"), object("v3", name, doses))
		c.call("PATCH", url(version, "/"+name+"?fieldManager=kubectl&force=true"), object(version, name, "name: new"))
		check(name, intact)
	}
	c.call("PATCH", url("v2", "/applied-v2?fieldManager=kubectl&force=true"), object("v2", "applied-v2", "name: new, vaccine: C"))
	check("applied-v2", "new[{C } {B d2}]")

	for i := range 70 {
		c.call("POST", url("v3", ""), object("v3", fmt.Sprint("listed-", i), doses))
	}
	var list struct{ Items []json.RawMessage }
	if err := json.Unmarshal(c.call("GET", url("v1", ""), ""), &list); err != nil || len(list.Items) != 74 {
		t.Fatal(len(list.Items), err)
	}
	for _, item := range list.Items {
		if name := regexp.MustCompile(`listed-\d+`).Find(item); name != nil {
			c.call("PUT", url("v1", "/"+string(name)), rename.Replace(string(item)))
			check(string(name), intact)
		}
	}
}
