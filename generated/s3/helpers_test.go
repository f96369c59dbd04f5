package s3tools_test

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"testing"

	s3tools "github.com/hookgen/hookgen/generated/s3"
	"github.com/hookgen/hookgen/internal/s3test"
	"github.com/hookgen/hookgen/runtime"
)

// A model calls the tools of one bucket.
type model struct {
	t       *testing.T
	bucket  *s3test.Bucket
	session *runtime.Session
}

func newRegistry(t *testing.T, client s3tools.Client, bucket string) *runtime.Registry {
	t.Helper()
	options := runtime.Options{Logger: slog.New(slog.DiscardHandler)}
	registry, err := runtime.NewRegistry(options, s3tools.New(client, s3tools.Pinned{Bucket: bucket}))
	if err != nil {
		t.Fatal(err)
	}
	return registry
}

func newModel(t *testing.T, bucket *s3test.Bucket) model {
	return model{t, bucket, newRegistry(t, bucket.Client, bucket.Name).NewSession()}
}

// onBoth runs a test against the fake server and the real one.
func onBoth(t *testing.T, test func(*testing.T, model)) {
	s3test.OnBoth(t, func(t *testing.T, bucket *s3test.Bucket) { test(t, newModel(t, bucket)) })
}

// try makes a call that may fail.
func (m model) try(tool, arguments string, values ...any) runtime.Result {
	m.t.Helper()
	result, err := m.session.Call(m.t.Context(), runtime.Call{ID: "1", Name: tool, Arguments: fmt.Appendf(nil, arguments, values...)})
	if err != nil {
		m.t.Fatal(err)
	}
	return result
}

// call makes a call that must succeed, and reads its result.
func (m model) call(tool, arguments string, values ...any) reply {
	m.t.Helper()
	result := m.try(tool, arguments, values...)
	if result.IsError {
		m.t.Fatalf("%s: %s", tool, result.Content)
	}
	var r reply
	if err := json.Unmarshal([]byte(result.Content), &r); err != nil {
		m.t.Fatalf("%s: %v in %.300s", tool, err, result.Content)
	}
	return r
}

// sent returns the one request that was made since the last look.
func (m model) sent() s3test.Request {
	m.t.Helper()
	requests := m.bucket.Requests()
	if len(requests) != 1 {
		m.t.Fatalf("%d requests were sent, want 1", len(requests))
	}
	return requests[0]
}

// A reply has the members of all results that the tests read.
type reply struct {
	Body                  []byte
	BodyText              string
	ContentType           string
	ETag                  string
	Metadata              map[string]string
	UploadID              string `json:"UploadId"`
	VersionID             string `json:"VersionId"`
	NextContinuationToken string
	Cut                   string `json:"_cut"`

	Contents                          []json.RawMessage // objects, and a marker if they are cut
	Deleted, Uploads, Parts, Versions []entry
	TagSet                            []entry
}

type entry struct {
	Key, Value, ETag string
	PartNumber       int
}

func (r reply) keys(t *testing.T) []string {
	t.Helper()
	var keys []string
	for _, raw := range r.Contents {
		var object entry
		if err := json.Unmarshal(raw, &object); err != nil {
			t.Fatalf("%s: %v", raw, err)
		}
		keys = append(keys, object.Key)
	}
	return keys
}
