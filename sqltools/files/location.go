package files

import (
	"errors"
	"fmt"
	"iter"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/hookgen/hookgen/sqltools/files/internal/format"
)

// maxObjects bounds a listing, which every statement repeats.
const maxObjects = 10_000

// locate returns what a URI names, or nil for an empty one.
func locate(uri string, store Store) (format.Location, error) {
	scheme, rest, hasScheme := strings.Cut(uri, "://")
	switch remote := hasScheme && scheme != "file"; {
	case !remote && store != nil:
		return nil, fmt.Errorf("it has a Store, so its URI must start with %s://", store.Scheme())
	case uri == "":
		return nil, nil
	case !hasScheme:
		return locateLocal(uri, uri)
	case !remote:
		parsed, err := url.Parse(uri)
		if err != nil || parsed.Host != "" {
			return nil, errors.New("write its URI as a plain path, or as file:///absolute/path")
		}
		return locateLocal(uri, parsed.Path)
	case store == nil:
		return nil, fmt.Errorf("a URI that starts with %s:// needs a Store: the packages s3, gcs and azure read s3://, gs:// and az://", scheme)
	case scheme != store.Scheme():
		return nil, fmt.Errorf("its URI starts with %s://, but its Store reads %s://", scheme, store.Scheme())
	}
	bucket, key, _ := strings.Cut(rest, "/")
	if bucket == "" || strings.ContainsAny(bucket, "@:?") {
		return nil, fmt.Errorf("write its URI as %s://bucket/key, and give credentials to the Store", scheme)
	}
	if strings.Contains(key, "*") {
		return nil, errors.New("its URI has a wildcard: name one object, or a prefix that ends in a slash")
	}
	return &remoteLocation{uri: uri, store: store, bucket: bucket, key: key}, nil
}

// dataObjects returns those of a folder's objects that make up its table.
func dataObjects(uri string, all iter.Seq2[format.Object, error], extensions []string) ([]format.Object, error) {
	var objects []format.Object
	for object, err := range all {
		if err != nil {
			return nil, err
		}
		if object.Size == 0 || !isData(object.Name, extensions) {
			continue
		}
		if objects = append(objects, object); len(objects) > maxObjects {
			return nil, fmt.Errorf("%s holds more than %d files: register a narrower prefix, or compact them", uri, maxObjects)
		}
	}
	if len(objects) == 0 {
		return nil, fmt.Errorf("%s is no file, and has none below it that ends in %s", uri, strings.Join(extensions, " or "))
	}
	slices.SortFunc(objects, func(a, b format.Object) int { return strings.Compare(a.Name, b.Name) })
	return objects, nil
}

// isData takes a file without an extension too: Hive and Athena write those.
func isData(name string, extensions []string) bool {
	if slices.ContainsFunc(strings.Split(name, "/"), isHidden) {
		return false
	}
	return path.Ext(name) == "" || slices.ContainsFunc(extensions, func(extension string) bool {
		return strings.HasSuffix(strings.ToLower(name), extension)
	})
}

// isHidden is true of writers' own files and folders: _SUCCESS, _temporary,
// .part.crc. It also keeps out a key that climbs, such as ../other.
func isHidden(segment string) bool {
	return strings.HasPrefix(segment, ".") || strings.HasPrefix(segment, "_") && !strings.Contains(segment, "=")
}
