package sqltest

import (
	"runtime"
	"testing"
)

// TenMillion checks queries on a table big(i), of the numbers 1 to 10 million,
// against a bound on what each allocates that is far below the table's size.
func TenMillion(t *testing.T, client Client) {
	for sql, first := range map[string]string{
		`SELECT i FROM big`:                 "1",
		`SELECT i FROM big ORDER BY i DESC`: "10000000",
		`SELECT sum(i) FROM big`:            "50000005000000",
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		result, err := client.Send(t, sql)
		runtime.ReadMemStats(&after)
		if err != nil {
			t.Fatalf("%s: %v", sql, err)
		}
		if got := string(result.Rows[0][0]); got != first || len(result.Rows) > 51 {
			t.Errorf("%s: got %d rows starting with %s, want at most 51 starting with %s", sql, len(result.Rows), got, first)
		}
		allocated := after.TotalAlloc - before.TotalAlloc
		t.Logf("%s: allocated %d KiB", sql, allocated>>10)
		if allocated > 1<<20 {
			t.Errorf("%s: allocated more than 1 MiB", sql)
		}
	}
}
