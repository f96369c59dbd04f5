// Package demos3 runs an S3 in this process, with a few objects in it, for the examples.
package demos3

import (
	"context"
	"net/http/httptest"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/johannesboyne/gofakes3"
	"github.com/johannesboyne/gofakes3/backend/s3mem"
)

// Bucket holds the objects.
const Bucket = "demo"

var objects = map[string]string{
	"README.txt":          "Sales by month and region, in euros.\n",
	"reports/2026-08.csv": "region,sales\nnorth,1200\nsouth,950\n",
	"reports/2026-09.csv": "region,sales\nnorth,1100\nsouth,1430\n",
}

// Start returns a client of the new S3, and a function that stops it.
func Start(ctx context.Context) (_ *s3.Client, stop func(), _ error) {
	server := httptest.NewServer(gofakes3.New(s3mem.New(), gofakes3.WithLogger(gofakes3.DiscardLog())).Server())
	client := s3.New(s3.Options{
		BaseEndpoint: &server.URL, UsePathStyle: true, Region: "us-east-1",
		Credentials: credentials.NewStaticCredentialsProvider("dummy", "dummy", ""),
	})
	if err := fill(ctx, client); err != nil {
		server.Close()
		return nil, nil, err
	}
	return client, server.Close, nil
}

func fill(ctx context.Context, client *s3.Client) error {
	if _, err := client.CreateBucket(ctx, &s3.CreateBucketInput{Bucket: aws.String(Bucket)}); err != nil {
		return err
	}
	for key, text := range objects {
		if _, err := client.PutObject(ctx, &s3.PutObjectInput{Bucket: aws.String(Bucket), Key: &key, Body: strings.NewReader(text)}); err != nil {
			return err
		}
	}
	return nil
}
