package iceberg_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/apache/iceberg-go/catalog/hadoop"

	"github.com/hookgen/hookgen/sqltools/files"
	"github.com/hookgen/hookgen/sqltools/files/iceberg"
)

func ExampleInCatalog() {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "example")
	check(err)
	defer os.RemoveAll(dir)

	// Any catalog of iceberg-go will do: REST, Glue, Hive, SQL or, as here, a folder.
	catalog, err := hadoop.NewCatalog("lake", dir, nil)
	check(err)
	check(catalog.CreateNamespace(ctx, []string{"shop"}, nil))
	_, err = catalog.CreateTable(ctx, []string{"shop", "sales"}, salesSchema)
	check(err)

	source := files.Source{Name: "sales", Format: iceberg.InCatalog(catalog, "shop", "sales")}
	engine, err := files.New(files.Options{CacheDir: filepath.Join(dir, "cache")}, source)
	check(err)
	defer engine.Close()
	fmt.Println(engine.Columns(ctx, "sales"))
	// Output: [{id BIGINT} {area VARCHAR} {total DECIMAL(20,2)}] <nil>
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
