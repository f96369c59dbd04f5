package azure_test

import (
	"context"
	"regexp"
	"testing"

	"github.com/Azure/azure-sdk-for-go/sdk/storage/azblob"

	"github.com/hookgen/hookgen/sqltools/files"
	"github.com/hookgen/hookgen/sqltools/files/azure"
	"github.com/hookgen/hookgen/sqltools/files/internal/filestest"
)

func TestStore(t *testing.T) {
	connection := filestest.Getenv(t, "HOOKGEN_TEST_AZURE")
	client, err := azblob.NewClientFromConnectionString(connection, nil)
	filestest.Must(t, err)
	container := filestest.UniqueName()
	_, err = client.CreateContainer(t.Context(), container, nil)
	filestest.Must(t, err)
	place := filestest.Place{Root: "az://" + container, Store: azure.Store(client),
		Write: func(ctx context.Context, key string, data []byte) error {
			_, err := client.UploadBuffer(ctx, container, key, data, nil)
			return err
		}}
	filestest.TestStore(t, place)

	t.Run("WrongKey", func(t *testing.T) {
		wrong := regexp.MustCompile(`AccountKey=[^;]*`).ReplaceAllString(connection, "AccountKey=d3Jvbmc=")
		stranger, err := azblob.NewClientFromConnectionString(wrong, nil)
		filestest.Must(t, err)
		place.Put(t, "t.parquet", filestest.Parquet(t, "SELECT 1"))
		place.Store = azure.Store(stranger)
		filestest.Open(t, place.Source("t", files.Parquet(), "t.parquet")).WantFatal(t, "FROM t", "403")
	})
}
