package webhook_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/conversion"
	"github.com/componentconfig/componentconfig/conversion/webhook"
	"github.com/componentconfig/componentconfig/examples/registration/api"
)

func handler() *webhook.Handler {
	return webhook.New(conversion.New(api.Scheme(), conversion.Options{}))
}

func review(version string, objects ...string) string {
	return `{"apiVersion":"apiextensions.k8s.io/v1","kind":"ConversionReview","request":{"uid":"u1","desiredAPIVersion":"` + version + `","objects":[` + strings.Join(objects, ",") + "]}}"
}

func object(version, metadata, spec string) string {
	return `{"apiVersion":"vaccine.example.com/` + version + `","kind":"Registration","metadata":{` + metadata + `},"spec":{` + spec + "}}"
}

const v1, v3 = "vaccine.example.com/v1", "vaccine.example.com/v3"

func send(h http.Handler, method, contentType, body string) *httptest.ResponseRecorder {
	request, w := httptest.NewRequestWithContext(context.Background(), method, "/convert", strings.NewReader(body)), httptest.NewRecorder()
	request.Header.Set("Content-Type", contentType)
	h.ServeHTTP(w, request)
	return w
}

func TestAnswers(t *testing.T) {
	h := handler()
	h.MaxBodyBytes = 1000
	cases := []struct {
		method, contentType, body string
		status                    int
		want                      string
	}{
		{"POST", "application/json; charset=utf-8", review(v1, object("v3", `"name":"a","newInKubernetes":1`, `"name":"x"`)), 200, `"spec":{"name":"x"}`},
		{"POST", "application/json", review(v1), 200, `"convertedObjects":[]`},
		{"POST", "application/json", review(v1, object("v3", `"name":"a","newInKubernetes":1`, `"colour":1`)), 200, `Registration \"a\": spec.colour is not known`},
		{"POST", "application/json", review(v1, object("v3", "", `"name":1`)), 200, "object 0: spec.name has a value of the wrong type"},
		{"POST", "application/json", review(v1, object("v9", "", "")), 200, "is not served"},
		{"POST", "application/json", review("other.example.com/v1", object("v3", "", "")), 200, "can't be converted"},
		{"POST", "application/json", review(v3, object("v1", `"annotations":{"vaccine.example.com/conversion-data":"x"}`, "")), 200, "is damaged"},
		{"POST", "application/json", "{}", 400, "not a ConversionReview"},
		{"POST", "application/json", review(strings.Repeat("x", 1000)), 413, "limit of 1000 bytes"},
		{"POST", "text/plain", "", 415, "application/json"},
		{"GET", "", "", 405, "POST"},
	}
	for _, c := range cases {
		if w := send(h, c.method, c.contentType, c.body); w.Code != c.status || !strings.Contains(w.Body.String(), c.want) {
			t.Errorf("want %d with %s, got %d %s", c.status, c.want, w.Code, w.Body)
		}
	}
	if got, want := h.Stats(), (webhook.Stats{Calls: uint64(len(cases)), Failures: uint64(len(cases) - 2), Objects: 1}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

type answer struct {
	Response struct {
		UID              string
		Result           struct{ Status string }
		ConvertedObjects []struct{ Metadata struct{ Name string } }
	}
}

func TestALongListKeepsItsOrder(t *testing.T) {
	objects := make([]string, 300)
	for i := range objects {
		objects[i] = object(fmt.Sprint("v", 1+i%3), fmt.Sprintf(`"name":"%d"`, i), "")
	}
	var got answer
	if err := json.Unmarshal(send(handler(), "POST", "", review(v1, objects...)).Body.Bytes(), &got); err != nil || len(got.Response.ConvertedObjects) != 300 || got.Response.UID != "u1" {
		t.Fatal(got, err)
	}
	for i, obj := range got.Response.ConvertedObjects {
		if obj.Metadata.Name != fmt.Sprint(i) {
			t.Fatalf("object %d is %s", i, obj.Metadata.Name)
		}
	}
}

func FuzzReview(f *testing.F) {
	f.Add(`"doses":[{"vaccine":"A"},{"date":"d"}]`, "", "v3", "v2")
	f.Add(`"vaccine":"A"`, `{"v3":{"spec":{"doses":[{"was":"x","add":{"date":"d"}},{"add":{"vaccine":"B"}}]}}}`, "v2", "v3")
	f.Add(`"name":"n"`, `{"v3":{"spec":{"doses":null,"name":"x"}},"v2":{"spec":{}}}`, "v1", "v2")
	h := handler()
	f.Fuzz(func(t *testing.T, spec, stored, from, to string) {
		metadata := ""
		if quoted, _ := json.Marshal(stored); stored != "" {
			metadata = `"annotations":{"vaccine.example.com/conversion-data":` + string(quoted) + "}"
		}
		w := send(h, "POST", "", review("vaccine.example.com/"+to, object(from, metadata, spec)))
		if w.Code == http.StatusOK && !json.Valid(w.Body.Bytes()) || strings.Contains(w.Body.String(), "function panicked") {
			t.Fatal(w.Body)
		}
	})
}

func ExampleHandler() {
	h := webhook.New(conversion.New(api.Scheme(), conversion.Options{}))
	fmt.Print(send(h, "POST", "application/json", review(v1, object("v2", "", `"name":"x"`))).Body)
	fmt.Printf("%+v\n", h.Stats())
	// Output:
	// {"apiVersion":"apiextensions.k8s.io/v1","kind":"ConversionReview","response":{"uid":"u1","result":{"metadata":{},"status":"Success"},"convertedObjects":[{"kind":"Registration","apiVersion":"vaccine.example.com/v1","metadata":{},"spec":{"name":"x"}}]}}
	// {Calls:1 Failures:0 Objects:1}
}
