package s3test

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
	"golang.org/x/sync/errgroup"
)

// Put stores the same content under each key.
func (b *Bucket) Put(t testing.TB, content string, keys ...string) {
	t.Helper()
	var group errgroup.Group
	group.SetLimit(8)
	for _, key := range keys {
		group.Go(func() error {
			_, err := b.direct.PutObject(t.Context(), &s3.PutObjectInput{Bucket: &b.Name, Key: &key, Body: strings.NewReader(content)})
			return err
		})
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
}

// Get returns an object's content.
func (b *Bucket) Get(t testing.TB, key string) string {
	t.Helper()
	object, err := b.direct.GetObject(t.Context(), &s3.GetObjectInput{Bucket: &b.Name, Key: &key})
	if err != nil {
		t.Fatal(err)
	}
	defer object.Body.Close()
	content, err := io.ReadAll(object.Body)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// Keys returns the bucket's first 1,000 keys.
func (b *Bucket) Keys(t testing.TB) []string {
	t.Helper()
	page, err := b.direct.ListObjectsV2(t.Context(), &s3.ListObjectsV2Input{Bucket: &b.Name})
	if err != nil {
		t.Fatal(err)
	}
	var keys []string
	for _, object := range page.Contents {
		keys = append(keys, *object.Key)
	}
	return keys
}

func (b *Bucket) remove(ctx context.Context) error {
	for pages := s3.NewListObjectVersionsPaginator(b.direct, &s3.ListObjectVersionsInput{Bucket: &b.Name}); pages.HasMorePages(); {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return err
		}
		var doomed []types.ObjectIdentifier
		for _, version := range page.Versions {
			doomed = append(doomed, types.ObjectIdentifier{Key: version.Key, VersionId: version.VersionId})
		}
		for _, marker := range page.DeleteMarkers {
			doomed = append(doomed, types.ObjectIdentifier{Key: marker.Key, VersionId: marker.VersionId})
		}
		if len(doomed) == 0 {
			break
		}
		if _, err := b.direct.DeleteObjects(ctx, &s3.DeleteObjectsInput{Bucket: &b.Name, Delete: &types.Delete{Objects: doomed}}); err != nil {
			return err
		}
	}
	_, err := b.direct.DeleteBucket(ctx, &s3.DeleteBucketInput{Bucket: &b.Name})
	return err
}
