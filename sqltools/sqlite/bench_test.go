package sqlite_test

import (
	"fmt"
	"strings"
	"testing"
)

// BenchmarkAllowedTables shows what the length of the list adds to a query.
func BenchmarkAllowedTables(b *testing.B) {
	for _, count := range []int{10, 100, 1000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			var setup strings.Builder
			var tables []string
			for i := range count {
				tables = append(tables, fmt.Sprintf("t%d", i))
				fmt.Fprintf(&setup, "CREATE TABLE t%d (id integer PRIMARY KEY, name text, total real);", i)
			}
			_, connect := open(b, setup.String())
			client := connect.Client(b, only(tables...))
			for b.Loop() {
				if _, err := client.Send(b, `SELECT sum(total) FROM t7`); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
