package iceberg

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strconv"
	"strings"
	"time"

	icebergio "github.com/apache/iceberg-go/io"
	"github.com/apache/iceberg-go/table"

	"github.com/hookgen/hookgen/sqltools/files/internal/format"
)

// openAt opens the table whose folder or metadata file is at location.
func openAt(ctx context.Context, location format.Location) (*table.Table, error) {
	f := folder{ctx: ctx, location: location}
	var metadata string
	if strings.Contains(path.Base(location.URI()), ".metadata.json") {
		dir, file := path.Split(location.URI())
		if path.Base(dir) != "metadata" {
			return nil, fmt.Errorf("%s is not in its table's folder named metadata", location.URI())
		}
		f.root, metadata = "../..", "metadata/"+file
	} else {
		version, err := f.versionHint()
		if err != nil {
			return nil, fmt.Errorf("%s has no usable metadata/version-hint.text, so name a metadata file or use a catalog: %w", location.URI(), err)
		}
		metadata = fmt.Sprintf("metadata/v%d.metadata.json", version)
	}
	t, err := table.NewFromLocation(ctx, nil, metadata, f.open, nil)
	if err != nil {
		return nil, err
	}
	f.recorded = strings.TrimSuffix(t.Location(), "/") + "/"
	return table.New(nil, t.Metadata(), metadata, f.open, nil), nil
}

// A folder is iceberg-go's view of a table's folder. The paths in the metadata
// are taken as relative to the location it records, so a copied table reads its
// own files and no path leads elsewhere.
type folder struct {
	ctx      context.Context // iceberg-go's file interface passes none
	location format.Location
	root     string // the way from the location to the folder
	recorded string
}

func (f folder) open(ctx context.Context) (icebergio.IO, error) {
	f.ctx = ctx
	return f, nil
}

func (f folder) versionHint() (int, error) {
	hint, err := f.Open("metadata/version-hint.text")
	if err != nil {
		return 0, err
	}
	text, err := io.ReadAll(io.LimitReader(hint, 32))
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(strings.TrimSpace(string(text)))
}

func (f folder) Open(name string) (icebergio.File, error) {
	inside, ok := strings.CutPrefix(name, f.recorded)
	if !ok || !fs.ValidPath(inside) {
		return nil, fmt.Errorf("%s is outside the table's folder: read this table through its catalog", name)
	}
	object, err := f.location.Object(f.ctx, path.Join(f.root, inside))
	if err != nil {
		return nil, err
	}
	return &file{SectionReader: io.NewSectionReader(ranges{f.ctx, object}, 0, object.Size), name: path.Base(inside)}, nil
}

func (folder) Remove(string) error { return errors.ErrUnsupported }

// ranges makes one request of each read.
type ranges struct {
	ctx    context.Context
	object format.Object
}

func (r ranges) ReadAt(p []byte, offset int64) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	body, err := r.object.Read(r.ctx, offset, int64(len(p)))
	if err != nil {
		return 0, err
	}
	defer body.Close()
	return io.ReadFull(body, p)
}

// A file is its own [fs.FileInfo].
type file struct {
	*io.SectionReader
	name string
}

func (f *file) Stat() (fs.FileInfo, error) { return f, nil }
func (f *file) Name() string               { return f.name }
func (*file) Mode() fs.FileMode            { return 0o400 }
func (*file) ModTime() time.Time           { return time.Time{} }
func (*file) IsDir() bool                  { return false }
func (*file) Sys() any                     { return nil }
func (*file) Close() error                 { return nil }
