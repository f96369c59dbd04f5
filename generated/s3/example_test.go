package s3tools_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"log/slog"
	"net/http/httptest"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/johannesboyne/gofakes3"
	"github.com/johannesboyne/gofakes3/backend/s3mem"

	s3tools "github.com/hookgen/hookgen/generated/s3"
	"github.com/hookgen/hookgen/runtime"
)

func Example() {
	// An S3 server in this process stands in for AWS.
	server := httptest.NewServer(gofakes3.New(s3mem.New(), gofakes3.WithAutoBucket(true)).Server())
	defer server.Close()
	client := s3.New(s3.Options{Region: "us-east-1", BaseEndpoint: &server.URL, UsePathStyle: true, Credentials: aws.AnonymousCredentials{}})

	toolset := s3tools.New(client, s3tools.Pinned{Bucket: "acme"})
	registry, err := runtime.NewRegistry(runtime.Options{Logger: slog.New(slog.DiscardHandler)}, toolset)
	if err != nil {
		log.Fatal(err)
	}
	session := registry.NewSession()

	// The calls would come from a model that was sent session.Definitions().
	results, err := session.Step(context.Background(), []runtime.Call{
		{ID: "1", Name: "s3_put_object", Arguments: json.RawMessage(`{"Key": "sales.csv", "BodyText": "north,1200"}`)},
		{ID: "2", Name: "s3_get_object", Arguments: json.RawMessage(`{"Key": "sales.csv", "IfModifiedSince": "2020-09-01"}`)},
		{ID: "3", Name: "s3_get_object", Arguments: json.RawMessage(`{"Key": "sales.csv", "Bucket": "payroll"}`)},
	})
	if err != nil {
		log.Fatal(err)
	}

	var object struct{ BodyText string }
	if err := json.Unmarshal([]byte(results[1].Content), &object); err != nil {
		log.Fatal(err)
	}
	fmt.Println(results[0].Outcome, object.BodyText, results[2].Outcome)
	// Output: succeeded north,1200 retry
}
