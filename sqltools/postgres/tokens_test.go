package postgres

import (
	"os"
	"os/exec"
	"sort"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/sqltools"
)

// TestDeepestStatements parses the deepest admitted statement of each shape on a
// small stack, in a process of its own.
func TestDeepestStatements(t *testing.T) {
	const child = "HOOKGEN_TEST_SMALL_STACK"
	if os.Getenv(child) == "" {
		command := exec.CommandContext(t.Context(), "sh", "-c", `ulimit -s 512 && exec "$0" -test.run='^TestDeepestStatements$'`, os.Args[0])
		command.Env = append(os.Environ(), child+"=1")
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%.2000s", err, output)
		}
		return
	}
	for _, shape := range []struct{ before, core, after string }{
		{"", "1", "+1"},
		{"NOT ", "true", ""},
		{"", "1", "::t"},
		{"", "1", " ISNULL"},
		{"", "1", " UNION SELECT 1, 2"},
		{"", "* FROM t", " JOIN t ON a AND b"},
		{"f(", "", ")"},
		{"(", "1", ", 1)"},
		{"(", "a", ").a"},
		{"(a AND b OR ", "c", ")"},
		{"(SELECT a OR b AND ", "1", ")"},
		{"f(a OR b AND ", "1", ")"},
		{"f(x => a OR b AND ", "1", ")"},
		{"f() OVER (ORDER BY a OR b AND ", "1", ")"},
		{"json_object(k: a OR b AND ", "1", ")"},
		{"* FROM (SELECT ", "1", ") t"},
		{"(WITH w AS (SELECT ", "1", ") TABLE w)"},
		{"a[a AND b OR ", "1", "]"},
		{"CASE WHEN a AND b OR ", "c", " THEN 1 END"},
	} {
		nested := func(n int) string {
			return "SELECT " + strings.Repeat(shape.before, n) + shape.core + strings.Repeat(shape.after, n)
		}
		deepest := sort.Search(10000, func(n int) bool { return checkTokens(nested(n)) != nil }) - 1
		if _, err := parse(sqltools.Query{SQL: nested(deepest)}); err != nil || deepest < 50 {
			t.Errorf("%+v, %d deep: %v", shape, deepest, err)
		}
	}
}
