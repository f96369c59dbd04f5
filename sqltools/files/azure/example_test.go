package azure_test

import (
	"context"
	"fmt"
	"log"

	"github.com/Azure/azure-sdk-for-go/sdk/storage/azblob"

	"github.com/hookgen/hookgen/sqltools/files"
	"github.com/hookgen/hookgen/sqltools/files/azure"
)

func ExampleStore() {
	client, err := azblob.NewClientFromConnectionString(
		"AccountName=dummy;AccountKey=ZHVtbXk=;BlobEndpoint=http://127.0.0.1:10000/dummy", nil)
	if err != nil {
		log.Fatal(err)
	}
	engine, err := files.New(files.Options{}, files.Source{
		Name:   "sales",
		Format: files.Parquet(),
		URI:    "az://reports/sales/",
		Store:  azure.Store(client),
	})
	if err != nil {
		log.Fatal(err)
	}
	defer engine.Close()

	// Nothing is fetched until a call names the table.
	fmt.Println(engine.Tables(context.Background()))
	// Output: [sales] <nil>
}
