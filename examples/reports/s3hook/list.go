package s3hook

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"path"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
)

// ListOptions narrow a listing. The zero value lists every key.
type ListOptions struct {
	// Only keys that start with this.
	Prefix string `json:"prefix,omitzero"`
	// Give "/" to leave out keys in subfolders of the prefix.
	Delimiter string `json:"delimiter,omitzero"`
	// Most keys to return. Default: all.
	MaxItems int `json:"max_items,omitzero"`
	// Keys to fetch per request to S3.
	PageSize int32 `json:"page_size,omitzero"`
	// Only keys after this one, to continue a listing.
	StartAfter string `json:"start_after,omitzero"`
	// Only files modified at or after this time.
	FromTime time.Time `json:"from_time,omitzero"`
	// Only files modified before this time.
	ToTime time.Time `json:"to_time,omitzero"`
}

func (o ListOptions) includes(modified time.Time) bool {
	return !modified.Before(o.FromTime) && (o.ToTime.IsZero() || modified.Before(o.ToTime))
}

// ListKeys lists the keys of the bucket's files, in order.
func (h *Hook) ListKeys(ctx context.Context, bucket string, options ListOptions) ([]string, error) {
	if options.MaxItems < 0 || options.PageSize < 0 {
		return nil, errors.New("max_items and page_size cannot be negative")
	}
	keys := []string{}
	for object, err := range h.objects(ctx, bucket, options) {
		if err != nil {
			return nil, err
		}
		if !options.includes(aws.ToTime(object.LastModified)) {
			continue
		}
		if keys = append(keys, aws.ToString(object.Key)); len(keys) == options.MaxItems {
			break
		}
	}
	return keys, nil
}

// ListPrefixes lists the folders directly under a prefix, such as "reports/", or "" for the top.
func (h *Hook) ListPrefixes(ctx context.Context, bucket, prefix string) ([]string, error) {
	prefixes := []string{}
	for pages := h.pages(bucket, ListOptions{Prefix: prefix, Delimiter: "/"}); pages.HasMorePages(); {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, err
		}
		for _, common := range page.CommonPrefixes {
			prefixes = append(prefixes, aws.ToString(common.Prefix))
		}
	}
	return prefixes, nil
}

// CheckForPrefix reports whether any key starts with a prefix.
func (h *Hook) CheckForPrefix(ctx context.Context, bucket, prefix string) (bool, error) {
	keys, err := h.ListKeys(ctx, bucket, ListOptions{Prefix: prefix, MaxItems: 1, PageSize: 1})
	return len(keys) > 0, err
}

// CheckForWildcardKey reports whether any key matches a pattern such as "logs/*/app-?.csv".
// Wildcards do not match a slash.
func (h *Hook) CheckForWildcardKey(ctx context.Context, bucket, pattern string) (bool, error) {
	if _, err := path.Match(pattern, ""); err != nil {
		return false, fmt.Errorf("%w %q: close each [, or escape it with a backslash", err, pattern)
	}
	prefix := pattern
	if i := strings.IndexAny(pattern, `*?[\`); i >= 0 {
		prefix = pattern[:i]
	}
	for object, err := range h.objects(ctx, bucket, ListOptions{Prefix: prefix}) {
		if err != nil {
			return false, err
		}
		if matches, err := path.Match(pattern, aws.ToString(object.Key)); matches || err != nil {
			return matches, err
		}
	}
	return false, nil
}

// objects fetches pages only as they are needed.
func (h *Hook) objects(ctx context.Context, bucket string, options ListOptions) iter.Seq2[types.Object, error] {
	return func(yield func(types.Object, error) bool) {
		for pages := h.pages(bucket, options); pages.HasMorePages(); {
			page, err := pages.NextPage(ctx)
			if err != nil {
				yield(types.Object{}, err)
				return
			}
			for _, object := range page.Contents {
				if !yield(object, nil) {
					return
				}
			}
		}
	}
}

func (h *Hook) pages(bucket string, options ListOptions) *s3.ListObjectsV2Paginator {
	return s3.NewListObjectsV2Paginator(h.client, &s3.ListObjectsV2Input{
		Bucket:     &bucket,
		Prefix:     unlessZero(options.Prefix),
		Delimiter:  unlessZero(options.Delimiter),
		StartAfter: unlessZero(options.StartAfter),
		MaxKeys:    unlessZero(options.PageSize),
	})
}

func unlessZero[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}
