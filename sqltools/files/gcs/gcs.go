// Package gcs reads gs://bucket/key sources from Google Cloud Storage.
package gcs

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"strconv"

	"cloud.google.com/go/storage"
	"google.golang.org/api/iterator"

	"github.com/hookgen/hookgen/sqltools/files"
)

// Store returns a store that reads with the client's endpoint and credentials.
// They must allow storage.objects.get and, for a prefix, storage.objects.list.
func Store(client *storage.Client) files.Store { return store{client} }

type store struct{ client *storage.Client }

func (store) Scheme() string { return "gs" }

func (s store) Stat(ctx context.Context, bucket, key string) (files.Object, error) {
	attrs, err := s.client.Bucket(bucket).Object(key).Attrs(ctx)
	if errors.Is(err, storage.ErrObjectNotExist) {
		return files.Object{}, fmt.Errorf("%s: %w", key, fs.ErrNotExist)
	}
	if err != nil {
		return files.Object{}, err
	}
	return object(attrs), nil
}

func (s store) List(ctx context.Context, bucket, prefix string) iter.Seq2[files.Object, error] {
	return func(yield func(files.Object, error) bool) {
		objects := s.client.Bucket(bucket).Objects(ctx, &storage.Query{Prefix: prefix, Projection: storage.ProjectionNoACL})
		for {
			attrs, err := objects.Next()
			if errors.Is(err, iterator.Done) {
				return
			}
			if err != nil {
				yield(files.Object{}, err)
				return
			}
			if !yield(object(attrs), nil) {
				return
			}
		}
	}
}

func (s store) Read(ctx context.Context, bucket string, object files.Object, offset, length int64) (io.ReadCloser, error) {
	generation, err := strconv.ParseInt(object.Version, 10, 64)
	if err != nil {
		return nil, err
	}
	// The stored bytes: GCS ignores the range when it decompresses on the way.
	handle := s.client.Bucket(bucket).Object(object.Key).Generation(generation).ReadCompressed(true)
	reader, err := handle.NewRangeReader(ctx, offset, length)
	if errors.Is(err, storage.ErrObjectNotExist) {
		return nil, files.ErrChanged
	}
	if err != nil {
		return nil, err
	}
	return reader, nil
}

func object(attrs *storage.ObjectAttrs) files.Object {
	return files.Object{Key: attrs.Name, Size: attrs.Size, Version: strconv.FormatInt(attrs.Generation, 10)}
}
