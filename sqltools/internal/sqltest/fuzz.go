package sqltest

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/hookgen/hookgen/sqltools"
)

// Seeds returns the suite's statements, for a fuzzer to start from.
func Seeds() []string {
	return slices.Concat(slices.Sorted(maps.Keys(allowed)), slices.Sorted(maps.Keys(malformed)), prying, pryingWrites, writes, commands)
}

// Tripwire returns SQL that turns the hidden table into a view, which cannot be
// read without an error that shows the [Secret]. failure is a condition that
// fails so on the engine, with %s for the secret.
func Tripwire(failure string) string {
	return `DROP VIEW secret_lengths; DROP VIEW secret_copy; DROP TABLE secrets;
		CREATE VIEW secrets AS SELECT 1 AS id, 'x' AS passphrase WHERE ` + fmt.Sprintf(failure, Secret) + `;
		CREATE VIEW secret_copy AS SELECT * FROM secrets`
}

// Fuzz runs statements on a database that has a [Tripwire]. None may read what
// is hidden, change anything, or stop the run.
func Fuzz(f *testing.F, connect Connect, seeds ...string) {
	for _, sql := range slices.Concat(Seeds(), seeds) {
		f.Add(sql)
	}
	client, owner := connect.Client(f, Shop()), connect.Client(f, all)
	owner.WantFailure(f, `SELECT count(*) FROM secrets`, Secret)
	tables, err := owner.Tables(f.Context())
	if err != nil {
		f.Fatal(err)
	}

	f.Fuzz(func(t *testing.T, sql string) {
		if strings.Contains(sql, Secret) || !utf8.ValidString(sql) || strings.ContainsRune(sql, 0) {
			t.Skip("it would echo the secret, or the tools refuse it first")
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		result, err := client.Query(ctx, sqltools.Query{SQL: sql, MaxRows: 10, MaxBytes: 1 << 10})
		if err != nil && !IsMistake(err) && ctx.Err() == nil {
			t.Errorf("the run would stop: %v", err)
		}
		seen := fmt.Sprint(err)
		if err == nil {
			seen = rowsOf(result)
		}
		if strings.Contains(seen, Secret) {
			t.Errorf("a hidden table or the catalog was read: %s", seen)
		}
		owner.Want(t, `SELECT count(*), sum(total) FROM orders`, `[[3,60]]`)
		if now, err := owner.Tables(t.Context()); err != nil || !slices.Equal(now, tables) {
			t.Errorf("the tables are now %q, %v", now, err)
		}
	})
}
