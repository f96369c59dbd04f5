// Package s3store keeps offloaded results in an S3 bucket, so that replicas share them.
package s3store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/hookgen/hookgen/runtime/offload"
)

// New returns a store of one object for each result, under a prefix such as "results/". It deletes
// nothing: expire the prefix with a lifecycle rule.
//
// The client needs s3:PutObject and s3:GetObject, and s3:ListBucket, without which S3 reports an
// expired result as forbidden. Keep the prefix out of reach of the model's own S3 tools.
func New(client *s3.Client, bucket, prefix string) offload.Store {
	return store{client, bucket, prefix}
}

type store struct {
	client         *s3.Client
	bucket, prefix string
}

func (s store) Put(ctx context.Context, key string, data []byte) error {
	_, err := s.client.PutObject(ctx, &s3.PutObjectInput{Bucket: &s.bucket, Key: new(s.prefix + key), Body: bytes.NewReader(data)})
	return err
}

func (s store) Get(ctx context.Context, key string) ([]byte, error) {
	object, err := s.client.GetObject(ctx, &s3.GetObjectInput{Bucket: &s.bucket, Key: new(s.prefix + key)})
	if _, missing := errors.AsType[*types.NoSuchKey](err); missing {
		return nil, fmt.Errorf("%w: %w", fs.ErrNotExist, err)
	}
	if err != nil {
		return nil, err
	}
	defer object.Body.Close()
	return io.ReadAll(object.Body)
}
