package mcpserver_test

import (
	"cmp"
	"context"
	"crypto/rand"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/johannesboyne/gofakes3"
	"github.com/johannesboyne/gofakes3/backend/s3mem"
	"github.com/tidwall/gjson"

	"github.com/hookgen/hookgen/adapters/mcpserver"
	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/runtime/offload"
	"github.com/hookgen/hookgen/runtime/offload/s3store"
)

// The store is the S3 server at HOOKGEN_TEST_S3_ENDPOINT, or else one in this process.
func TestReplicasShareOffloadedResults(t *testing.T) {
	fake := httptest.NewServer(gofakes3.New(s3mem.New()).Server())
	defer fake.Close()
	endpoint, bucket := cmp.Or(os.Getenv("HOOKGEN_TEST_S3_ENDPOINT"), fake.URL), "replicas-"+strings.ToLower(rand.Text())
	storage := s3.New(s3.Options{
		BaseEndpoint: &endpoint, UsePathStyle: true, Region: "us-east-1",
		Credentials: credentials.NewStaticCredentialsProvider("dummy", "dummysecret", ""),
	})
	if _, err := storage.CreateBucket(t.Context(), &s3.CreateBucketInput{Bucket: &bucket}); err != nil {
		t.Fatal(err)
	}
	report := newTool("report", func(context.Context) (any, error) {
		return map[string]string{"filler": strings.Repeat("filler ", 20_000), "total": "the last line"}, nil
	})
	replica := func() string {
		hook := offload.New(s3store.New(storage, bucket, "results/"), offload.Options{Default: offload.Over(4096)})
		registry := newRegistry(t, runtime.Options{Hooks: []runtime.Hook{hook}}, runtime.NewToolset("reports", report))
		return serveHTTP(t, newServer(t, registry, mcpserver.Options{}), mcpserver.HTTPOptions{Verifier: verify})
	}
	writer, reader := replica(), replica()

	stub := connect(t, overHTTP(writer, "first"), "", nil).call("report", "{}")
	handle := gjson.Get(stub, "handle")
	if !handle.Exists() || len(stub) > 4096 {
		t.Fatalf("the result was not offloaded: %.300s", stub)
	}
	read := `{"handle":` + handle.Raw + `,"path":"$.total"}`
	wantText(t, connect(t, overHTTP(reader, "first"), "", nil).call("read_result", read), "the last line")
	if got := connect(t, overHTTP(reader, "second"), "", nil).call("read_result", read); !strings.HasPrefix(got, "Error: ") || strings.Contains(got, "the last line") {
		t.Errorf("another caller read the result: %s", got)
	}
}
