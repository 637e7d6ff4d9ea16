package operator

import (
	"net/http"

	"k8s.io/client-go/transport"
)

// logRequestsLater lets a reload turn on the log of requests, which client-go itself
// gives only to the clients that are made while the verbosity is high.
func logRequestsLater(next http.RoundTripper) http.RoundTripper {
	var wrapped http.RoundTripper = &requestLog{next: next}
	getsOwnLog := transport.DebugWrappers(wrapped) != wrapped
	if getsOwnLog {
		return next
	}
	return wrapped
}

// requestLog lets client-go decide for each request whether to log it.
type requestLog struct{ next http.RoundTripper }

func (l *requestLog) RoundTrip(request *http.Request) (*http.Response, error) {
	return transport.DebugWrappers(l.next).RoundTrip(request)
}

// WrappedRoundTripper lets client-go reach the connections underneath, as to close idle ones.
func (l *requestLog) WrappedRoundTripper() http.RoundTripper { return l.next }
