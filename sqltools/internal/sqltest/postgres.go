package sqltest

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

// Postgres creates a database that holds the [Fixture], on the server whose URL
// is in an environment variable, and returns the database's URL.
func Postgres(t testing.TB, variable string) string {
	t.Helper()
	server := os.Getenv(variable)
	if server == "" {
		t.Skipf("no PostgreSQL server: %s is not set (.ci/postgres.sh starts one)", variable)
	}
	address, err := url.Parse(server)
	if err != nil {
		t.Fatalf("%s is not a URL", variable)
	}
	name := "sqltools_" + strings.ToLower(rand.Text())
	execPostgres(t, server, "CREATE DATABASE "+name)
	t.Cleanup(func() { execPostgres(t, server, "DROP DATABASE "+name+" WITH (FORCE)") })
	address.Path = name
	execPostgres(t, address.String(), Fixture)
	return address.String()
}

func execPostgres(t testing.TB, dsn, sql string) {
	t.Helper()
	ctx := context.Background() // the test's own has ended by cleanup
	conn, err := pgx.Connect(ctx, dsn)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, sql); err != nil {
		t.Fatal(err)
	}
}
