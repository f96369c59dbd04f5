// Package s3hook is a read-only wrapper around the S3 client. It is ordinary Go and knows nothing of
// hookgen: its signatures and comments are all that the tools are made from.
package s3hook

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/smithy-go"
)

// A Hook reads from S3.
type Hook struct{ client *s3.Client }

// New returns a hook over the client.
func New(client *s3.Client) *Hook { return &Hook{client} }

// maxRead bounds the memory that ReadKey takes.
const maxRead = 8 << 20

// ReadKey reads the content of a file of up to 8 MiB.
func (h *Hook) ReadKey(ctx context.Context, bucket, key string) (string, error) {
	object, err := h.client.GetObject(ctx, &s3.GetObjectInput{Bucket: &bucket, Key: &key})
	if err != nil {
		return "", err
	}
	defer object.Body.Close()
	content, err := io.ReadAll(io.LimitReader(object.Body, maxRead+1))
	if err != nil {
		return "", err
	}
	if len(content) > maxRead {
		return "", fmt.Errorf("%q is over %d MiB, too large to read", key, maxRead>>20)
	}
	return string(content), nil
}

// ObjectInfo is what S3 knows of an object besides its content.
type ObjectInfo struct {
	Size         int64             `json:"size"`
	LastModified time.Time         `json:"last_modified"`
	ContentType  string            `json:"content_type"`
	ETag         string            `json:"etag"`
	Metadata     map[string]string `json:"metadata"`
}

// HeadObject returns a file's size, modification time, content type and metadata.
func (h *Hook) HeadObject(ctx context.Context, bucket, key string) (ObjectInfo, error) {
	head, err := h.client.HeadObject(ctx, &s3.HeadObjectInput{Bucket: &bucket, Key: &key})
	if err != nil {
		return ObjectInfo{}, err
	}
	return ObjectInfo{
		Size:         aws.ToInt64(head.ContentLength),
		LastModified: aws.ToTime(head.LastModified),
		ContentType:  aws.ToString(head.ContentType),
		ETag:         aws.ToString(head.ETag),
		Metadata:     head.Metadata,
	}, nil
}

// CheckForKey reports whether a file exists.
func (h *Hook) CheckForKey(ctx context.Context, bucket, key string) (bool, error) {
	_, err := h.HeadObject(ctx, bucket, key)
	return exists(err)
}

// CheckForBucket reports whether the bucket exists.
func (h *Hook) CheckForBucket(ctx context.Context, bucket string) (bool, error) {
	_, err := h.client.HeadBucket(ctx, &s3.HeadBucketInput{Bucket: &bucket})
	return exists(err)
}

// GetBucketTagging returns the bucket's tags.
func (h *Hook) GetBucketTagging(ctx context.Context, bucket string) (map[string]string, error) {
	tags := map[string]string{}
	tagging, err := h.client.GetBucketTagging(ctx, &s3.GetBucketTaggingInput{Bucket: &bucket})
	if hasCode(err, "NoSuchTagSet") { // how S3 says that there are none
		return tags, nil
	}
	if err != nil {
		return nil, err
	}
	for _, tag := range tagging.TagSet {
		tags[aws.ToString(tag.Key)] = aws.ToString(tag.Value)
	}
	return tags, nil
}

// exists reads the answer to a HEAD request. "Forbidden" stays an error: it says neither yes nor no.
func exists(err error) (bool, error) {
	if hasCode(err, "NotFound") {
		return false, nil
	}
	return err == nil, err
}

func hasCode(err error, code string) bool {
	failure, ok := errors.AsType[smithy.APIError](err)
	return ok && failure.ErrorCode() == code
}
