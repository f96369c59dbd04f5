package files

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/hookgen/hookgen/sqltools/files/internal/format"
)

// A remoteLocation is an object or a prefix in a store.
type remoteLocation struct {
	uri         string
	store       Store
	bucket, key string
}

func (r *remoteLocation) URI() string { return r.uri }

func (r *remoteLocation) Local() bool { return false }

func (r *remoteLocation) Object(ctx context.Context, name string) (format.Object, error) {
	object, err := r.store.Stat(ctx, r.bucket, path.Join(r.key, name))
	if err != nil {
		return format.Object{}, r.failed(err)
	}
	return r.object(name, object), nil
}

func (r *remoteLocation) List(ctx context.Context, extensions []string) ([]format.Object, error) {
	prefix := r.key
	if prefix != "" && !strings.HasSuffix(prefix, "/") {
		// An empty object is how some stores mark a folder.
		object, err := r.store.Stat(ctx, r.bucket, r.key)
		if err == nil && object.Size > 0 {
			return []format.Object{r.object(path.Base(r.key), object)}, nil
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, r.failed(err)
		}
		prefix += "/" // or sales would take in sales-private
	}
	return dataObjects(r.uri, func(yield func(format.Object, error) bool) {
		for object, err := range r.store.List(ctx, r.bucket, prefix) {
			if err != nil {
				yield(format.Object{}, r.failed(err))
				return
			}
			if name, ok := strings.CutPrefix(object.Key, prefix); ok && !yield(r.object(name, object), nil) {
				return
			}
		}
	}, extensions)
}

func (r *remoteLocation) object(name string, object Object) format.Object {
	return format.Object{
		Name:    name,
		Version: object.Version,
		Size:    object.Size,
		Read: func(ctx context.Context, offset, length int64) (io.ReadCloser, error) {
			return r.store.Read(ctx, r.bucket, object, offset, length)
		},
	}
}

func (r *remoteLocation) failed(err error) error {
	return format.Unanswered(fmt.Errorf("%s: %w", r.uri, err))
}
