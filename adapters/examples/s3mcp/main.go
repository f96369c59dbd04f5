// Command s3mcp serves the S3 toolset over MCP, on standard input and output, in search mode.
//
// With no flags it runs on an S3 in this process, which is lost at exit. With -bucket it runs on
// a bucket of your own, found as the AWS CLI finds it, and only reads unless you add -write.
package main

import (
	"context"
	"flag"
	"log"
	"os"
	"os/signal"
	"syscall"

	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/hookgen/hookgen/adapters/examples/internal/demos3"
	"github.com/hookgen/hookgen/adapters/mcpserver"
	s3tools "github.com/hookgen/hookgen/generated/s3"
	"github.com/hookgen/hookgen/runtime"
)

func main() {
	bucket := flag.String("bucket", "", "the `name` of your own bucket; credentials, region and AWS_ENDPOINT_URL come from the environment")
	write := flag.Bool("write", false, "with -bucket, offer the tools that write and delete too")
	flag.Parse()
	if err := run(*bucket, *write); err != nil {
		log.Fatal(err)
	}
}

func run(bucket string, write bool) error {
	ctx, cancel := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer cancel()
	if bucket != "" {
		client, err := ownS3(ctx)
		if err != nil {
			return err
		}
		return serve(ctx, client, bucket, runtime.Options{ReadOnly: !write})
	}
	client, stop, err := demos3.Start(ctx)
	if err != nil {
		return err
	}
	defer stop()
	return serve(ctx, client, demos3.Bucket, runtime.Options{})
}

func ownS3(ctx context.Context) (*s3.Client, error) {
	settings, err := config.LoadDefaultConfig(ctx, config.WithDefaultRegion("us-east-1"))
	if err != nil {
		return nil, err
	}
	// Servers other than Amazon's seldom have a host name for each bucket.
	return s3.NewFromConfig(settings, func(o *s3.Options) { o.UsePathStyle = o.BaseEndpoint != nil }), nil
}

func serve(ctx context.Context, client *s3.Client, bucket string, options runtime.Options) error {
	registry, err := runtime.NewRegistry(options, s3tools.New(client, s3tools.Pinned{Bucket: bucket}))
	if err != nil {
		return err
	}
	server, err := mcpserver.New(registry, mcpserver.Options{Name: "s3", Search: true})
	if err != nil {
		return err
	}
	return mcpserver.ServeStdio(ctx, server)
}
