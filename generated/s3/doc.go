// Package s3tools offers a model 25 methods of the AWS SDK's S3 client, all inside one bucket.
// TOOLS.md lists them, and hookgen.yaml is a config to start your own from.
package s3tools

//go:generate go tool hookgen
