package offload_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	s3tools "github.com/hookgen/hookgen/generated/s3"
	"github.com/hookgen/hookgen/internal/s3test"
	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/runtime/internal/hooktest"
	"github.com/hookgen/hookgen/runtime/offload"
)

func s3Session(t *testing.T, store offload.Store, keys int) (session *runtime.Session, want []string) {
	options := hooked(store, offload.Options{})
	options.MaxResultBytes = 2000
	bucket := s3test.NewBucket(t, s3test.Fake(t))
	toolset := s3tools.New(bucket.Client, s3tools.Pinned{Bucket: bucket.Name})
	session = hooktest.RegistryOf(t, options, toolset).NewSession()
	for i := range keys {
		want = append(want, fmt.Sprintf(`"reports/%03d.csv"`, i))
		hooktest.Call(t, session, "s3_put_object", `{"BodyText":"x","Key":`+want[i]+`}`)
	}
	return session, want
}

func TestCursorsAndPagesVisitEveryKey(t *testing.T) {
	session, want := s3Session(t, offload.Memory(1<<20), 250)
	var got []string
	for token := json.RawMessage("null"); token != nil; {
		result := hooktest.Call(t, session, "s3_list_objects_v2", fmt.Sprintf(`{"MaxKeys":100,"ContinuationToken":%s}`, token))
		stored := hooktest.Decode[struct {
			Handle string
			Cursor struct{ NextContinuationToken json.RawMessage }
		}](t, result)
		got = append(got, reader{t, session, stored.Handle}.values(`"path":"$.Contents[*].Key"`)...)
		token = stored.Cursor.NextContinuationToken
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %d keys: %v", len(got), got)
	}
}

func TestCursorIsWithheldWhenTheStoreFails(t *testing.T) {
	session, _ := s3Session(t, offload.Memory(1), 31)
	got := hooktest.Call(t, session, "s3_list_objects_v2", `{"MaxKeys":30}`).Content
	if !strings.Contains(got, "could not be stored") || !strings.Contains(got, "MaxKeys at most") || strings.Contains(got, "NextContinuationToken") {
		t.Errorf("got %s", got)
	}
}

func TestStreamIsStoredWhole(t *testing.T) {
	session, _ := s3Session(t, offload.Memory(4<<20), 0)
	hooktest.Call(t, session, "s3_put_object", `{"Key":"big.csv","BodyText":"`+strings.Repeat(`north,100\n`, 100_000)+`total,10000000\n"}`)
	stored := hooktest.Decode[receipt](t, hooktest.Call(t, session, "s3_get_object", `{"Key":"big.csv"}`))
	found := reader{t, session, stored.Handle}.page(`"path":"$.BodyText","search":"TOTAL"`)
	if !strings.Contains(string(stored.Preview), `"BodyText":"north,100\n`) || len(found.Matches) != 1 || !strings.HasSuffix(found.Matches[0].Text, "\ntotal,10000000\n") {
		t.Errorf("preview %s, matches %v", stored.Preview, found.Matches)
	}
}
