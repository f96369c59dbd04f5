package files_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/files"
)

func Example() {
	engine, err := files.New(files.Options{},
		files.Source{Name: "sales", Format: files.CSV(files.CSVOptions{}), URI: "testdata/sales.csv"},
		files.Source{Name: "returns", Format: files.CSV(files.CSVOptions{}), URI: "testdata/returns.csv"},
	)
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
	defer engine.Close()

	result, err := registry.NewSession().Call(context.Background(), runtime.Call{ID: "1", Name: "query", Arguments: json.RawMessage(
		`{"sql": "SELECT region, count(*) AS returned FROM sales JOIN returns ON id = sale_id GROUP BY ALL ORDER BY ALL"}`)})
	fmt.Println(result.Content, err)
	// Output: {"columns":["region","returned"],"rows":[["north",2],["south",1]],"row_count":2} <nil>
}

func ExampleCSV() {
	engine, err := files.New(files.Options{}, files.Source{
		Name:   "sales",
		URI:    "testdata/sales.csv",
		Format: files.CSV(files.CSVOptions{Types: map[string]string{"total": "DECIMAL(12,2)"}}),
	})
	if err != nil {
		log.Fatal(err)
	}
	defer engine.Close()
	fmt.Println(engine.Columns(context.Background(), "sales"))
	// Output: [{id BIGINT} {day DATE} {region VARCHAR} {zip VARCHAR} {customer VARCHAR} {total DECIMAL(12,2)}] <nil>
}
