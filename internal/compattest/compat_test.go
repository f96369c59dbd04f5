// Package compattest_test runs generated code and configs that an earlier release wrote against today's hookgen.
package compattest_test

import (
	"encoding/json"
	"log/slog"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/examples/reports/s3hook"
	"github.com/hookgen/hookgen/gen"
	"github.com/hookgen/hookgen/internal/s3test"
	"github.com/hookgen/hookgen/runtime"
	reports "github.com/hookgen/hookgen/testdata/compat/v1/reports"
	s3tools "github.com/hookgen/hookgen/testdata/compat/v1/s3"
)

func TestGeneratedCodeOfFormat1StillRuns(t *testing.T) {
	bucket := s3test.NewBucket(t, s3test.Fake(t))
	expect := func(toolset *runtime.Toolset, tool, arguments, want string) {
		t.Helper()
		registry, err := runtime.NewRegistry(runtime.Options{Logger: slog.New(slog.DiscardHandler)}, toolset)
		if err != nil {
			t.Fatal(err)
		}
		result, err := registry.NewSession().Call(t.Context(), runtime.Call{ID: "1", Name: tool, Arguments: json.RawMessage(arguments)})
		if err != nil || !strings.Contains(result.Content, want) {
			t.Errorf("%s gave %s and %v, want %s", tool, result.Content, err, want)
		}
	}

	sdk := s3tools.New(bucket.Client, s3tools.Pinned{Bucket: bucket.Name})
	expect(sdk, "search_tools", `{"query":"upload a file"}`, "s3_put_object")
	expect(sdk, "s3_put_object", `{"Key":"a.csv","Body":"bm9ydGg="}`, "ETag")
	expect(sdk, "s3_get_object", `{"Key":"a.csv","IfModifiedSince":"2020-01-01"}`, `"BodyText":"north"`)
	expect(sdk, "s3_get_object", `{"Key":"a.csv","Bucket":"other"}`, "set by the program")

	hook := reports.New(s3hook.New(bucket.Client), reports.Pinned{Bucket: bucket.Name})
	expect(hook, "s3_list_keys", `{}`, "a.csv")
	expect(hook, "s3_read_key", `{"key":"a.csv"}`, "north")
}

func TestConfigsOfFormat1StillGenerate(t *testing.T) {
	for _, toolset := range []string{"s3", "reports"} {
		report, err := gen.Check(t.Context(), gen.Config{File: "../../testdata/compat/v1/" + toolset + "/hookgen.yaml"})
		if err != nil {
			t.Fatal(err)
		}
		var read struct{ Toolsets []struct{ First bool } }
		if err := json.Unmarshal([]byte(report.JSON()), &read); err != nil {
			t.Fatal(err)
		}
		if len(read.Toolsets) == 1 && read.Toolsets[0].First {
			t.Errorf("the tools.json of %s could not be read", toolset)
		}
	}
}
