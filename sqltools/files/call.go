package files

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/files/internal/cache"
	"github.com/hookgen/hookgen/sqltools/files/internal/duck"
	"github.com/hookgen/hookgen/sqltools/files/internal/format"
	"github.com/hookgen/hookgen/sqltools/files/internal/gate"
	"github.com/hookgen/hookgen/sqltools/files/internal/result"
)

// A call is one use of the engine, and what it holds meanwhile.
type call struct {
	engine  *Engine
	db      *sql.DB
	session *session
	shelves map[*table]*cache.Shelf
}

// grace is how long a call that is out of time may take to say why.
const grace = time.Second

// run does work in the calling session. DuckDB cannot be interrupted inside one
// function call, so once ctx is done run leaves the work to end by itself.
func run[T any](ctx context.Context, e *Engine, mayCreate bool, work func(*call) (T, error)) (T, error) {
	var zero, value T
	db, err := e.begin(ctx)
	if err != nil {
		return zero, err
	}
	defer e.running.Done()
	done := make(chan error, 1)
	go func() {
		c := &call{engine: e, db: db, shelves: map[*table]*cache.Shelf{}}
		done <- c.do(ctx, mayCreate, func() (err error) {
			value, err = work(c)
			return err
		})
	}()
	select {
	case err = <-done:
	case <-ctx.Done():
		select {
		case err = <-done:
		case <-time.After(grace):
			return zero, ctx.Err()
		}
	}
	if err != nil {
		return zero, e.classify(ctx, err)
	}
	return value, nil
}

func (c *call) do(ctx context.Context, mayCreate bool, work func() error) (err error) {
	defer func() {
		// No caller can recover a panic on this goroutine.
		if p := recover(); p != nil {
			err = fmt.Errorf("files: panic: %v", p)
		}
	}()
	var release func()
	id := sessionID{runtime.SessionOwner(ctx), runtime.SessionID(ctx)}
	if c.session, release, err = c.engine.sessions.acquire(ctx, c.db, id, mayCreate); err != nil {
		return err
	}
	defer release()
	defer c.closeShelves()

	// Both of these failures come before the statement runs, so it may be retried.
	err = work()
	var full *cache.FullError
	if errors.Is(err, ErrChanged) || errors.As(err, &full) && c.clearShelves() {
		c.closeShelves()
		err = work()
	}
	return err
}

func (c *call) closeShelves() {
	for _, shelf := range c.shelves {
		shelf.Close()
	}
	clear(c.shelves)
}

// clearShelves drops what earlier statements left on this one's shelves, and
// reports whether that made any room.
func (c *call) clearShelves() (cleared bool) {
	for t, shelf := range c.shelves {
		shelf.Close()
		if shelf.Inherited() {
			ok, _ := c.engine.cache.Clear(t.shelf) // if not, the refusal stands
			cleared = cleared || ok
		}
	}
	return cleared
}

func (c *call) columns(ctx context.Context, name string) ([]sqltools.Column, error) {
	name = strings.Trim(name, `"`)
	key := gate.Key(name)
	if _, created := c.session.created[key]; !created && c.engine.tables[key] == nil {
		return nil, gate.UnknownTable(name)
	}
	if _, err := c.load(ctx, []string{key}, true); err != nil {
		return nil, err
	}
	return duck.Select(ctx, c.session.conn, "SELECT column_name, column_type FROM (DESCRIBE SELECT * FROM "+duck.Name(name)+")",
		func(rows *sql.Rows, column *sqltools.Column) error { return rows.Scan(&column.Name, &column.Type) })
}

func (c *call) query(ctx context.Context, query sqltools.Query) (*sqltools.Result, error) {
	conn := c.session.conn
	scope := gate.Scope{AllowWrites: query.AllowWrites, Sources: c.engine.names, Scratch: c.session.names()}
	statement, err := gate.Check(ctx, conn, query.SQL, scope)
	if err != nil {
		return nil, err
	}
	schemaOnly := statement.Kind == gate.CreateView || statement.Kind == gate.Drop
	relations, err := c.load(ctx, statement.Tables, schemaOnly)
	if err != nil {
		return nil, err
	}
	if statement.Kind == gate.Select {
		reader, err := result.Prepare(conn, statement.SQL, query.MaxRows)
		if err != nil {
			return nil, err
		}
		if err := c.fetch(ctx, relations, reader.SQL); err != nil {
			return nil, err
		}
		return reader.Read(ctx, query.MaxBytes)
	}
	if !schemaOnly {
		if err := c.fetch(ctx, relations, statement.SQL); err != nil {
			return nil, err
		}
	}
	outcome, err := conn.ExecContext(ctx, statement.SQL)
	if err != nil {
		return nil, err
	}
	c.session.record(statement)
	if statement.Kind != gate.Change {
		return &sqltools.Result{}, nil
	}
	affected, err := outcome.RowsAffected()
	return &sqltools.Result{RowsAffected: &affected}, err
}

// load makes each source behind the given keys a view of its current files.
func (c *call) load(ctx context.Context, keys []string, schemaOnly bool) (map[*table]*format.Relation, error) {
	relations := map[*table]*format.Relation{}
	for _, key := range c.session.reach(keys) {
		t := c.engine.tables[key]
		if t == nil {
			continue
		}
		relation, err := t.loader.Load(ctx, c.env(t, schemaOnly))
		if err == nil {
			_, err = c.session.conn.ExecContext(ctx, "CREATE OR REPLACE TEMP VIEW "+duck.Name(t.name)+" AS "+relation.SQL)
		}
		if err != nil {
			return nil, &sourceError{table: t.name, err: err}
		}
		relations[t] = relation
	}
	return relations, nil
}

func (c *call) env(t *table, schemaOnly bool) *format.Env {
	return &format.Env{
		Conn:       c.session.conn,
		DB:         c.db,
		SchemaOnly: schemaOnly,
		OpenShelf: func(ctx context.Context, current []string) (*cache.Shelf, error) {
			shelf, err := c.engine.cache.Open(ctx, t.shelf, current)
			if err == nil {
				c.shelves[t] = shelf
			}
			return shelf, err
		},
	}
}

// fetch brings in the columns that the statement will read.
func (c *call) fetch(ctx context.Context, relations map[*table]*format.Relation, statement string) (err error) {
	var used func(column string) bool
	for t, relation := range relations {
		if relation.Fetch == nil {
			continue
		}
		if used == nil {
			if used, err = usedColumns(ctx, c.session.conn, statement); err != nil {
				return err
			}
		}
		if err := relation.Fetch(ctx, used); err != nil {
			return &sourceError{table: t.name, err: err}
		}
	}
	return nil
}
