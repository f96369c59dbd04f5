package filestest

import (
	"bytes"
	"context"
	"crypto/rand"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/credentials"
	awss3 "github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/johannesboyne/gofakes3"
	"github.com/johannesboyne/gofakes3/backend/s3mem"

	"github.com/hookgen/hookgen/sqltools/files"
	"github.com/hookgen/hookgen/sqltools/files/s3"
)

// The credentials of every S3 server in the tests.
const (
	AccessKey = "dummy"
	SecretKey = "dummysecret"
)

// A Place is an empty folder or bucket.
type Place struct {
	Root     string // its URI, less the closing slash
	Endpoint string // of S3
	Store    files.Store
	Write    func(ctx context.Context, key string, data []byte) error
}

// Put stores data under key, and returns its URI.
func (p Place) Put(t testing.TB, key string, data []byte) string {
	t.Helper()
	Must(t, p.Write(t.Context(), key, data))
	return p.Root + "/" + key
}

// Source returns the source of what is at or below key.
func (p Place) Source(name string, format files.Format, key string) files.Source {
	return files.Source{Name: name, Format: format, URI: p.Root + "/" + key, Store: p.Store}
}

// Everywhere runs a test on a local folder and on each S3 server.
func Everywhere(t *testing.T, test func(*testing.T, Place)) {
	t.Run("local", func(t *testing.T) { test(t, Local(t)) })
	OnS3(t, test)
}

// OnS3 runs a test on each S3 server.
func OnS3(t *testing.T, test func(*testing.T, Place)) {
	t.Run("gofakes3", func(t *testing.T) { test(t, FakeS3(t)) })
	t.Run("SeaweedFS", func(t *testing.T) { test(t, SeaweedFS(t)) })
}

// Local returns a temporary folder.
func Local(t testing.TB) Place {
	dir := t.TempDir()
	return Place{Root: dir, Write: func(_ context.Context, key string, data []byte) error {
		path := filepath.Join(dir, key)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		return os.WriteFile(path, data, 0o600)
	}}
}

// FakeS3 returns a bucket on a server in this process, which checks no credentials.
func FakeS3(t testing.TB) Place {
	server := httptest.NewServer(gofakes3.New(s3mem.New()).Server())
	t.Cleanup(server.Close)
	return bucket(t, server.URL)
}

// SeaweedFS returns a bucket on a real S3 server, or skips the test.
func SeaweedFS(t testing.TB) Place { return bucket(t, Getenv(t, "HOOKGEN_TEST_S3_ENDPOINT")) }

func bucket(t testing.TB, endpoint string) Place {
	t.Helper()
	client, name := S3Client(endpoint, SecretKey), UniqueName()
	_, err := client.CreateBucket(t.Context(), &awss3.CreateBucketInput{Bucket: &name})
	Must(t, err)
	t.Cleanup(func() {
		// SeaweedFS drops a bucket with what it holds, and so frees its volumes.
		_, _ = client.DeleteBucket(context.Background(), &awss3.DeleteBucketInput{Bucket: &name})
	})
	return Place{Root: "s3://" + name, Endpoint: endpoint, Store: s3.Store(client),
		Write: func(ctx context.Context, key string, data []byte) error {
			_, err := client.PutObject(ctx, &awss3.PutObjectInput{Bucket: &name, Key: &key, Body: bytes.NewReader(data)})
			return err
		}}
}

// S3Client returns a client that uses nothing from the environment.
func S3Client(endpoint, secretKey string) *awss3.Client {
	return awss3.New(awss3.Options{
		Region:       "us-east-1",
		BaseEndpoint: &endpoint,
		UsePathStyle: true,
		Credentials:  credentials.NewStaticCredentialsProvider(AccessKey, secretKey, ""),
	})
}

// UniqueName returns a name for a bucket on a server that tests share.
func UniqueName() string { return "files-" + strings.ToLower(rand.Text()) }

// Getenv returns the address of an outside server, or skips the test.
func Getenv(t testing.TB, name string) string {
	t.Helper()
	value := os.Getenv(name)
	if value == "" {
		t.Skipf("%s is not set", name)
	}
	return value
}
