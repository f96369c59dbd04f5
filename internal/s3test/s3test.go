// Package s3test gives tests the real S3 client, on a server in this process or on a real one.
package s3test

import (
	"context"
	"crypto/rand"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/johannesboyne/gofakes3"
	"github.com/johannesboyne/gofakes3/backend/s3mem"
)

const realEndpoint = "HOOKGEN_TEST_S3_ENDPOINT"

// Fake starts an S3 server in this process and returns its endpoint.
func Fake(t testing.TB) string {
	server := httptest.NewServer(gofakes3.New(s3mem.New()).Server())
	t.Cleanup(server.Close)
	return server.URL
}

// Real returns the endpoint of a real S3 server, or skips the test.
func Real(t testing.TB) string {
	endpoint := os.Getenv(realEndpoint)
	if endpoint == "" {
		t.Skip(realEndpoint + " names no S3 server")
	}
	return endpoint
}

// OnBoth runs a test on a new bucket of the fake server, then of the real one.
func OnBoth(t *testing.T, test func(*testing.T, *Bucket)) {
	t.Run("fake", func(t *testing.T) { test(t, NewBucket(t, Fake(t))) })
	t.Run("real", func(t *testing.T) { test(t, NewBucket(t, Real(t))) })
}

// Client returns a client with dummy credentials.
func Client(endpoint string) *s3.Client {
	dummy := func(context.Context) (aws.Credentials, error) {
		return aws.Credentials{AccessKeyID: "dummy", SecretAccessKey: "dummysecret"}, nil
	}
	return s3.New(s3.Options{
		Region: "us-east-1", BaseEndpoint: &endpoint, UsePathStyle: true, Credentials: aws.CredentialsProviderFunc(dummy),
		// As config.LoadDefaultConfig sets it. Responses go unchecked: the fake server sends the whole object's checksum with a range.
		RequestChecksumCalculation: aws.RequestChecksumCalculationWhenSupported,
	})
}

// A Bucket belongs to one test.
type Bucket struct {
	Name string
	// Client's requests are recorded for [Bucket.Requests]. Those of the other methods are not.
	Client *s3.Client

	direct *s3.Client
	recorder
}

// NewBucket creates a bucket with a name of its own, and removes it after the test.
func NewBucket(t testing.TB, endpoint string) *Bucket {
	t.Helper()
	b := &Bucket{Name: "test-" + strings.ToLower(rand.Text()), direct: Client(endpoint)}
	b.next = b.direct.Options().HTTPClient
	b.Client = s3.New(b.direct.Options(), func(o *s3.Options) { o.HTTPClient = &b.recorder })
	if _, err := b.direct.CreateBucket(t.Context(), &s3.CreateBucketInput{Bucket: &b.Name}); err != nil {
		t.Fatal(err)
	}
	if endpoint == os.Getenv(realEndpoint) { // a fake server ends with the test
		t.Cleanup(func() {
			if err := b.remove(context.Background()); err != nil {
				t.Logf("bucket %s stays: %v", b.Name, err)
			}
		})
	}
	return b
}
