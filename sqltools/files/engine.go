// Package files is a [sqltools.Engine] that runs SQL over Parquet, CSV, Avro
// and Iceberg data on an embedded DuckDB.
//
// The registered tables are all that SQL can reach. Go does all network I/O,
// into a capped local cache, so DuckDB sees files and never credentials. Each
// cloud, Avro and Iceberg is a package of its own, below this one.
package files

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/files/internal/cache"
	"github.com/hookgen/hookgen/sqltools/files/internal/duck"
	"github.com/hookgen/hookgen/sqltools/files/internal/gate"
)

// Options are an engine's limits. A zero field takes its default.
type Options struct {
	// MemoryBytes is what DuckDB may use, for all statements and all sessions'
	// tables together. The default is 1 GiB.
	MemoryBytes int64

	// CacheDir holds remote and converted data between runs, and may be shared
	// by processes. The default is hookgen/sql in [os.UserCacheDir].
	CacheDir string

	// CacheBytes caps that folder. The default is 10 GiB.
	CacheBytes int64

	// MaxSessions is how many sessions may have tables or views of their own.
	// Past it, the one idle for longest loses them. The default is 100.
	MaxSessions int
}

// An Engine runs SQL over its sources. It is safe for concurrent use.
type Engine struct {
	tables      map[string]*table // by gate.Key
	names       []string
	memoryBytes int64
	cache       *cache.Cache
	sessions    sessions
	running     sync.WaitGroup

	mu       sync.Mutex // guards the fields below
	db       *sql.DB    // nil until the first call
	spillDir string
	closed   bool
}

var _ sqltools.Engine = (*Engine)(nil)

// New checks the sources, as far as it can without the network, and returns an
// engine that starts at its first call. The caller must close it.
func New(options Options, sources ...Source) (*Engine, error) {
	if options.MemoryBytes < 0 || options.CacheBytes < 0 || options.MaxSessions < 0 {
		return nil, errors.New("files: a limit in Options is negative")
	}
	if len(sources) == 0 {
		return nil, errors.New("files: there is no source")
	}
	e := &Engine{
		tables:      map[string]*table{},
		memoryBytes: cmp.Or(options.MemoryBytes, 1<<30),
		sessions:    sessions{max: cmp.Or(options.MaxSessions, 100), byID: map[sessionID]*session{}},
	}
	var errs []error
	for _, source := range sources {
		t, err := source.bind()
		if err == nil && e.tables[gate.Key(source.Name)] != nil {
			err = errors.New("another source has that name")
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("files: source %q: %w", source.Name, err))
			continue
		}
		e.tables[gate.Key(t.name)] = t
		e.names = append(e.names, t.name)
	}
	if len(errs) > 0 {
		return nil, errors.Join(errs...)
	}
	dir, err := cacheDir(options.CacheDir)
	if err != nil {
		return nil, fmt.Errorf("files: set Options.CacheDir: %w", err)
	}
	e.cache = &cache.Cache{Dir: dir, MaxBytes: cmp.Or(options.CacheBytes, 10<<30)}
	return e, nil
}

func cacheDir(dir string) (string, error) {
	if dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserCacheDir()
	return filepath.Join(dir, "hookgen", "sql"), err
}

// Dialect returns "DuckDB".
func (e *Engine) Dialect() string { return "DuckDB" }

// Tables lists the sources, then what the calling session has created. It
// reads no data.
func (e *Engine) Tables(ctx context.Context) ([]string, error) {
	return run(ctx, e, false, func(c *call) ([]string, error) {
		names := slices.Concat(e.names, c.session.names())
		for i, name := range names {
			if !tableName.MatchString(name) {
				names[i] = duck.Name(name)
			}
		}
		return names, nil
	})
}

// Columns describes one table.
func (e *Engine) Columns(ctx context.Context, table string) ([]sqltools.Column, error) {
	return run(ctx, e, false, func(c *call) ([]sqltools.Column, error) { return c.columns(ctx, table) })
}

// Query runs one statement. With AllowWrites it may also create, change and
// drop in-memory tables and views that only the calling session sees.
func (e *Engine) Query(ctx context.Context, query sqltools.Query) (*sqltools.Result, error) {
	return run(ctx, e, query.AllowWrites, func(c *call) (*sqltools.Result, error) { return c.query(ctx, query) })
}

// EndSession drops the tables and views of a session. Its owner is empty unless
// it was given one.
func (e *Engine) EndSession(owner, id string) { e.sessions.end(sessionID{owner, id}) }

// Close waits for running calls and stops the engine. The cache stays.
func (e *Engine) Close() error {
	e.mu.Lock()
	e.closed = true
	e.mu.Unlock()
	e.running.Wait()

	e.mu.Lock()
	defer e.mu.Unlock()
	if e.db == nil {
		return nil
	}
	e.sessions.endAll()
	err := errors.Join(e.db.Close(), os.RemoveAll(e.spillDir))
	e.db = nil
	return err
}

// begin starts the database if need be, and counts one more running call.
func (e *Engine) begin(ctx context.Context) (*sql.DB, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.closed {
		return nil, errors.New("files: the engine is closed")
	}
	if e.db == nil {
		if err := e.start(ctx); err != nil {
			return nil, fmt.Errorf("files: start DuckDB: %w", err)
		}
	}
	e.running.Add(1)
	return e.db, nil
}

func (e *Engine) start(ctx context.Context) (err error) {
	config := duck.Config{MemoryBytes: e.memoryBytes}
	for _, t := range e.tables {
		config.Folders = append(config.Folders, e.cache.ShelfDir(t.shelf))
		switch {
		case t.local == nil:
		case t.local.folder:
			config.Folders = append(config.Folders, t.local.path)
		default:
			config.Files = append(config.Files, t.local.path)
		}
	}
	// DuckDB lets SQL read its spill folder, so that must hold nothing else.
	if config.SpillDir, err = os.MkdirTemp("", "hookgen-sql-"); err != nil {
		return err
	}
	if e.db, err = duck.Open(ctx, config); err != nil {
		return errors.Join(err, os.RemoveAll(config.SpillDir))
	}
	e.spillDir = config.SpillDir
	return nil
}
