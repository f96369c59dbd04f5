package gcs_test

import (
	"context"
	"fmt"
	"log"

	"cloud.google.com/go/storage"
	"google.golang.org/api/option"

	"github.com/hookgen/hookgen/sqltools/files"
	"github.com/hookgen/hookgen/sqltools/files/gcs"
)

func ExampleStore() {
	client, err := storage.NewClient(context.Background(),
		option.WithEndpoint("http://127.0.0.1:4443/storage/v1/"), option.WithoutAuthentication())
	if err != nil {
		log.Fatal(err)
	}
	engine, err := files.New(files.Options{}, files.Source{
		Name:   "sales",
		Format: files.Parquet(),
		URI:    "gs://reports/sales/",
		Store:  gcs.Store(client),
	})
	if err != nil {
		log.Fatal(err)
	}
	defer engine.Close()

	// Nothing is fetched until a call names the table.
	fmt.Println(engine.Tables(context.Background()))
	// Output: [sales] <nil>
}
