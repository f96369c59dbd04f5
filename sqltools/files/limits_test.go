package files_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/hookgen/hookgen/sqltools/files"
	"github.com/hookgen/hookgen/sqltools/files/internal/filestest"
	"github.com/hookgen/hookgen/sqltools/internal/sqltest"
)

const endless = `range(1_000_000_000_000_000) t(i)`

func TestRowLimit(t *testing.T) {
	client := filestest.Open(t, shop(t, filestest.Local(t))...)
	for sql, want := range map[string]int{
		`SELECT i FROM ` + endless + `;`:                 51,
		`SELECT i FROM ` + endless + ` LIMIT 1000 -- no`: 51,
		`SELECT repeat('x', 30000) FROM range(100)`:      3, // the third passes 64 KiB
	} {
		if result, err := client.Send(t.Context(), sql); err != nil || len(result.Rows) != want {
			t.Errorf("%s: got %v, want %d rows", sql, err, want)
		}
	}
}

func TestTimeLimit(t *testing.T) {
	client := filestest.Open(t, shop(t, filestest.Local(t))...).Writer()
	client.Want(t, `CREATE TABLE kept AS SELECT 1 AS n`, `[]`)
	for _, sql := range []string{
		`SELECT sum(i) FROM ` + endless,
		sqltest.Endless + `SELECT count(*) FROM n`,
		`INSERT INTO kept SELECT 2 FROM ` + endless + ` WHERE hash(i) = 7 OR i = 0`,
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
		_, err := client.Send(ctx, sql)
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: got %v, want the deadline", sql, err)
		}
		client.Want(t, `FROM kept`, `[[1]]`)
	}
}

func TestMemoryLimit(t *testing.T) {
	client := filestest.OpenWith(t, files.Options{MemoryBytes: 64 << 20}, shop(t, filestest.Local(t))...)
	for _, sql := range []string{
		`SELECT len(list(i)) FROM range(100_000_000) t(i)`,
		`SELECT length(string_agg('some text')) FROM range(100_000_000)`,
		`SELECT length(repeat('x', 500_000_000))`,
		`SELECT max(repeat(i::VARCHAR, 100_000)) FROM range(10_000) t(i)`,
		`SELECT length(lpad('x', 500_000_000, 'y'))`,
		`SELECT len(range(100_000_000))`,
		`SELECT len(generate_series(DATE '2000-01-01', DATE '2003-01-01', INTERVAL 1 SECOND))`,
		`SELECT len(list_resize([1], 100_000_000))`,
	} {
		client.WantMistake(t, sql, "memory limit")
	}
	client.Writer().WantMistake(t, `CREATE TABLE huge AS SELECT hash(i) FROM `+endless, "memory limit") // it spills first
	client.Want(t, `SELECT count(*) FROM sales`, `[[3]]`)
}
