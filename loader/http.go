package loader

import (
	"fmt"
	"net/http"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/internal/render"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Configz returns a handler that serves the config in effect as Kubernetes'
// /configz does: a JSON object that holds it under a name, such as
// "kubeletconfig". Secrets are always masked.
//
// With ?version=v1beta2 the config is in that version, and with ?origins the
// object also has "origins", which says who set each value.
func (w *Watcher[T]) Configz(name string) http.Handler { return configz(name, w.Current) }

// Configz is [Watcher.Configz] for a config that is loaded once.
func (r *Result[T]) Configz(name string) http.Handler {
	return configz(name, func() *Result[T] { return r })
}

func configz[T runtime.Object](name string, current func() *Result[T]) http.Handler {
	return readOnly(func(rw http.ResponseWriter, req *http.Request) {
		query := req.URL.Query()
		doc, err := render.NewDocument(current().loaded, query.Get("version"), false)
		if err != nil {
			http.Error(rw, diag.Printable(err.Error()), http.StatusBadRequest)
			return
		}
		body := &tree.Node{Kind: tree.Map, Children: []*tree.Node{doc.Shown.WithKey(name)}}
		if query.Has("origins") && query.Get("origins") != "false" {
			body.Children = append(body.Children, doc.OriginTable())
		}
		rw.Header().Set("Content-Type", "application/json")
		_, _ = rw.Write(tree.AppendJSON(nil, body)) // there is no one left to tell
	})
}

// Healthz returns a handler that answers "ok", followed by the reason if the
// files as they are now aren't in effect. The status is 200 even then: the
// component runs on its last good config, and a restart would stop it.
func (w *Watcher[T]) Healthz() http.Handler {
	return readOnly(func(rw http.ResponseWriter, _ *http.Request) {
		body := "ok"
		if problem := w.Problem(); problem != nil {
			body += "\nthe config files changed, and the last good config is still in effect:\n"
			for line := range strings.SplitSeq(problem.Error(), "\n") {
				body += fmt.Sprintln(diag.Printable(line))
			}
		}
		rw.Header().Set("Content-Type", "text/plain; charset=utf-8")
		_, _ = rw.Write([]byte(body)) // there is no one left to tell
	})
}

func readOnly(serve http.HandlerFunc) http.Handler {
	return http.HandlerFunc(func(rw http.ResponseWriter, req *http.Request) {
		rw.Header().Set("X-Content-Type-Options", "nosniff")
		if req.Method != http.MethodGet && req.Method != http.MethodHead {
			rw.Header().Set("Allow", "GET, HEAD")
			http.Error(rw, "only GET is served", http.StatusMethodNotAllowed)
			return
		}
		serve(rw, req)
	})
}
