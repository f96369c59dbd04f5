// Package azure reads az://container/blob sources from Azure Blob Storage.
package azure

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"strings"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/storage/azblob"
	"github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/blob"
	"github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/bloberror"

	"github.com/hookgen/hookgen/sqltools/files"
)

// Store returns a store that reads the client's account with its credentials.
// They must allow reading and, for a prefix, listing.
func Store(client *azblob.Client) files.Store { return store{client} }

type store struct{ client *azblob.Client }

func (store) Scheme() string { return "az" }

func (s store) Stat(ctx context.Context, container, key string) (files.Object, error) {
	properties, err := s.client.ServiceClient().NewContainerClient(container).NewBlobClient(key).GetProperties(ctx, nil)
	if bloberror.HasCode(err, bloberror.BlobNotFound) {
		return files.Object{}, fmt.Errorf("%s: %w", key, fs.ErrNotExist)
	}
	if err != nil {
		return files.Object{}, err
	}
	return object(key, properties.ContentLength, properties.ETag), nil
}

func (s store) List(ctx context.Context, container, prefix string) iter.Seq2[files.Object, error] {
	return func(yield func(files.Object, error) bool) {
		pages := s.client.NewListBlobsFlatPager(container, &azblob.ListBlobsFlatOptions{Prefix: &prefix})
		for pages.More() {
			page, err := pages.NextPage(ctx)
			if err != nil {
				yield(files.Object{}, err)
				return
			}
			for _, item := range page.Segment.BlobItems {
				if !yield(object(*item.Name, item.Properties.ContentLength, item.Properties.ETag), nil) {
					return
				}
			}
		}
	}
}

func (s store) Read(ctx context.Context, container string, object files.Object, offset, length int64) (io.ReadCloser, error) {
	etag := azcore.ETag(`"` + object.Version + `"`)
	response, err := s.client.DownloadStream(ctx, container, object.Key, &azblob.DownloadStreamOptions{
		Range:            blob.HTTPRange{Offset: offset, Count: length},
		AccessConditions: &blob.AccessConditions{ModifiedAccessConditions: &blob.ModifiedAccessConditions{IfMatch: &etag}},
	})
	if bloberror.HasCode(err, bloberror.ConditionNotMet, bloberror.BlobNotFound) {
		return nil, files.ErrChanged
	}
	if err != nil {
		return nil, err
	}
	return response.Body, nil
}

// object drops the quotes, which an ETag has in a header but not in a listing.
func object(key string, size *int64, etag *azcore.ETag) files.Object {
	return files.Object{Key: key, Size: *size, Version: strings.Trim(string(*etag), `"`)}
}
