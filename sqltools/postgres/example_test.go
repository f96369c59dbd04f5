package postgres_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/postgres"
)

func Example() {
	ctx := context.Background()
	pool, err := pgxpool.New(ctx, "postgres://analyst:dummy-password@127.0.0.1:5432/shop")
	if err != nil {
		log.Fatal(err)
	}
	defer pool.Close()

	engine, err := postgres.New(pool, sqltools.Access{
		AllowedTables:    []string{"customers", "sales.orders"},
		AllowedFunctions: []string{"sales.fiscal_quarter"},
	})
	if err != nil {
		log.Fatal(err)
	}
	toolset, err := sqltools.New(engine, sqltools.Options{MaxRows: 100})
	if err != nil {
		log.Fatal(err)
	}
	registry, err := runtime.NewRegistry(runtime.Options{}, toolset)
	if err != nil {
		log.Fatal(err)
	}

	// The parser refuses this before any connection is made.
	result, err := registry.NewSession().Call(ctx, runtime.Call{
		Name:      "check_query",
		Arguments: json.RawMessage(`{"sql": "SELECT 1; DROP TABLE customers"}`),
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Content)
	// Output: {"valid":false,"error":"there is more than one statement: send one statement a call"}
}
