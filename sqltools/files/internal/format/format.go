// Package format is the contract between the engine and its file formats. A
// format turns a source's objects into local files and SQL that reads them.
package format

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/hookgen/hookgen/sqltools/files/internal/cache"
)

// A Format is a way to read a source.
type Format interface {
	// Bind returns the loader of one source, without using the network. The
	// location is nil if the source has no URI.
	Bind(Location) (Loader, error)
}

// ErrNoURI is Bind's error for a format that needs a location.
var ErrNoURI = errors.New("it has no URI")

// A Loader makes one source readable as it is now. It is called for every
// statement that names the source, and must be safe for concurrent use.
type Loader interface {
	Load(context.Context, *Env) (*Relation, error)
}

// Env is what one statement lends to a loader.
type Env struct {
	Conn *sql.Conn // the statement's own
	DB   *sql.DB   // for work in parallel

	// SchemaOnly is true if no row will be read.
	SchemaOnly bool

	// OpenShelf returns the source's place in the cache, which stays open until
	// the statement ends. Current names all files that are still of use.
	OpenShelf func(ctx context.Context, current []string) (*cache.Shelf, error)
}

// A Relation is a loaded source.
type Relation struct {
	// SQL is a SELECT of all rows.
	SQL string

	// Fetch, unless nil, must be called before rows are read, with a test of
	// which columns will be.
	Fetch func(ctx context.Context, used func(column string) bool) error
}

// A Location is what a source's URI names.
type Location interface {
	// URI is as the user wrote it.
	URI() string

	// Local reports whether the objects are files on this machine.
	Local() bool

	// List returns the object that the URI names, or else those below it that
	// hold data and have one of the extensions, or none. It finds at least one.
	List(ctx context.Context, extensions []string) ([]Object, error)

	// Object returns the object at a slash-separated path relative to the URI.
	Object(ctx context.Context, name string) (Object, error)
}

// An Object is one version of a local or remote file.
type Object struct {
	Name    string // slash-separated, relative to the folder or prefix
	Version string
	Size    int64
	Path    string // empty unless it is local

	// Read returns a range of this version's bytes.
	Read func(ctx context.Context, offset, length int64) (io.ReadCloser, error)
}

// CheckListable is Bind's check for a format that lists its objects. A local
// source must have a file, and the first must start with the format's magic.
func CheckListable(location Location, extensions []string, name, magic string) error {
	if location == nil {
		return ErrNoURI
	}
	if !location.Local() {
		return nil
	}
	objects, err := location.List(context.Background(), extensions)
	if err != nil {
		return err
	}
	file, err := os.Open(objects[0].Path)
	if err != nil {
		return err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, int64(len(magic))))
	if err == nil && string(start) != magic {
		return fmt.Errorf("%s is not in the format %s", objects[0].Name, name)
	}
	return err
}

// Unanswered prepares the error of a request that should have been quick. If it
// ran out of time, the service is at fault and not the statement, so the result
// no longer matches [context.DeadlineExceeded].
func Unanswered(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return errors.New("no answer within the time limit: " + err.Error())
	}
	return err
}
