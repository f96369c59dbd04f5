package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"strings"

	"cloud.google.com/go/storage"
	"github.com/Azure/azure-sdk-for-go/sdk/storage/azblob"
	"github.com/aws/aws-sdk-go-v2/credentials"
	awss3 "github.com/aws/aws-sdk-go-v2/service/s3"
	"google.golang.org/api/option"

	"github.com/hookgen/hookgen/sqltools/files"
	"github.com/hookgen/hookgen/sqltools/files/azure"
	"github.com/hookgen/hookgen/sqltools/files/gcs"
	"github.com/hookgen/hookgen/sqltools/files/s3"
)

// storeFor returns the store of a remote URI, or nil. Credentials come from the
// variables named here and from nowhere else.
func storeFor(ctx context.Context, uri string) (files.Store, error) {
	switch {
	case strings.HasPrefix(uri, "s3://"):
		return s3Store(), nil
	case strings.HasPrefix(uri, "gs://"):
		return gcsStore(ctx)
	case strings.HasPrefix(uri, "az://"):
		return azureStore()
	}
	return nil, nil
}

func s3Store() files.Store {
	options := awss3.Options{Region: cmp.Or(os.Getenv("AWS_REGION"), "us-east-1")}
	if key := os.Getenv("AWS_ACCESS_KEY_ID"); key != "" {
		options.Credentials = credentials.NewStaticCredentialsProvider(key, os.Getenv("AWS_SECRET_ACCESS_KEY"), os.Getenv("AWS_SESSION_TOKEN"))
	}
	if endpoint := cmp.Or(os.Getenv("AWS_ENDPOINT_URL_S3"), os.Getenv("AWS_ENDPOINT_URL")); endpoint != "" {
		options.BaseEndpoint, options.UsePathStyle = &endpoint, true
	}
	return s3.Store(awss3.New(options))
}

// The client itself reads STORAGE_EMULATOR_HOST.
func gcsStore(ctx context.Context) (files.Store, error) {
	auth := option.WithoutAuthentication()
	if file := os.Getenv("GOOGLE_APPLICATION_CREDENTIALS"); file != "" {
		auth = option.WithAuthCredentialsFile(option.ServiceAccount, file)
	}
	client, err := storage.NewClient(ctx, auth)
	if err != nil {
		return nil, err
	}
	return gcs.Store(client), nil
}

func azureStore() (files.Store, error) {
	client, err := azblob.NewClientFromConnectionString(os.Getenv("AZURE_STORAGE_CONNECTION_STRING"), nil)
	if err != nil {
		return nil, errors.Join(errors.New("set AZURE_STORAGE_CONNECTION_STRING"), err)
	}
	return azure.Store(client), nil
}
