package operator_test

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/componentconfig/componentconfig/internal/sample"
	"github.com/componentconfig/componentconfig/internal/sample/cluster"
	"github.com/componentconfig/componentconfig/loader"
	"github.com/componentconfig/componentconfig/operator"
	"github.com/componentconfig/componentconfig/operator/internal/toy"
)

// rig is a real manager on loopback. Its API server only reviews tokens, so the manager never gets its lease.
type rig struct {
	t       *testing.T
	dir     string // holds config.yaml, tls.crt and tls.key
	roots   *x509.CertPool
	spec    loader.Spec[*toy.Config]
	live    *operator.Reloader[*toy.Config]
	options manager.Options
	manager manager.Manager
}

func newRig(t *testing.T) *rig {
	certificate, key := cluster.SelfSigned(t)
	files := map[string]string{"tls.crt": string(certificate), "tls.key": string(key)}
	r := &rig{t: t, dir: sample.Write(t, t.TempDir(), files), roots: x509.NewCertPool(), spec: toy.Spec()}
	r.roots.AppendCertsFromPEM(certificate)
	return r
}

func (r *rig) write(body string) {
	const lease = "leaderElection: {resourceNamespace: default}\n"
	sample.Write(r.t, r.dir, map[string]string{"next": toy.Header + lease + body})
	must(r.t, os.Rename(filepath.Join(r.dir, "next"), filepath.Join(r.dir, "config.yaml")))
}

func (r *rig) watch(options operator.WatchOptions[*toy.Config]) {
	l, err := loader.New(r.spec)
	must(r.t, err)
	l.Sources.Config = filepath.Join(r.dir, "config.yaml")
	options.Zap = zap.Options{DestWriter: io.Discard}
	r.live, err = operator.Watch(r.t.Context(), l, options)
	must(r.t, err)
}

func (r *rig) build() {
	apiServer := httptest.NewServer(http.HandlerFunc(review))
	r.t.Cleanup(apiServer.Close)
	connection := &rest.Config{Host: apiServer.URL, ContentConfig: rest.ContentConfig{ContentType: "application/json"}}
	must(r.t, operator.Apply(r.live.Config().Sections(), &r.options, connection))
	var err error
	r.manager, err = manager.New(connection, r.options)
	must(r.t, err)
}

// run starts the manager, and returns a function that stops it.
func (r *rig) run() (stop func()) {
	must(r.t, r.live.AddTo(r.manager, r.options))
	ctx, cancel := context.WithCancel(r.t.Context())
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err := r.manager.Start(ctx); err != nil {
			r.t.Error(err)
		}
	}()
	stop = func() {
		cancel()
		<-done
	}
	r.t.Cleanup(stop)
	return stop
}

// review takes each token for the name of a user, and authorizes the one called admin.
func review(w http.ResponseWriter, request *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	switch {
	case strings.HasSuffix(request.URL.Path, "/tokenreviews"):
		var token authenticationv1.TokenReview
		_ = json.NewDecoder(request.Body).Decode(&token) // a fault shows as a user with no name
		token.Status.Authenticated = true
		token.Status.User.Username = token.Spec.Token
		_ = json.NewEncoder(w).Encode(token)
	case strings.HasSuffix(request.URL.Path, "/subjectaccessreviews"):
		var access authorizationv1.SubjectAccessReview
		_ = json.NewDecoder(request.Body).Decode(&access)
		access.Status.Allowed = access.Spec.User == "admin"
		_ = json.NewEncoder(w).Encode(access)
	default:
		w.WriteHeader(http.StatusForbidden)
	}
}

// get returns the protocol, the status and the body of a response, or why there is none.
func (r *rig) get(url, token string) string {
	transport := &http.Transport{TLSClientConfig: &tls.Config{RootCAs: r.roots}, ForceAttemptHTTP2: true}
	defer transport.CloseIdleConnections()
	request, err := http.NewRequestWithContext(r.t.Context(), http.MethodGet, url, nil)
	must(r.t, err)
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := (&http.Client{Transport: transport, Timeout: time.Minute}).Do(request)
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close() //nolint:errcheck // it was only read
	body, err := io.ReadAll(response.Body)
	must(r.t, err)
	return fmt.Sprintf("%s %d %s", response.Proto, response.StatusCode, body)
}

// await waits until a response has all of some texts, and returns it.
func (r *rig) await(url, token string, texts ...string) (response string) {
	r.t.Helper()
	cluster.Eventually(r.t, func() error {
		response = r.get(url, token)
		for _, text := range texts {
			if !strings.Contains(response, text) {
				return fmt.Errorf("%s lacks %s:\n%s", url, text, response)
			}
		}
		return nil
	})
	return response
}

func freeAddress(t *testing.T) string { return "127.0.0.1:" + sample.FreePort(t) }

func TestTheServersFollowTheFile(t *testing.T) {
	for tlsSection, protocol := range map[string]string{"{}": "HTTP/1.1", "{enableHTTP2: true}": "HTTP/2.0"} {
		r := newRig(t)
		metrics, health, pprof, hooks := freeAddress(t), freeAddress(t), freeAddress(t), freeAddress(t)
		_, hooksPort, err := net.SplitHostPort(hooks)
		must(t, err)
		r.write(fmt.Sprintf(`
metrics: {bindAddress: %q, certDir: %q}
health: {healthProbeBindAddress: %q, readinessEndpointName: /ready}
pprofBindAddress: %q
webhook: {host: 127.0.0.1, port: %s, certDir: %[2]q}
tls: %[6]s
password: hunter2
`, metrics, r.dir, health, pprof, hooksPort, tlsSection))
		r.watch(operator.WatchOptions[*toy.Config]{})
		r.build()
		must(t, r.manager.AddReadyzCheck("ping", healthz.Ping))
		r.manager.GetWebhookServer().Register("/hook", http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
		stop := r.run()

		r.await("http://"+health+"/ready", "", " 200 ")
		r.await("http://"+pprof+"/debug/pprof/", "", " 200 ")
		r.await("https://"+hooks+"/hook", "", protocol+" 200 ")
		for _, path := range []string{"/metrics", "/configz"} {
			r.await("https://"+metrics+path, "", protocol+" 401 ")
			r.await("https://"+metrics+path, "guest", protocol+" 403 ")
			r.await("https://"+metrics+path, "admin", protocol+" 200 ")
		}
		served := r.await("https://"+metrics+"/configz", "admin", `{"config":{`, `"password"`)
		if strings.Contains(served, "hunter2") {
			t.Errorf("the secret is served: %s", served)
		}
		stop()
	}
}

func TestCallersOfMetricsDoNotUseUpTheControllersRequests(t *testing.T) {
	r := newRig(t)
	metrics := freeAddress(t)
	r.write(fmt.Sprintf(`
metrics: {bindAddress: %q, certDir: %q}
health: {healthProbeBindAddress: "0"}
clientConnection: {qps: 0.0001, burst: 2}
`, metrics, r.dir))
	r.watch(operator.WatchOptions[*toy.Config]{})
	r.build()
	r.run()

	r.await("https://"+metrics+"/metrics", "guest", " 403 ") // it takes two reviews
	if !r.manager.GetConfig().RateLimiter.TryAccept() {
		t.Error("no request is left")
	}
}
