package s3tools_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/internal/s3test"
	"github.com/hookgen/hookgen/runtime"
)

// refused checks that a call is sent back with a message, and that no request is made.
func (m model) refused(tool, arguments string, wants ...string) {
	m.t.Helper()
	got := m.try(tool, "%s", arguments)
	missing := slices.ContainsFunc(wants, func(want string) bool { return !strings.Contains(got.Content, want) })
	if requests := m.bucket.Requests(); got.Outcome != runtime.Retry || missing || len(requests) > 0 {
		m.t.Errorf("%s %s: %s after %d requests: %s\nwant a refusal with %q", tool, arguments, got.Outcome, len(requests), got.Content, wants)
	}
}

// requiredArguments returns a call's least arguments for a schema.
func requiredArguments(t *testing.T, schema json.RawMessage) string {
	var s struct {
		Type       string
		Enum       []json.RawMessage
		Items      json.RawMessage
		Properties map[string]json.RawMessage
		Required   []string
	}
	if err := json.Unmarshal(schema, &s); err != nil {
		t.Fatal(err)
	}
	switch {
	case len(s.Enum) > 0:
		return string(s.Enum[0])
	case s.Type == "array":
		return "[" + requiredArguments(t, s.Items) + "]"
	case s.Type == "object":
		var members []string
		for _, name := range s.Required {
			members = append(members, `"`+name+`":`+requiredArguments(t, s.Properties[name]))
		}
		return "{" + strings.Join(members, ",") + "}"
	}
	return `"1"`
}

func TestEveryToolStaysInTheBucket(t *testing.T) {
	m := newModel(t, s3test.NewBucket(t, s3test.Fake(t)))
	tools := newRegistry(t, m.bucket.Client, m.bucket.Name).Definitions()
	if len(tools) != 25 {
		t.Errorf("there are %d tools, want 25", len(tools))
	}
	for _, tool := range tools {
		arguments := requiredArguments(t, tool.InputSchema)
		m.try(tool.Name, "%s", arguments)
		requests := m.bucket.Requests()
		if len(requests) == 0 {
			t.Errorf("%s %s sent nothing", tool.Name, arguments)
		}
		for _, request := range requests {
			bucket, _, _ := strings.Cut(request.URL.Path[1:], "/")
			if reads := request.Method == "GET" || request.Method == "HEAD"; bucket != m.bucket.Name || reads != tool.ReadOnly {
				t.Errorf("%s (read-only: %v) sent %s %s", tool.Name, tool.ReadOnly, request.Method, request.URL.Path)
			}
		}

		for _, pin := range []string{`"Bucket":"other"`, `"bucket":"other"`, `"BUCKET":null`, `"_bucket":""`, `"B\u0075cket":"` + m.bucket.Name + `"`} {
			m.refused(tool.Name, strings.Replace("{"+pin+","+arguments[1:], ",}", "}", 1), "set by the program")
		}
	}
}

func TestNothingPublishesOrWritesElsewhere(t *testing.T) {
	m := newModel(t, s3test.NewBucket(t, s3test.Fake(t)))
	for _, name := range []string{"ACL", "acl", "GrantRead", "grant_full_control", "WebsiteRedirectLocation", "ObjectLockMode", "SSECustomerKey", "SSEKMSKeyId"} {
		m.refused("s3_put_object", `{"Key": "k", "`+name+`": "x"}`, name)
		m.refused("s3_create_multipart_upload", `{"Key": "k", "`+name+`": "x"}`, name)
	}
	m.refused("s3_delete_object", `{"Key": "k", "BypassGovernanceRetention": true}`, "BypassGovernanceRetention")
	m.refused("s3_restore_object", `{"Key": "k", "RestoreRequest": {"OutputLocation": {"S3": {"BucketName": "other", "Prefix": ""}}}}`, "OutputLocation")
	m.refused("s3_copy_object", `{"Key": "k", "CopySource": "other/k"}`, "s3_copy_object")
}

// The SDK puts a key into the request's path as it is, and SeaweedFS, for one, resolves its dots.
func TestAKeyIsNoWayOut(t *testing.T) {
	m := newModel(t, s3test.NewBucket(t, s3test.Fake(t)))
	for _, key := range []string{`"../other/k"`, `"a/../../other/k"`, `"/../other/k"`, `"./../other/k"`, `"a//../../other/k"`, `".."`, `"\u002e\u002e/other/k"`} {
		for _, tool := range []string{"s3_get_object", "s3_put_object", "s3_delete_object", "s3_create_multipart_upload"} {
			m.refused(tool, `{"Key": `+key+`}`, "Key", "..")
		}
		m.refused("s3_delete_objects", `{"Delete": {"Objects": [{"Key": "a"}, {"Key": `+key+`}]}}`, "Delete.Objects[1].Key", "..")
		m.refused("s3_list_objects_v2", `{"Prefix": `+key+`}`, "Prefix", "..")
		m.refused("s3_get_object", `{"Key": "k", "VersionId": `+key+`}`, "VersionId", "..")
		m.refused("s3_abort_multipart_upload", `{"Key": "k", "UploadId": `+key+`}`, "UploadId", "..")
	}
	// Without a key, the request would be DeleteBucket.
	if got := m.try("s3_delete_object", `{"Key": ""}`); !got.IsError || len(m.bucket.Requests()) > 0 {
		t.Errorf("an empty key gave %s", got.Content)
	}
	m.call("s3_put_object", `{"Key": "v1..2/notes...txt", "BodyText": "../is only text here"}`)
}

func TestAKeyForTheRootDeletesNoObject(t *testing.T) {
	onBoth(t, func(t *testing.T, m model) {
		m.bucket.Put(t, "x", "kept")
		for _, key := range []string{".", "./", "/", "a/.."} {
			m.try("s3_delete_object", `{"Key": %q}`, key)
			m.try("s3_delete_objects", `{"Delete": {"Objects": [{"Key": %q}]}}`, key)
			if keys := m.bucket.Keys(t); !slices.Equal(keys, []string{"kept"}) {
				t.Errorf("deleting %q left %q", key, keys)
			}
		}
	})
}

func TestBadCallsSayHowToMendThem(t *testing.T) {
	m := newModel(t, s3test.NewBucket(t, s3test.Fake(t)))
	m.refused("s3_list_objects_v2", `{"Prefx": "a", "MaxKeys": 3000000000}`, "Prefix", "2147483647")
	m.refused("s3_get_object", `{"IfModifiedSince": "yesterday"}`, "Key", "required", "ISO 8601")
	m.refused("s3_put_object", `{"Key": "k", "Body": "plain text!"}`, "BodyText")
	m.refused("s3_delete_objects", `{"Delete": {"Objects": [{"Key": "a"}, {}]}}`, "Delete.Objects[1].Key")
	m.refused("s3_delete_objects", `{"Delete": {"Objects": [{"Key": "a"}`, "cut off")
}
