//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/componentconfig/componentconfig/internal/sample"
	"github.com/componentconfig/componentconfig/internal/sample/cluster"
)

// The lease is long, so that a busy machine doesn't cost the leader its place.
const commonConfig = `apiVersion: operator.config.example.com/v1beta2
kind: OperatorConfiguration
leaderElection: {resourceName: greeter, resourceNamespace: shop, leaseDuration: 301s, renewDeadline: 200s, retryPeriod: 250ms}
cache: {namespaces: [shop]}
controller: {groupKindConcurrency: {ConfigMap: 3}}
featureGates: {FastSync: true}
`

const (
	leading    = `leader_election_master_status{name="greeter"} 1`
	following  = `leader_election_master_status{name="greeter"} 0`
	inEffect   = `config_last_reload_successful{kind="OperatorConfiguration"} 1`
	heldBack   = `config_last_reload_successful{kind="OperatorConfiguration"} 0`
	restartDue = `config_restart_required{kind="OperatorConfiguration"} 1`
)

// replica is one process of the operator.
type replica struct {
	*cluster.Program
	url string // of its metrics server
}

// deployment is a cluster with a ConfigMap's volume, for replicas to read.
type deployment struct {
	*cluster.Cluster
	t           *testing.T
	generations int
}

func TestTwoReplicasOnARealAPIServer(t *testing.T) {
	d := &deployment{Cluster: cluster.Start(t), t: t}
	d.Call("POST", d.Server+"/api/v1/namespaces", "{apiVersion: v1, kind: Namespace, metadata: {name: shop}}")
	unwatched := d.createConfigMap("default", "unwatched")
	first := d.createConfigMap("shop", "first")
	d.mount("logging: {format: json}\ngreeting: one")

	// The replicas elect a leader by the file's settings.
	leader := d.start("http")
	d.Await(leader.url+"/metrics", leading, inEffect, `controller_runtime_max_concurrent_reconciles{controller="configmap"} 3`)
	follower := d.start("https", "--metrics-cert-path=.", "--metrics-cert-name=cert", "--metrics-cert-key=key")
	replicas := []replica{leader, follower}
	d.Await(follower.url+"/metrics", following, inEffect)
	d.Await(d.Server+"/apis/coordination.k8s.io/v1/namespaces/shop/leases/greeter", `"leaseDurationSeconds":301`)
	d.Await(first, `"greeting":"one"`)
	d.wantUnauthorized(follower.url + "/configz")

	// A swap changes the controller's behaviour and the verbosity, on both.
	const requestLine = `"msg":"Response"` // client-go logs each at verbosity 6
	if strings.Contains(follower.Log(), requestLine) {
		t.Error("requests are logged at verbosity 0")
	}
	d.mount("logging: {format: json, verbosity: 6}\ngreeting: two")
	d.Await(first, `"greeting":"two"`)
	for _, r := range replicas {
		d.Await(r.url+"/configz", `"greeting":"two"`)
		d.awaitLog(r, requestLine)
	}

	// A bad file changes nothing, and neither does one that needs a restart.
	d.mount("logging: {format: json}\ngreeting: three\nwebhook: {port: many}")
	for _, r := range replicas {
		d.Await(r.url+"/metrics", heldBack, `config_reloads_total{kind="OperatorConfiguration",result="refused"} 1`)
		d.awaitLog(r, "config.yaml:9:17")
	}
	d.Await(d.createConfigMap("shop", "second"), `"greeting":"two"`)
	d.mount("logging: {format: json}\ngreeting: three\nwebhook: {port: 9444}")
	for _, r := range replicas {
		d.Await(r.url+"/metrics", heldBack, restartDue)
		d.Await(r.url+"/configz", `"greeting":"two"`)
	}

	// The follower takes over, and goes on following the file.
	d.stop(leader)
	d.Await(follower.url+"/metrics", leading)
	d.mount("logging: {format: json}\ngreeting: four")
	d.Await(first, `"greeting":"four"`)
	d.Await(follower.url+"/metrics", inEffect)

	if body := string(d.Call("GET", unwatched, "")); strings.Contains(body, `"greeting"`) {
		t.Errorf("a ConfigMap outside cache.namespaces was changed: %s", body)
	}
	for line := range strings.Lines(leader.Log()) {
		if !json.Valid([]byte(line)) {
			t.Errorf("a line of the log is not JSON: %s", line)
		}
	}
}

// mount does what the kubelet does when a ConfigMap changes: it writes a new folder, and swaps a link to it.
func (d *deployment) mount(settings string) {
	d.generations++
	volume := filepath.Join(d.Dir, "volume")
	generation := fmt.Sprint("..", d.generations)
	sample.Write(d.t, volume, map[string]string{generation + "/config.yaml": commonConfig + settings})
	d.must(os.Symlink(generation, filepath.Join(volume, "..data_tmp")))
	d.must(os.Rename(filepath.Join(volume, "..data_tmp"), filepath.Join(volume, "..data")))
	if d.generations == 1 {
		d.must(os.Symlink("..data/config.yaml", filepath.Join(volume, "config.yaml")))
	}
	d.must(os.RemoveAll(filepath.Join(volume, fmt.Sprint("..", d.generations-1))))
}

// start runs a replica whose metrics server is expected to speak a scheme.
func (d *deployment) start(scheme string, flags ...string) replica {
	metrics := "127.0.0.1:" + sample.FreePort(d.t)
	health := "127.0.0.1:" + sample.FreePort(d.t)
	flags = append(flags, "--kubeconfig=kubeconfig", "--config=volume/config.yaml",
		"--metrics-bind-address="+metrics, "--health-probe-bind-address="+health)
	r := replica{Program: d.Run("operator", flags...), url: scheme + "://" + metrics}
	d.Await("http://" + health + "/readyz")
	return r
}

func (d *deployment) stop(r replica) {
	d.must(r.Process.Signal(syscall.SIGTERM))
	d.must(r.Wait())
}

// createConfigMap makes one that asks for a greeting, and returns its URL.
func (d *deployment) createConfigMap(namespace, name string) string {
	const object = `{apiVersion: v1, kind: ConfigMap, metadata: {name: %s, labels: {operator.example.com/greet: "true"}}}`
	collection := d.Server + "/api/v1/namespaces/" + namespace + "/configmaps"
	d.Call("POST", collection, fmt.Sprintf(object, name))
	return collection + "/" + name
}

func (d *deployment) awaitLog(r replica, text string) {
	d.t.Helper()
	cluster.Eventually(d.t, func() error {
		if !strings.Contains(r.Log(), text) {
			return fmt.Errorf("the log of %s lacks %s", r.url, text)
		}
		return nil
	})
}

func (d *deployment) wantUnauthorized(url string) {
	d.t.Helper()
	response, err := d.Client.Get(url) //nolint:noctx // the client has a timeout
	d.must(err)
	d.must(response.Body.Close())
	if response.StatusCode != http.StatusUnauthorized {
		d.t.Errorf("%s with no token: %s", url, response.Status)
	}
}

func (d *deployment) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}
