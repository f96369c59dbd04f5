package s3_test

import (
	"context"
	"fmt"
	"log"

	"github.com/aws/aws-sdk-go-v2/credentials"
	awss3 "github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/hookgen/hookgen/sqltools/files"
	"github.com/hookgen/hookgen/sqltools/files/s3"
)

func ExampleStore() {
	client := awss3.New(awss3.Options{
		Region:       "us-east-1",
		BaseEndpoint: new("http://127.0.0.1:8333"),
		UsePathStyle: true,
		Credentials:  credentials.NewStaticCredentialsProvider("dummy", "dummysecret", ""),
	})
	engine, err := files.New(files.Options{}, files.Source{
		Name:   "sales",
		Format: files.Parquet(),
		URI:    "s3://reports/sales/",
		Store:  s3.Store(client),
	})
	if err != nil {
		log.Fatal(err)
	}
	defer engine.Close()

	// Nothing is fetched until a call names the table.
	fmt.Println(engine.Tables(context.Background()))
	// Output: [sales] <nil>
}
