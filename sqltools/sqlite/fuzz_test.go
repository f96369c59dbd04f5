package sqlite_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/internal/sqltest"
)

// FuzzGuard runs each statement on a database whose hidden table cannot be read
// without an error that says so, and checks that nothing was changed.
func FuzzGuard(f *testing.F) {
	for _, sql := range slices.Concat(sqltest.Seeds(), prying) {
		f.Add(sql)
	}
	_, connect := open(f, `
		DROP TABLE secrets;
		CREATE VIEW secrets AS SELECT 1 AS id, 'x' AS passphrase WHERE json_extract('{}', '`+sqltest.Secret+`')`)
	client, owner := connect.Client(f, only("customers", "orders")), connect.Client(f, all)
	owner.WantFailure(f, `SELECT count(*) FROM secrets`, sqltest.Secret)

	f.Fuzz(func(t *testing.T, sql string) {
		if strings.Contains(sql, sqltest.Secret) {
			t.Skip()
		}
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		defer cancel()
		result, err := client.Query(ctx, sqltools.Query{SQL: sql, MaxRows: 10, MaxBytes: 1 << 10})
		if err != nil && !sqltest.IsMistake(err) && ctx.Err() == nil {
			t.Errorf("the run would stop: %v", err)
		}
		seen := fmt.Sprint(err)
		if result != nil {
			seen = fmt.Sprintf("%s", result.Rows)
		}
		if strings.Contains(seen, sqltest.Secret) {
			t.Errorf("a hidden table or the catalog was read: %s", seen)
		}
		owner.Want(t, `SELECT sum(total), (SELECT count(*) FROM sqlite_schema) FROM orders`, `[[60,6]]`)
	})
}
