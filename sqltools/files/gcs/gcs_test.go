package gcs_test

import (
	"context"
	"errors"
	"testing"

	"cloud.google.com/go/storage"
	"github.com/fsouza/fake-gcs-server/fakestorage"
	"google.golang.org/api/option"

	"github.com/hookgen/hookgen/sqltools/files/gcs"
	"github.com/hookgen/hookgen/sqltools/files/internal/filestest"
)

func TestStore(t *testing.T) {
	// The client reads by host name, which the server matches without its port.
	server, err := fakestorage.NewServerWithOptions(fakestorage.Options{Scheme: "http", Host: "127.0.0.1", PublicHost: "127.0.0.1"})
	filestest.Must(t, err)
	defer server.Stop()
	client, err := storage.NewClient(t.Context(), option.WithEndpoint(server.URL()+"/storage/v1/"), option.WithoutAuthentication())
	filestest.Must(t, err)
	defer client.Close()
	bucket := client.Bucket("reports")
	filestest.Must(t, bucket.Create(t.Context(), "project", nil))

	filestest.TestStore(t, filestest.Place{Root: "gs://reports", Store: gcs.Store(client),
		Write: func(ctx context.Context, key string, data []byte) error {
			writer := bucket.Object(key).NewWriter(ctx)
			_, err := writer.Write(data)
			return errors.Join(err, writer.Close())
		}})
}
