package s3store_test

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/hookgen/hookgen/internal/s3test"
	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/runtime/internal/hooktest"
	"github.com/hookgen/hookgen/runtime/offload"
	"github.com/hookgen/hookgen/runtime/offload/s3store"
)

func TestReplicasShareResults(t *testing.T) { s3test.OnBoth(t, testReplicas) }

func testReplicas(t *testing.T, shared *s3test.Bucket) {
	client, bucket := shared.Client, shared.Name
	replica := func(bucket, owner string) *runtime.Session {
		hook := offload.New(s3store.New(client, bucket, "results/"), offload.Options{ShareByOwner: true})
		report := hooktest.Returning("report", strings.Repeat("請求書,100\n", 100_000)+"total,10000000")
		return hooktest.Registry(t, runtime.Options{Hooks: []runtime.Hook{hook}}, report).NewSession(runtime.WithOwner(owner))
	}
	handle := hooktest.Decode[struct{ Handle string }](t, hooktest.Call(t, replica(bucket, "ann"), "report", `{}`)).Handle
	expect := func(owner, want string) {
		t.Helper()
		got := hooktest.Call(t, replica(bucket, owner), offload.ToolName, fmt.Sprintf(`{"handle":%q,"search":"total"}`, handle))
		if !strings.Contains(got.Content, want) {
			t.Errorf("%s read %s, want %q", owner, got.Content, want)
		}
	}
	expect("ann", "total,10000000")
	expect("bob", "no result has this handle")

	listed, err := client.ListObjectsV2(t.Context(), &s3.ListObjectsV2Input{Bucket: &bucket, Prefix: new("results/")})
	if err != nil || len(listed.Contents) != 1 || strings.Contains(*listed.Contents[0].Key, handle) {
		t.Fatalf("want one object that does not give its handle away (%v)", err)
	}
	if _, err := client.DeleteObject(t.Context(), &s3.DeleteObjectInput{Bucket: &bucket, Key: listed.Contents[0].Key}); err != nil {
		t.Fatal(err)
	}
	expect("ann", "has expired")

	if _, err := s3store.New(client, bucket+"-absent", "").Get(t.Context(), "key"); err == nil || errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing bucket must not pass for an expired result: %v", err)
	}
}
