// Package s3tools offers a model 25 methods of the AWS SDK's S3 client, all inside one bucket.
// TOOLS.md lists them, and hookgen.yaml is a config to start your own from.
//
// No tool copies, sets an ACL or takes a key that climbs out of the bucket with "..". The tools can
// still delete versions for good, and set tags that a bucket's policy may depend on. SeaweedFS takes
// the key "/" or "." for the bucket itself, so deleting that key removes the bucket if it is empty.
// Give the client credentials that allow no more than the model should do.
package s3tools

//go:generate go tool hookgen
