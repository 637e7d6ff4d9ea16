// Package cluster runs a real API server and its etcd on loopback, for the examples' tests.
package cluster

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/componentconfig/componentconfig/internal/sample"
)

const kubeconfig = `apiVersion: v1
kind: Config
current-context: test
contexts: [{name: test, context: {cluster: test, user: admin}}]
clusters: [{name: test, cluster: {server: %q, certificate-authority: cert}}]
users: [{name: admin, user: {token: token}}]
`

// Cluster is an API server that runs until a test ends.
type Cluster struct {
	// Dir is where programs run. It has the files "cert" and "key" for a server on loopback, and "kubeconfig".
	Dir string
	// Server is the API server's URL.
	Server string
	// Authority is the certificate in "cert".
	Authority []byte
	// Client trusts that certificate, and sends no credentials.
	Client *http.Client

	t *testing.T
}

// needProgram skips the test if a program is missing, except in CI.
func needProgram(t *testing.T, program string) {
	t.Helper()
	_, err := exec.LookPath(program)
	if err == nil {
		return
	}
	if os.Getenv("CI") != "" {
		t.Fatal(err)
	}
	t.Skipf("%s is not on the PATH; .ci/run shows how to install it", program)
}

// Start returns once the API server is ready.
func Start(t *testing.T) *Cluster {
	needProgram(t, "etcd")
	needProgram(t, "kube-apiserver")

	authority, key := SelfSigned(t)
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(authority)
	transport := &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS12}}
	port := sample.FreePort(t)
	server := "https://127.0.0.1:" + port
	files := map[string]string{
		"cert":       string(authority),
		"key":        string(key),
		"tokens":     "token,admin,1,system:masters\n",
		"kubeconfig": fmt.Sprintf(kubeconfig, server),
	}
	c := &Cluster{
		Dir:       sample.Write(t, t.TempDir(), files),
		Server:    server,
		Authority: authority,
		Client:    &http.Client{Timeout: time.Minute, Transport: transport},
		t:         t,
	}

	etcd := "http://127.0.0.1:" + sample.FreePort(t)
	peer := "http://127.0.0.1:" + sample.FreePort(t)
	c.Run("etcd", "--data-dir=etcd", "--unsafe-no-fsync",
		"--listen-client-urls="+etcd, "--advertise-client-urls="+etcd,
		"--listen-peer-urls="+peer, "--initial-advertise-peer-urls="+peer, "--initial-cluster=default="+peer)
	c.Run("kube-apiserver", "--etcd-servers="+etcd,
		"--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--secure-port="+port,
		"--tls-cert-file=cert", "--tls-private-key-file=key", "--token-auth-file=tokens",
		"--endpoint-reconciler-type=none", "--service-cluster-ip-range=10.0.0.0/24",
		"--service-account-issuer=https://127.0.0.1", "--service-account-key-file=key", "--service-account-signing-key-file=key")
	c.Await(c.Server + "/readyz")
	c.Await(c.Server + "/api/v1/namespaces/default")
	return c
}

// Try sends a request as the administrator, and returns the response's body or the reason why there is none.
func (c *Cluster) Try(method, url, body string) (text []byte, ok bool) {
	request, err := http.NewRequestWithContext(c.t.Context(), method, url, strings.NewReader(body))
	if err != nil {
		c.t.Fatal(err)
	}
	contentType := "application/yaml"
	if method == http.MethodPatch {
		contentType = "application/apply-patch+yaml"
	}
	request.Header.Set("Content-Type", contentType)
	request.Header.Set("Authorization", "Bearer token")
	response, err := c.Client.Do(request)
	if err != nil {
		return []byte(err.Error()), false
	}
	defer response.Body.Close() //nolint:errcheck // it was only read
	text, err = io.ReadAll(response.Body)
	return text, err == nil && response.StatusCode < 300
}

// Call is Try for a request that must succeed.
func (c *Cluster) Call(method, url, body string) []byte {
	c.t.Helper()
	text, ok := c.Try(method, url, body)
	if !ok {
		c.t.Fatalf("%s %s: %s", method, url, text)
	}
	return text
}

// Await waits until a URL can be fetched, and its body has all of some texts.
func (c *Cluster) Await(url string, texts ...string) {
	c.t.Helper()
	Eventually(c.t, func() error {
		body, ok := c.Try("GET", url, "")
		if !ok {
			return fmt.Errorf("GET %s: %s", url, body)
		}
		for _, text := range texts {
			if !strings.Contains(string(body), text) {
				return fmt.Errorf("%s lacks %s:\n%s", url, text, body)
			}
		}
		return nil
	})
}

// Eventually waits until a function returns nil. Its limit is long enough for a machine that is busy with other work.
func Eventually(t *testing.T, try func() error) {
	t.Helper()
	deadline := time.Now().Add(2 * time.Minute)
	for {
		err := try()
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
		time.Sleep(50 * time.Millisecond)
	}
}
