package s3tools_test

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/hookgen/hookgen/internal/s3test"
	"github.com/hookgen/hookgen/runtime"
)

func TestBinaryBody(t *testing.T) {
	var content []byte
	for b := range 256 {
		content = append(content, byte(b))
	}
	onBoth(t, func(t *testing.T, m model) {
		for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.RawURLEncoding} {
			m.call("s3_put_object", `{"Key": "bin/all", "Body": %q, "ContentType": "image/png", "Metadata": {"team": "art"}}`, encoding.EncodeToString(content))
			put := m.sent()
			if put.Method != http.MethodPut || put.URL.Path != "/"+m.bucket.Name+"/bin/all" || put.Body != string(content) ||
				put.Header.Get("Content-Type") != "image/png" || put.Header.Get("X-Amz-Meta-Team") != "art" {
				t.Errorf("sent %+v", put)
			}
			got := m.call("s3_get_object", `{"Key": "bin/all"}`)
			if m.sent(); !bytes.Equal(got.Body, content) || got.BodyText != "" || got.ContentType != "image/png" || got.Metadata["team"] != "art" {
				t.Errorf("read %+v", got)
			}
		}
	})
}

func TestTextBody(t *testing.T) {
	onBoth(t, func(t *testing.T, m model) {
		// The first would also be valid base64.
		for _, text := range []string{"filetoupload", "a<b && 請求書\r\n"} {
			m.call("s3_put_object", `{"Key": "a b+c?.txt", "BodyText": %q}`, text)
			if stored := m.bucket.Get(t, "a b+c?.txt"); stored != text {
				t.Errorf("stored %q, want %q", stored, text)
			}
			if got := m.call("s3_get_object", `{"Key": "a b+c?.txt"}`); got.BodyText != text || got.Body != nil {
				t.Errorf("read %+v, want %q", got, text)
			}
		}
		if got := m.call("s3_get_object", `{"Key": "a b+c?.txt", "Range": "bytes=1-2"}`); got.BodyText != "<b" {
			t.Errorf("read the range %+v", got)
		}
	})
}

func TestIfModifiedSince(t *testing.T) {
	onBoth(t, func(t *testing.T, m model) {
		m.bucket.Put(t, "fresh", "report")
		for spelling, header := range map[string]string{
			"2020-09-01":                "Tue, 01 Sep 2020 00:00:00 GMT",
			"2020-09-01T08:09:10":       "Tue, 01 Sep 2020 08:09:10 GMT",
			"2020-09-01 08:09":          "Tue, 01 Sep 2020 08:09:00 GMT",
			"2020-09-01T08:09:10.5Z":    "Tue, 01 Sep 2020 08:09:10 GMT",
			"2020-09-01T08:09:10+02:00": "Tue, 01 Sep 2020 06:09:10 GMT",
			"2020-09-01T08:09:10+0200":  "Tue, 01 Sep 2020 06:09:10 GMT",
			"2020-09-01T01:09:10+02":    "Mon, 31 Aug 2020 23:09:10 GMT",
			"20200901T080910Z":          "Tue, 01 Sep 2020 08:09:10 GMT",
		} {
			got := m.call("s3_get_object", `{"Key": "report", "IfModifiedSince": %q}`, spelling)
			if sent := m.sent().Header.Get("If-Modified-Since"); sent != header || got.BodyText != "fresh" {
				t.Errorf("%s: sent %q and read %q, want %q", spelling, sent, got.BodyText, header)
			}
		}
		later := time.Now().Add(time.Hour).Format(time.RFC3339)
		if got := m.try("s3_get_object", `{"Key": "report", "IfModifiedSince": %q}`, later); !got.IsError || !strings.Contains(got.Content, "304") {
			t.Errorf("an unchanged object gave %s", got.Content)
		}
	})
}

func TestDeleteObjects(t *testing.T) {
	onBoth(t, func(t *testing.T, m model) {
		m.bucket.Put(t, "x", "a", "b<&>", "c")
		got := m.call("s3_delete_objects", `{"Delete": {"Objects": [{"Key": "a"}, {"key": "b<&>"}], "Quiet": false}}`)
		var body struct {
			Keys  []string `xml:"Object>Key"`
			Quiet string
		}
		request := m.sent()
		if err := xml.Unmarshal([]byte(request.Body), &body); err != nil {
			t.Fatal(err)
		}
		if request.Method != http.MethodPost || !request.URL.Query().Has("delete") || !slices.Equal(body.Keys, []string{"a", "b<&>"}) || body.Quiet != "false" {
			t.Errorf("sent %+v", request)
		}
		if left := m.bucket.Keys(t); len(got.Deleted) != 2 || !slices.Equal(left, []string{"c"}) {
			t.Errorf("reported %+v and left %q", got.Deleted, left)
		}
	})
}

func TestMissingKey(t *testing.T) {
	onBoth(t, func(t *testing.T, m model) {
		for tool, want := range map[string]string{"s3_get_object": "NoSuchKey", "s3_head_object": "NotFound"} {
			got := m.try(tool, `{"Key": "none"}`)
			if m.sent(); got.Outcome != runtime.Failed || !got.IsError || !strings.Contains(got.Content, want) {
				t.Errorf("%s gave %+v, want %s", tool, got, want)
			}
		}
	})
}

func TestMultipartUpload(t *testing.T) {
	onBoth(t, func(t *testing.T, m model) {
		first := strings.Repeat("\xff\x00ab", 5<<20/4)
		id := m.call("s3_create_multipart_upload", `{"Key": "big"}`).UploadID
		one := m.call("s3_upload_part", `{"Key": "big", "UploadId": %q, "PartNumber": 1, "Body": %q}`, id, base64.StdEncoding.EncodeToString([]byte(first)))
		two := m.call("s3_upload_part", `{"Key": "big", "UploadId": %q, "PartNumber": 2, "BodyText": "end"}`, id)
		if parts := m.call("s3_list_parts", `{"Key": "big", "UploadId": %q}`, id).Parts; len(parts) != 2 || parts[1].PartNumber != 2 {
			t.Errorf("listed the parts %+v", parts)
		}

		dropped := m.call("s3_create_multipart_upload", `{"Key": "dropped"}`).UploadID
		m.call("s3_abort_multipart_upload", `{"Key": "dropped", "UploadId": %q}`, dropped)
		if uploads := m.call("s3_list_multipart_uploads", `{}`).Uploads; len(uploads) != 1 || uploads[0].Key != "big" {
			t.Errorf("listed the uploads %+v", uploads)
		}

		m.call("s3_complete_multipart_upload", `{"Key": "big", "UploadId": %q,
			"MultipartUpload": {"Parts": [{"PartNumber": 1, "ETag": %q}, {"PartNumber": 2, "ETag": %q}]}}`, id, one.ETag, two.ETag)
		if stored := m.bucket.Get(t, "big"); stored != first+"end" {
			t.Errorf("stored %d other bytes", len(stored))
		}
	})
}

func TestVersions(t *testing.T) {
	onBoth(t, func(t *testing.T, m model) {
		enabled := &types.VersioningConfiguration{Status: types.BucketVersioningStatusEnabled}
		if _, err := m.bucket.Client.PutBucketVersioning(t.Context(), &s3.PutBucketVersioningInput{Bucket: &m.bucket.Name, VersioningConfiguration: enabled}); err != nil {
			t.Fatal(err)
		}
		old := m.call("s3_put_object", `{"Key": "k", "BodyText": "old"}`).VersionID
		m.call("s3_put_object", `{"Key": "k", "BodyText": "new"}`)
		if got := m.call("s3_get_object", `{"Key": "k", "VersionId": %q}`, old); got.BodyText != "old" {
			t.Errorf("the old version reads %q", got.BodyText)
		}
		m.call("s3_delete_object", `{"Key": "k", "VersionId": %q}`, old)
		if versions := m.call("s3_list_object_versions", `{}`).Versions; len(versions) != 1 || m.bucket.Get(t, "k") != "new" {
			t.Errorf("left the versions %+v", versions)
		}
	})
}

// The fake server has no tags.
func TestTags(t *testing.T) {
	m := newModel(t, s3test.NewBucket(t, s3test.Real(t)))
	expect := func(want ...entry) {
		t.Helper()
		if got := m.call("s3_get_object_tagging", `{"Key": "k"}`).TagSet; !slices.Equal(got, want) {
			t.Errorf("the tags are %+v, want %+v", got, want)
		}
	}
	m.call("s3_put_object", `{"Key": "k", "BodyText": "x", "Tagging": "stage=draft"}`)
	expect(entry{Key: "stage", Value: "draft"})
	m.call("s3_put_object_tagging", `{"Key": "k", "Tagging": {"TagSet": [{"Key": "year", "Value": 2026}]}}`)
	expect(entry{Key: "year", Value: "2026"})
	m.call("s3_delete_object_tagging", `{"Key": "k"}`)
	expect()
}
