package sqltest

import (
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/hookgen/hookgen/sqltools"
)

// TenMillion queries a table big(i), of the numbers 1 to 10 million, and bounds
// what each call allocates in Go far below the table's size.
func TenMillion(t *testing.T, engine sqltools.Engine) {
	model := NewModel(t, engine, sqltools.Options{Timeout: 5 * time.Minute})
	for sql, want := range map[string]string{
		`SELECT i FROM big`:                 `],"row_count":50,"truncated":true`,
		`SELECT i FROM big ORDER BY i DESC`: `"rows":[[10000000],[9999999],`,
		`SELECT sum(i) FROM big`:            `"rows":[[50000005000000]]`,
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		answer := model.Answer(t, "query", SQL(sql))
		runtime.ReadMemStats(&after)
		if !strings.Contains(answer, want) {
			t.Errorf("%s: got %s, want %s in it", sql, answer, want)
		}
		allocated := after.TotalAlloc - before.TotalAlloc
		t.Logf("%s: allocated %d KiB", sql, allocated>>10)
		if allocated > 4<<20 {
			t.Errorf("%s: allocated more than 4 MiB", sql)
		}
	}
}
