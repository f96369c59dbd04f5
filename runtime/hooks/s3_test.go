package hooks_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	s3tools "github.com/hookgen/hookgen/generated/s3"
	"github.com/hookgen/hookgen/internal/s3test"
	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/runtime/hooks"
	"github.com/hookgen/hookgen/runtime/internal/hooktest"
)

func s3Toolset(t *testing.T) *runtime.Toolset {
	bucket := s3test.NewBucket(t, s3test.Fake(t))
	return s3tools.New(bucket.Client, s3tools.Pinned{Bucket: bucket.Name})
}

func TestGuardOnGeneratedTools(t *testing.T) {
	toolset := s3Toolset(t)
	unguarded := hooktest.RegistryOf(t, runtime.Options{}, toolset).NewSession()
	hooktest.Call(t, unguarded, "s3_put_object", `{"Key":"hr/pay.csv","BodyText":"private"}`)
	session := hooktest.RegistryOf(t, with(
		hooks.Guard(hooks.Prefix("finance/"), "s3_get_object.Key", "s3_put_object.Key", "s3_list_objects_v2.Prefix", "s3_delete_objects.Delete.Objects.Key"),
		hooks.Guard(hooks.OneOf("STANDARD", "GLACIER"), "s3_put_object.StorageClass"),
		hooks.Guard(hooks.OneOf("5"), "s3_list_objects_v2.MaxKeys"),
	), toolset).NewSession()

	for _, c := range []struct {
		tool, arguments string
		want            runtime.Outcome
	}{
		{"s3_put_object", `{"key":"finance\/q3.csv","body_text":"x","storage_class":"standard"}`, runtime.Succeeded},
		{"s3_put_object", `{"Key":"finance/q3.csv","StorageClass":"deep_archive"}`, runtime.Refused},
		{"s3_put_object", `{"Key":"finance/q3.csv","StorageClass":""}`, runtime.Refused},
		{"s3_get_object", `"{\"KEY\":\"finance/q3.csv\"}"`, runtime.Succeeded},
		{"s3_get_object", `"{\"KEY\":\"hr/pay.csv\"}"`, runtime.Refused},
		{"s3_get_object", `{"key":"finance/\u002e\u002e/hr/pay.csv"}`, runtime.Refused},
		{"s3_get_object", `{"Key":"finance/q3.csv","key":"hr/pay.csv"}`, runtime.Retry},
		{"s3_list_objects_v2", `{"prefix":"finance/","max_keys":"5.0"}`, runtime.Succeeded},
		{"s3_list_objects_v2", `{"prefix":"finance/","max_keys":50}`, runtime.Refused},
		{"s3_list_objects_v2", `{"MaxKeys":5}`, runtime.Refused},
		{"s3_list_objects_v2", `{"Prefix":null,"MaxKeys":5}`, runtime.Refused},
		{"s3_delete_objects", `{"delete":{"objects":"[{\"key\":\"finance/a\"},{\"key\":\"hr/pay.csv\"}]"}}`, runtime.Refused},
		{"s3_delete_objects", `{"Delete":{"Objects":[{"Key":"finance/a"},{"Key":"finance/b"}]}}`, runtime.Succeeded},
	} {
		if got := hooktest.Call(t, session, c.tool, c.arguments); got.Outcome != c.want {
			t.Errorf("%s %s: %s, want %s: %s", c.tool, c.arguments, got.Outcome, c.want, got.Content)
		}
	}
	if got := hooktest.Call(t, unguarded, "s3_get_object", `{"Key":"hr/pay.csv"}`); !strings.Contains(got.Content, "private") {
		t.Errorf("the object outside the prefix is gone: %s", got.Content)
	}
}

func TestGuardMayNameAToolThatReadOnlyLeavesOut(t *testing.T) {
	options := with(hooks.Guard(hooks.Prefix("finance/"), "s3_put_object.Key"))
	options.ReadOnly = true
	if _, err := runtime.NewRegistry(options, s3Toolset(t)); err != nil {
		t.Error(err)
	}
}

func TestCursorIsKeptBySummarizeAndWithheldByTruncate(t *testing.T) {
	registry := hooktest.RegistryOf(t, runtime.Options{}, s3Toolset(t))
	for i := range 21 {
		hooktest.Call(t, registry.NewSession(), "s3_put_object", fmt.Sprintf(`{"Key":"%02d","BodyText":"x"}`, i))
	}
	list := func(hook runtime.Hook, arguments string) runtime.Result {
		return hooktest.Call(t, registry.NewSession(runtime.WithHooks(hook)), "s3_list_objects_v2", arguments)
	}

	summarize := hooks.Summarize(1000, func(context.Context, runtime.Result) (string, error) { return "20 keys", nil })
	cursor := hooktest.Decode[struct{ Cursor map[string]json.RawMessage }](t, list(summarize, `{"MaxKeys":20}`)).Cursor
	if next := list(summarize, fmt.Sprintf(`{"ContinuationToken":%s}`, cursor["NextContinuationToken"])); strings.Count(next.Content, `"Key":`) != 1 || !strings.Contains(next.Content, `"Key":"20"`) {
		t.Errorf("after cursor %s: %s", cursor, next.Content)
	}
	if cut := list(hooks.Truncate(1000), `{"MaxKeys":20}`).Content; strings.Contains(cut, "NextContinuationToken") || !strings.Contains(cut, "MaxKeys at most") {
		t.Errorf("truncated: %s", cut)
	}
}
