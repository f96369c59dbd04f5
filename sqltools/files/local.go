package files

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/hookgen/hookgen/sqltools/files/internal/format"
)

// A localLocation is a file or folder on this machine.
type localLocation struct {
	uri    string
	path   string // absolute, without links
	folder bool
}

func locateLocal(uri, path string) (format.Location, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return nil, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is neither a file nor a folder", uri)
	}
	return &localLocation{uri: uri, path: path, folder: info.IsDir()}, nil
}

func (l *localLocation) URI() string { return l.uri }

func (l *localLocation) Local() bool { return true }

func (l *localLocation) Object(_ context.Context, name string) (format.Object, error) {
	return localObject(filepath.Join(l.path, filepath.FromSlash(name)), name)
}

func (l *localLocation) List(_ context.Context, extensions []string) ([]format.Object, error) {
	if !l.folder {
		object, err := localObject(l.path, filepath.Base(l.path))
		if err == nil && object.Size == 0 {
			err = fmt.Errorf("%s is empty", l.uri)
		}
		return []format.Object{object}, err
	}
	return dataObjects(l.uri, func(yield func(format.Object, error) bool) {
		err := fs.WalkDir(os.DirFS(l.path), ".", func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil || name == ".":
				return err
			case entry.IsDir() && isHidden(entry.Name()):
				return fs.SkipDir
			case entry.IsDir() || !isData(name, extensions):
				return nil
			case !yield(l.member(name, entry)):
				return fs.SkipAll
			}
			return nil
		})
		if err != nil {
			yield(format.Object{}, fmt.Errorf("list %s: %w", l.uri, err))
		}
	}, extensions)
}

// member describes a file in the folder. A link must lead to another one.
func (l *localLocation) member(name string, entry fs.DirEntry) (format.Object, error) {
	path := filepath.Join(l.path, filepath.FromSlash(name))
	if entry.Type()&fs.ModeSymlink != 0 {
		target, err := filepath.EvalSymlinks(path)
		if err != nil {
			return format.Object{}, err
		}
		if inside, err := filepath.Rel(l.path, target); err != nil || !filepath.IsLocal(inside) {
			return format.Object{}, fmt.Errorf("%s is a link that leads out of %s: remove it, or register its target", name, l.uri)
		}
	}
	return localObject(path, name)
}

func localObject(path, name string) (format.Object, error) {
	info, err := os.Stat(path)
	if err != nil {
		return format.Object{}, err
	}
	if !info.Mode().IsRegular() {
		return format.Object{}, fmt.Errorf("%s is not a plain file", path)
	}
	return format.Object{
		Name:    name,
		Version: fmt.Sprint(info.ModTime().UnixNano()),
		Size:    info.Size(),
		Path:    path,
		Read: func(_ context.Context, offset, length int64) (io.ReadCloser, error) {
			file, err := os.Open(path)
			if err != nil {
				return nil, err
			}
			return struct {
				io.Reader
				io.Closer
			}{io.NewSectionReader(file, offset, length), file}, nil
		},
	}, nil
}
