package sqlite_test

import (
	"testing"

	"github.com/hookgen/hookgen/sqltools/internal/sqltest"
)

func FuzzQuery(f *testing.F) {
	_, connect := open(f, sqltest.Tripwire(`json_extract('{}', '%s')`))
	sqltest.Fuzz(f, connect, prying...)
}
