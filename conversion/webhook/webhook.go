// Package webhook serves a converter to the Kubernetes API server, as the
// conversion webhook of a CustomResourceDefinition.
package webhook

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/componentconfig/componentconfig/conversion"
)

// Handler answers ConversionReview requests of apiextensions.k8s.io/v1. It is safe for concurrent use.
type Handler struct {
	// MaxBodyBytes bounds a request, which holds a whole list. The default is 64 MiB.
	MaxBodyBytes int64

	converter                *conversion.Converter
	calls, failures, objects atomic.Uint64
}

// New returns the handler for a converter's kinds.
func New(c *conversion.Converter) *Handler { return &Handler{converter: c} }

// Stats holds counters that only grow, for any metrics library to read.
type Stats struct {
	// Calls counts requests, and Failures those that were refused or whose conversion failed.
	Calls, Failures uint64
	// Objects counts those that were converted.
	Objects uint64
}

// Stats returns the counts so far.
func (h *Handler) Stats() Stats { return Stats{h.calls.Load(), h.failures.Load(), h.objects.Load()} }

// Healthz returns a handler that answers "ok". A webhook has no state that could make it unwell.
func (*Handler) Healthz() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("ok")) })
}

var reviewType = metav1.TypeMeta{APIVersion: "apiextensions.k8s.io/v1", Kind: "ConversionReview"}

type request struct {
	UID               string           `json:"uid"`
	DesiredAPIVersion string           `json:"desiredAPIVersion"`
	Objects           []jsontext.Value `json:"objects"`
}

// ServeHTTP answers a review that can be read with status 200, also when the conversion fails, as the API server expects.
func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.calls.Add(1)
	req, status, err := h.read(w, r)
	if err != nil {
		h.failures.Add(1)
		http.Error(w, err.Error(), status)
		return
	}
	converted, err := h.convertAll(req)
	result := metav1.Status{Status: metav1.StatusSuccess}
	if err != nil {
		h.failures.Add(1)
		converted, result = nil, metav1.Status{Status: metav1.StatusFailure, Message: err.Error()}
	}
	h.objects.Add(uint64(len(converted)))

	// The objects are valid JSON already, so they are joined and not encoded again.
	uid, _ := jsontext.AppendQuote(nil, req.UID)
	outcome, _ := json.Marshal(result, kubernetesJSON) // a status always marshals
	w.Header().Set("Content-Type", "application/json")
	_, _ = fmt.Fprintf(w, `{"apiVersion":%q,"kind":%q,"response":{"uid":%s,"result":%s,"convertedObjects":[`, reviewType.APIVersion, reviewType.Kind, uid, outcome)
	_, _ = w.Write(append(bytes.Join(converted, []byte(",")), "]}}\n"...)) // there is no one left to tell
}

func (h *Handler) read(w http.ResponseWriter, r *http.Request) (*request, int, error) {
	if r.Method != http.MethodPost {
		w.Header().Set("Allow", http.MethodPost)
		return nil, http.StatusMethodNotAllowed, errors.New("a ConversionReview is sent with POST")
	}
	if media, _, _ := mime.ParseMediaType(cmp.Or(r.Header.Get("Content-Type"), "application/json")); media != "application/json" {
		return nil, http.StatusUnsupportedMediaType, errors.New("a ConversionReview is sent as application/json")
	}
	var review struct {
		metav1.TypeMeta
		Request *request `json:"request"`
	}
	limit := cmp.Or(h.MaxBodyBytes, 64<<20)
	var body bytes.Buffer
	body.Grow(int(min(max(r.ContentLength, 0), 1<<20)) + bytes.MinRead)
	if _, err := body.ReadFrom(http.MaxBytesReader(w, r.Body, limit)); errors.As(err, new(*http.MaxBytesError)) {
		return nil, http.StatusRequestEntityTooLarge, fmt.Errorf("the request is larger than the limit of %d bytes", limit)
	} else if err != nil {
		return nil, http.StatusBadRequest, err
	}
	if json.Unmarshal(body.Bytes(), &review, jsontext.AllowDuplicateNames(true)) != nil || review.TypeMeta != reviewType || review.Request == nil {
		return nil, http.StatusBadRequest, errors.New("the body is not a ConversionReview of apiextensions.k8s.io/v1 with a request")
	}
	return review.Request, 0, nil
}

// convertAll shares a long list among the cores. Of several errors it returns the first object's.
func (h *Handler) convertAll(req *request) ([][]byte, error) {
	const perWorker = 32
	converted, errs := make([][]byte, len(req.Objects)), make([]error, len(req.Objects))
	var next atomic.Int64
	work := func() {
		for i := int(next.Add(1)) - 1; i < len(converted); i = int(next.Add(1)) - 1 {
			converted[i], errs[i] = h.convert(req.Objects[i], req.DesiredAPIVersion)
		}
	}
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(converted)/perWorker) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
	for i, err := range errs {
		if err != nil {
			return nil, fmt.Errorf("%s: %w", nameOf(req.Objects[i], i), err)
		}
	}
	return converted, nil
}
