package s3hook_test

import (
	"errors"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/hookgen/hookgen/examples/reports/s3hook"
	"github.com/hookgen/hookgen/internal/s3test"
)

func TestOneObject(t *testing.T) {
	s3test.OnBoth(t, func(t *testing.T, b *s3test.Bucket) {
		ctx, hook := t.Context(), s3hook.New(b.Client)
		const key, content = "sales/請求 書.csv", "north,1200\r\n"
		_, err := b.Client.PutObject(ctx, &s3.PutObjectInput{
			Bucket: &b.Name, Key: new(key), Body: strings.NewReader(content), ContentType: new("text/csv"), Metadata: map[string]string{"team": "sales"},
		})
		if err != nil {
			t.Fatal(err)
		}
		if got, err := hook.ReadKey(ctx, b.Name, key); err != nil || got != content {
			t.Errorf("ReadKey = %q, %v", got, err)
		}
		info, err := hook.HeadObject(ctx, b.Name, key)
		if err != nil || info.Size != int64(len(content)) || info.ContentType != "text/csv" || info.Metadata["team"] != "sales" ||
			info.ETag == "" || time.Since(info.LastModified).Abs() > time.Hour {
			t.Errorf("HeadObject = %+v, %v", info, err)
		}
		if found, err := hook.CheckForKey(ctx, b.Name, key); err != nil || !found {
			t.Errorf("CheckForKey = %v, %v", found, err)
		}
		if found, err := hook.CheckForBucket(ctx, b.Name); err != nil || !found {
			t.Errorf("CheckForBucket = %v, %v", found, err)
		}
	})
}

func TestMissing(t *testing.T) {
	s3test.OnBoth(t, func(t *testing.T, b *s3test.Bucket) {
		ctx, hook, absent := t.Context(), s3hook.New(b.Client), b.Name+"-absent"
		if found, err := hook.CheckForKey(ctx, b.Name, "none"); err != nil || found {
			t.Errorf("CheckForKey = %v, %v", found, err)
		}
		if found, err := hook.CheckForBucket(ctx, absent); err != nil || found {
			t.Errorf("CheckForBucket = %v, %v", found, err)
		}
		wantError[*types.NoSuchKey](t)(hook.ReadKey(ctx, b.Name, "none"))
		wantError[*types.NotFound](t)(hook.HeadObject(ctx, b.Name, "none"))
		wantError[*types.NoSuchBucket](t)(hook.ListKeys(ctx, absent, s3hook.ListOptions{}))
		wantError[*types.NoSuchBucket](t)(hook.ListPrefixes(ctx, absent, ""))
		wantError[*types.NoSuchBucket](t)(hook.CheckForPrefix(ctx, absent, "a"))
		wantError[*types.NoSuchBucket](t)(hook.CheckForWildcardKey(ctx, absent, "*"))
		if tags, err := hook.GetBucketTagging(ctx, absent); err == nil {
			t.Errorf("a missing bucket has the tags %v", tags)
		}
	})
}

func wantError[E error](t *testing.T) func(any, error) {
	return func(_ any, err error) {
		t.Helper()
		if want, ok := errors.AsType[E](err); !ok {
			t.Errorf("got the error %v, want a %T", err, want)
		}
	}
}

func TestReadKeyRefusesALargeFile(t *testing.T) {
	b := s3test.NewBucket(t, s3test.Fake(t))
	b.Put(t, strings.Repeat("x", 8<<20), "fits")
	b.Put(t, strings.Repeat("x", 8<<20+1), "large")
	hook := s3hook.New(b.Client)
	if got, err := hook.ReadKey(t.Context(), b.Name, "fits"); err != nil || len(got) != 8<<20 {
		t.Errorf("read %d bytes, %v", len(got), err)
	}
	if _, err := hook.ReadKey(t.Context(), b.Name, "large"); err == nil || !strings.Contains(err.Error(), "over 8 MiB") {
		t.Errorf("got the error %v", err)
	}
}

// answering returns a hook whose server has one reply, for what the fake server cannot say.
func answering(t *testing.T, status int, body string) *s3hook.Hook {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = w.Write([]byte(body))
	}))
	t.Cleanup(server.Close)
	return s3hook.New(s3test.Client(server.URL))
}

func TestForbiddenIsNotMissing(t *testing.T) {
	hook := answering(t, http.StatusForbidden, "")
	if _, err := hook.CheckForKey(t.Context(), "acme", "key"); err == nil {
		t.Error("CheckForKey gave no error")
	}
	if _, err := hook.CheckForBucket(t.Context(), "acme"); err == nil {
		t.Error("CheckForBucket gave no error")
	}
}

func TestGetBucketTagging(t *testing.T) {
	expect := func(t *testing.T, hook *s3hook.Hook, bucket string, want map[string]string) {
		t.Helper()
		if got, err := hook.GetBucketTagging(t.Context(), bucket); err != nil || got == nil || !maps.Equal(got, want) {
			t.Errorf("got %v, %v, want %v", got, err, want)
		}
	}
	tags := map[string]string{"team": "sales"}
	t.Run("canned", func(t *testing.T) {
		expect(t, answering(t, http.StatusNotFound, `<Error><Code>NoSuchTagSet</Code></Error>`), "acme", nil)
		expect(t, answering(t, http.StatusOK, `<Tagging><TagSet><Tag><Key>team</Key><Value>sales</Value></Tag></TagSet></Tagging>`), "acme", tags)
	})
	t.Run("real", func(t *testing.T) {
		b := s3test.NewBucket(t, s3test.Real(t))
		expect(t, s3hook.New(b.Client), b.Name, nil)
		tagging := &types.Tagging{TagSet: []types.Tag{{Key: new("team"), Value: new("sales")}}}
		if _, err := b.Client.PutBucketTagging(t.Context(), &s3.PutBucketTaggingInput{Bucket: &b.Name, Tagging: tagging}); err != nil {
			t.Fatal(err)
		}
		expect(t, s3hook.New(b.Client), b.Name, tags)
	})
}
