package main

import (
	"context"
	"database/sql"
	"errors"
	"flag"
	"fmt"
	"net/url"
	"path/filepath"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/postgres"
	"github.com/hookgen/hookgen/sqltools/sqlite"
)

// databaseFlags choose a database, instead of files, as the engine.
type databaseFlags struct {
	sqlite   string
	postgres string
	allowed  []string
}

func (d *databaseFlags) register(flags *flag.FlagSet) {
	flags.StringVar(&d.sqlite, "sqlite", "", "query the SQLite database in `FILE`")
	flags.StringVar(&d.postgres, "postgres", "", "query the PostgreSQL database at `DSN`")
	flags.Func("allow", "allow this `TABLE` of the database and no others; may be repeated", func(table string) error {
		d.allowed = append(d.allowed, table)
		return nil
	})
}

func (d *databaseFlags) given() bool {
	return d.sqlite != "" || d.postgres != "" || d.allowed != nil
}

// open returns the engine, and a function that closes its connections.
func (d *databaseFlags) open(ctx context.Context) (sqltools.Engine, func(), error) {
	access := sqltools.Access{AllowedTables: d.allowed, AllTables: d.allowed == nil}
	switch {
	case d.sqlite != "" && d.postgres == "":
		return openSQLite(ctx, d.sqlite, access)
	case d.postgres != "" && d.sqlite == "":
		return openPostgres(ctx, d.postgres, access)
	}
	return nil, nil, errors.New("give one database: -sqlite FILE or -postgres DSN")
}

func openSQLite(ctx context.Context, path string, access sqltools.Access) (sqltools.Engine, func(), error) {
	// As a URI, so that a mistyped name is an error and not a new, empty database.
	db, err := sql.Open("sqlite3", "file:"+url.PathEscape(filepath.ToSlash(path))+"?mode=ro")
	if err != nil {
		return nil, nil, err
	}
	if _, err := db.ExecContext(ctx, "PRAGMA hard_heap_limit = 1073741824"); err != nil {
		return nil, nil, errors.Join(fmt.Errorf("%s: %w", path, err), db.Close())
	}
	engine, err := sqlite.New(db, access)
	if err != nil {
		return nil, nil, errors.Join(err, db.Close())
	}
	return engine, func() { db.Close() }, nil
}

func openPostgres(ctx context.Context, dsn string, access sqltools.Access) (sqltools.Engine, func(), error) {
	pool, err := pgxpool.New(ctx, dsn)
	if err != nil {
		// pgx quotes the DSN, and cannot always find the password in a malformed one.
		return nil, nil, errors.New("-postgres is not a valid DSN, such as postgres://user:password@host:5432/database")
	}
	engine, err := postgres.New(pool, access)
	if err != nil {
		pool.Close()
		return nil, nil, err
	}
	return engine, pool.Close, nil
}
