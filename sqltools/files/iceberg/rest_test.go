package iceberg_test

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	iceberglib "github.com/apache/iceberg-go"
	"github.com/apache/iceberg-go/catalog/rest"
	icebergio "github.com/apache/iceberg-go/io"
	_ "github.com/apache/iceberg-go/io/gocloud/s3" // lets a catalog read s3://
	"github.com/aws/aws-sdk-go-v2/aws"
	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
	"github.com/aws/aws-sdk-go-v2/credentials"

	"github.com/hookgen/hookgen/sqltools/files"
	"github.com/hookgen/hookgen/sqltools/files/iceberg"
	"github.com/hookgen/hookgen/sqltools/files/internal/filestest"
)

const region = "us-east-1"

func TestRESTCatalogOnS3(t *testing.T) {
	catalogURL, s3URL := filestest.Getenv(t, "HOOKGEN_TEST_ICEBERG_ENDPOINT"), filestest.Getenv(t, "HOOKGEN_TEST_S3_ENDPOINT")
	t.Setenv("AWS_EC2_METADATA_DISABLED", "true")
	bucket := createTableBucket(t, s3URL)
	connect := func(s3Secret string) *rest.Catalog {
		catalog, err := rest.NewCatalog(t.Context(), "seaweedfs", catalogURL, rest.WithPrefix(bucket),
			rest.WithSigV4RegionSvc(region, "s3"),
			rest.WithAwsConfig(aws.Config{Region: region, Credentials: credentials.NewStaticCredentialsProvider(filestest.AccessKey, filestest.SecretKey, "")}),
			rest.WithAdditionalProps(iceberglib.Properties{
				icebergio.S3EndpointURL: s3URL, icebergio.S3Region: region,
				icebergio.S3AccessKeyID: filestest.AccessKey, icebergio.S3SecretAccessKey: s3Secret,
			}))
		filestest.Must(t, err)
		return catalog
	}
	open := func(s3Secret string) filestest.Client {
		return filestest.Open(t, files.Source{Name: "sales", Format: iceberg.InCatalog(connect(s3Secret), "shop", "sales")})
	}
	create(t, connect(filestest.SecretKey), salesSchema, "2").evolve(wantSales(t, open(filestest.SecretKey)))
	open("wrong").WantFatal(t, "FROM sales", "403")
}

// createTableBucket makes the S3 Tables call of that name, and returns the bucket's.
func createTableBucket(t *testing.T, endpoint string) string {
	name := filestest.UniqueName()
	body := fmt.Sprintf(`{"name": %q}`, name)
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPut, endpoint+"/buckets", strings.NewReader(body))
	filestest.Must(t, err)
	hash := fmt.Sprintf("%x", sha256.Sum256([]byte(body)))
	request.Header.Set("Content-Type", "application/x-amz-json-1.1")
	request.Header.Set("X-Amz-Content-Sha256", hash)
	keys := aws.Credentials{AccessKeyID: filestest.AccessKey, SecretAccessKey: filestest.SecretKey}
	filestest.Must(t, v4.NewSigner().SignHTTP(t.Context(), keys, request, hash, "s3tables", region, time.Now()))
	response, err := http.DefaultClient.Do(request)
	filestest.Must(t, err)
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		t.Fatalf("create a table bucket: %s", response.Status)
	}
	return name
}
