package sqlite_test

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"log"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/sqlite"
)

func Example() {
	db, err := sql.Open("sqlite3", "file:/shop?vfs=memdb") // or a file's path
	if err != nil {
		log.Fatal(err)
	}
	defer db.Close()
	if _, err := db.Exec(`
		PRAGMA hard_heap_limit = 1073741824; -- for the whole process
		CREATE TABLE orders (region text, total integer);
		INSERT INTO orders VALUES ('east', 10), ('east', 20), ('west', 5);
		CREATE TABLE salaries (name text, amount integer)`); err != nil {
		log.Fatal(err)
	}

	engine, err := sqlite.New(db, sqltools.Access{AllowedTables: []string{"orders"}})
	if err != nil {
		log.Fatal(err)
	}
	toolset, err := sqltools.New(engine, sqltools.Options{})
	if err != nil {
		log.Fatal(err)
	}
	registry, err := runtime.NewRegistry(runtime.Options{}, toolset)
	if err != nil {
		log.Fatal(err)
	}

	session := registry.NewSession()
	for _, arguments := range []string{
		`{"sql": "SELECT region, sum(total) AS total FROM orders GROUP BY region"}`,
		`{"sql": "DELETE FROM orders"}`,
	} {
		result, err := session.Call(context.Background(), runtime.Call{Name: "query", Arguments: json.RawMessage(arguments)})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(result.Content)
	}
	// Output:
	// {"columns":["region","total"],"rows":[["east",30],["west",5]],"row_count":2}
	// the database is read-only here: send a SELECT
}
