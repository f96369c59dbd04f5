package s3hook_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/hookgen/hookgen/examples/reports/s3hook"
	"github.com/hookgen/hookgen/internal/s3test"
)

var keys = []string{"a.csv", "logs/1/app-a.csv", "logs/2/app-b.txt", "logs/top.txt", "odd[1].txt", "請求 書+.txt"}

func TestListKeys(t *testing.T) {
	s3test.OnBoth(t, func(t *testing.T, b *s3test.Bucket) {
		b.Put(t, "x", keys...)
		for _, test := range []struct {
			options  s3hook.ListOptions
			want     []string
			requests int
		}{
			{s3hook.ListOptions{}, keys, 1},
			{s3hook.ListOptions{PageSize: 4}, keys, 2},
			{s3hook.ListOptions{PageSize: 2, MaxItems: 3}, keys[:3], 2},
			{s3hook.ListOptions{PageSize: 2, MaxItems: 2}, keys[:2], 1},
			{s3hook.ListOptions{Prefix: "logs/"}, keys[1:4], 1},
			{s3hook.ListOptions{Prefix: "logs/", Delimiter: "/"}, keys[3:4], 1},
			{s3hook.ListOptions{StartAfter: keys[2], PageSize: 2}, keys[3:], 2},
			{s3hook.ListOptions{Prefix: "none/"}, []string{}, 1},
			{s3hook.ListOptions{FromTime: time.Now().Add(time.Hour), PageSize: 4, MaxItems: 1}, []string{}, 2},
		} {
			got, err := s3hook.New(b.Client).ListKeys(t.Context(), b.Name, test.options)
			if requests := len(b.Requests()); err != nil || got == nil || !slices.Equal(got, test.want) || requests != test.requests {
				t.Errorf("%+v: got %q in %d requests (%v), want %q in %d", test.options, got, requests, err, test.want, test.requests)
			}
		}
		if _, err := s3hook.New(b.Client).ListKeys(t.Context(), b.Name, s3hook.ListOptions{MaxItems: -1}); err == nil {
			t.Error("a negative max_items was taken")
		}
	})
}

func TestTimeFiltersIncludeOnlyTheirStart(t *testing.T) {
	b := s3test.NewBucket(t, s3test.Fake(t))
	b.Put(t, "x", "a")
	page, err := b.Client.ListObjectsV2(t.Context(), &s3.ListObjectsV2Input{Bucket: &b.Name})
	if err != nil {
		t.Fatal(err)
	}
	at := page.Contents[0].LastModified.In(time.FixedZone("", 2*3600))
	later := at.Add(time.Millisecond)
	for options, want := range map[s3hook.ListOptions]int{
		{FromTime: at}: 1, {FromTime: later}: 0, {ToTime: at}: 0, {ToTime: later}: 1, {FromTime: at, ToTime: later}: 1,
	} {
		if got, err := s3hook.New(b.Client).ListKeys(t.Context(), b.Name, options); err != nil || len(got) != want {
			t.Errorf("%+v: got %q (%v), want %d keys", options, got, err, want)
		}
	}
}

func TestPrefixes(t *testing.T) {
	s3test.OnBoth(t, func(t *testing.T, b *s3test.Bucket) {
		b.Put(t, "x", keys...)
		hook := s3hook.New(b.Client)
		for prefix, want := range map[string][]string{"": {"logs/"}, "logs/": {"logs/1/", "logs/2/"}, "logs/1/": {}} {
			if got, err := hook.ListPrefixes(t.Context(), b.Name, prefix); err != nil || !slices.Equal(got, want) {
				t.Errorf("ListPrefixes(%q) = %q, %v, want %q", prefix, got, err, want)
			}
		}
		for prefix, want := range map[string]bool{"": true, "lo": true, "logs/2/": true, "logs/3/": false} {
			if got, err := hook.CheckForPrefix(t.Context(), b.Name, prefix); err != nil || got != want {
				t.Errorf("CheckForPrefix(%q) = %v, %v", prefix, got, err)
			}
		}
	})
}

func TestCheckForWildcardKey(t *testing.T) {
	s3test.OnBoth(t, func(t *testing.T, b *s3test.Bucket) {
		b.Put(t, "x", keys...)
		hook := s3hook.New(b.Client)
		for _, test := range []struct {
			pattern, listed string
			want            bool
		}{
			{"logs/*/app-?.csv", "logs/", true},
			{"logs/[2-9]/*.csv", "logs/", false},
			{"logs/*.csv", "logs/", false},
			{"*.csv", "", true},
			{"a.csv", "a.csv", true},
			{"a.cs", "a.cs", false},
			{`odd\[1\].txt`, "odd", true},
		} {
			got, err := hook.CheckForWildcardKey(t.Context(), b.Name, test.pattern)
			if listed := b.Requests()[0].URL.Query().Get("prefix"); err != nil || got != test.want || listed != test.listed {
				t.Errorf("%+v: got %v, %v, from a listing of %q", test, got, err, listed)
			}
		}
		if _, err := hook.CheckForWildcardKey(t.Context(), b.Name, "none/[a"); err == nil || !strings.Contains(err.Error(), "close each [") {
			t.Errorf("a bad pattern gave %v", err)
		}
	})
}
