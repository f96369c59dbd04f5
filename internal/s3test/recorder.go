package s3test

import (
	"bytes"
	"io"
	"net/http"
	"net/url"
	"sync"

	"github.com/aws/aws-sdk-go-v2/service/s3"
)

// A Request is what the SDK sent.
type Request struct {
	Method string
	URL    *url.URL
	Header http.Header
	Body   string
}

type recorder struct {
	next s3.HTTPClient

	mu       sync.Mutex
	requests []Request
}

func (r *recorder) Do(request *http.Request) (*http.Response, error) {
	var body []byte
	if request.Body != nil && request.Body != http.NoBody {
		var err error
		if body, err = io.ReadAll(request.Body); err != nil {
			return nil, err
		}
		request.Body = io.NopCloser(bytes.NewReader(body))
	}
	r.mu.Lock()
	r.requests = append(r.requests, Request{request.Method, request.URL, request.Header.Clone(), string(body)})
	r.mu.Unlock()
	return r.next.Do(request)
}

// Requests returns the requests sent since it was last called.
func (r *recorder) Requests() []Request {
	r.mu.Lock()
	defer r.mu.Unlock()
	requests := r.requests
	r.requests = nil
	return requests
}
