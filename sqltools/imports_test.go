package sqltools_test

import (
	"os/exec"
	"strings"
	"testing"
)

func TestEnginesLinkNoOther(t *testing.T) {
	drivers := map[string]string{"./files": "duckdb-go", "./postgres": "pg_query_go", "./sqlite": "go-sqlite3"}
	for _, pkg := range []string{".", "./postgres", "./sqlite"} {
		linked, err := exec.CommandContext(t.Context(), "go", "list", "-deps", pkg).Output()
		if err != nil {
			t.Fatal(err)
		}
		for engine, driver := range drivers {
			if got := strings.Contains(string(linked), driver); got != (engine == pkg) {
				t.Errorf("%s links %s: %t", pkg, driver, got)
			}
		}
	}
}
