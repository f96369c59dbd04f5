//go:build corpus

package calls_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAWSExampleInputsArriveUnchanged(t *testing.T) {
	folder := os.Getenv("HOOKGEN_TEST_DATA")
	if folder == "" {
		t.Skip("HOOKGEN_TEST_DATA does not name a folder with example-inputs.jsonl, an extract of botocore's examples")
	}
	rows, err := os.ReadFile(filepath.Join(folder, "example-inputs.jsonl"))
	check(t, err)

	var r recording
	clients, tools := map[string]recorded{}, map[string]string{}
	for _, client := range recorders(t, &r) {
		clients[client.Name] = client
		for _, tool := range client.Tools {
			tools[client.Name+tool.Method] = tool.Name
		}
	}
	count := 0
	for line := range strings.Lines(string(rows)) {
		var row struct {
			Service, Method string
			Input           json.RawMessage
		}
		check(t, json.Unmarshal([]byte(line), &row))
		if row.Method == "GetBucketLifecycle" || row.Method == "GetBucketNotification" {
			continue // deprecated operations that the Go SDK does not have
		}
		r = recording{}
		result := try(t, clients[row.Service].Session, tools[row.Service+row.Method], string(row.Input))
		if err := r.arrived(decode(t, string(row.Input)).(map[string]any)); err != nil {
			t.Errorf("%s%v\n%s", line, err, result.Content)
		}
		count++
	}
	if t.Logf("%d rows", count); count == 0 {
		t.Error("no rows")
	}
}
