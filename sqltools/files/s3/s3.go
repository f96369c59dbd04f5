// Package s3 reads s3://bucket/key sources from Amazon S3 and its likes.
package s3

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"net/http"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/hookgen/hookgen/sqltools/files"
)

// Store returns a store that reads with the client's endpoint and credentials.
// They must allow s3:GetObject and, for a prefix, s3:ListBucket.
func Store(client *s3.Client) files.Store { return store{client} }

type store struct{ client *s3.Client }

func (store) Scheme() string { return "s3" }

func (s store) Stat(ctx context.Context, bucket, key string) (files.Object, error) {
	head, err := s.client.HeadObject(ctx, &s3.HeadObjectInput{Bucket: &bucket, Key: &key})
	if status(err) == http.StatusNotFound {
		return files.Object{}, fmt.Errorf("%s: %w", key, fs.ErrNotExist)
	}
	if err != nil {
		return files.Object{}, err
	}
	return files.Object{Key: key, Size: aws.ToInt64(head.ContentLength), Version: version(head.ETag)}, nil
}

func (s store) List(ctx context.Context, bucket, prefix string) iter.Seq2[files.Object, error] {
	return func(yield func(files.Object, error) bool) {
		pages := s3.NewListObjectsV2Paginator(s.client, &s3.ListObjectsV2Input{Bucket: &bucket, Prefix: &prefix})
		for pages.HasMorePages() {
			page, err := pages.NextPage(ctx)
			if err != nil {
				yield(files.Object{}, err)
				return
			}
			for _, o := range page.Contents {
				if !yield(files.Object{Key: aws.ToString(o.Key), Size: aws.ToInt64(o.Size), Version: version(o.ETag)}, nil) {
					return
				}
			}
		}
	}
}

func (s store) Read(ctx context.Context, bucket string, object files.Object, offset, length int64) (io.ReadCloser, error) {
	out, err := s.client.GetObject(ctx, &s3.GetObjectInput{
		Bucket:  &bucket,
		Key:     &object.Key,
		IfMatch: aws.String(`"` + object.Version + `"`),
		Range:   aws.String(fmt.Sprintf("bytes=%d-%d", offset, offset+length-1)),
	}, func(o *s3.Options) {
		// A stored checksum is of the whole object, so no range can match it.
		o.ResponseChecksumValidation = aws.ResponseChecksumValidationWhenRequired
	})
	switch code := status(err); {
	case code == http.StatusPreconditionFailed || code == http.StatusNotFound:
		return nil, files.ErrChanged
	case err != nil:
		return nil, err
	case version(out.ETag) != object.Version: // not every server honours If-Match
		out.Body.Close()
		return nil, files.ErrChanged
	}
	return out.Body, nil
}

func version(etag *string) string { return strings.Trim(aws.ToString(etag), `"`) }

func status(err error) int {
	if response, ok := errors.AsType[*awshttp.ResponseError](err); ok {
		return response.HTTPStatusCode()
	}
	return 0
}
