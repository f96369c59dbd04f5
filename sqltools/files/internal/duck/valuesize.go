package duck

import (
	"context"
	"database/sql"
	"fmt"
	"strings"

	"github.com/duckdb/duckdb-go/v2"
)

// DuckDB's memory limit covers joins, sorts and aggregates but not the value
// that a function is building, and nothing interrupts such a call. So each
// function that takes the size of its result as an argument is shadowed by a
// macro that first shows that size, in bytes, to the function fits.
var sizedFunctions = map[string][]string{
	"repeat":          {`(v, n) AS system.main.repeat(v, fits(strlen(v::VARCHAR) * n::DOUBLE) + n)`},
	"lpad":            padding("lpad"),
	"rpad":            padding("rpad"),
	"bitstring":       {`(v, n) AS system.main.bitstring(v, fits(n::DOUBLE) + n::INTEGER)`},
	"list_resize":     resizing,
	"array_resize":    resizing,
	"range":           series("range"),
	"generate_series": series("generate_series"),
}

var resizing = []string{
	`(v, n) AS system.main.list_resize(v, fits(16 * n::DOUBLE) + n)`,
	`(v, n, fill) AS system.main.list_resize(v, fits(16 * n::DOUBLE) + n, fill)`,
}

func padding(name string) []string {
	return []string{`(v, n, fill) AS system.main.` + name + `(v, fits(n::DOUBLE) + n::INTEGER, fill)`}
}

func series(name string) []string {
	call := "system.main." + name
	return []string{
		`(stop) AS ` + call + `(fits(8 * stop::DOUBLE) + stop)`,
		`(start, stop) AS ` + call + `(start, fits(8 * (stop::DOUBLE - start)) + stop)`,
		`(start BIGINT, stop BIGINT, step BIGINT) AS ` + call +
			`(start, stop, fits(8 * (stop::DOUBLE - start) / nullif(step, 0)) + step)`,
		`(start, stop, step INTERVAL) AS ` + call + `(start, stop, step + to_days(fits(
			8 * (epoch(stop::TIMESTAMP) - epoch(start::TIMESTAMP)) / nullif(epoch(step), 0))))`,
	}
}

// Shadowed reports whether the function must be called by its bare name, which
// is the only way to the macro that limits it.
func Shadowed(function string) bool {
	return sizedFunctions[function] != nil
}

func limitValueSizes(ctx context.Context, conn *sql.Conn, memoryBytes int64) error {
	double, err := duckdb.NewTypeInfo(duckdb.TYPE_DOUBLE)
	if err != nil {
		return err
	}
	tinyint, err := duckdb.NewTypeInfo(duckdb.TYPE_TINYINT)
	if err != nil {
		return err
	}
	// DuckDB copies a value several times on its way through a query.
	check := sizeCheck{limit: memoryBytes / 32, size: double, zero: tinyint}
	if err := duckdb.RegisterScalarUDF(conn, "fits", check); err != nil {
		return err
	}
	var macros strings.Builder
	for name, overloads := range sizedFunctions {
		fmt.Fprintf(&macros, "CREATE MACRO %s%s;", Name(name), strings.Join(overloads, ", "))
	}
	_, err = conn.ExecContext(ctx, macros.String())
	return err
}

// sizeCheck is the SQL function fits. It returns 0, or fails if the sizes in
// one batch of rows add up to more than the limit.
type sizeCheck struct {
	limit      int64
	size, zero duckdb.TypeInfo
}

func (c sizeCheck) Config() duckdb.ScalarFuncConfig {
	return duckdb.ScalarFuncConfig{
		InputTypeInfos:      []duckdb.TypeInfo{c.size},
		ResultTypeInfo:      c.zero,
		SpecialNullHandling: true,
	}
}

func (c sizeCheck) Executor() duckdb.ScalarFuncExecutor {
	return duckdb.ScalarFuncExecutor{ChunkContextExecutor: c.check}
}

func (c sizeCheck) check(_ context.Context, batch *duckdb.ChunkIteratorState) error {
	var total float64
	for row, err := range batch.Rows() {
		if err != nil {
			return err
		}
		if size, ok := (*row.GetValuePtr(0)).(float64); ok && size > 0 {
			total += size
		}
		if err := row.SetResult(int8(0)); err != nil {
			return err
		}
	}
	if total > float64(c.limit) {
		return fmt.Errorf("the query builds %.0f bytes of strings or lists at once, and the memory limit allows %d: build smaller values", total, c.limit)
	}
	return nil
}
