package sqltools_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/sqltools"
)

// A warehouse stands for any engine, such as those of the packages files,
// postgres and sqlite.
type warehouse struct{ table string }

func (warehouse) Dialect() string { return "ANSI SQL" }

func (w warehouse) Tables(context.Context) ([]string, error) { return []string{w.table}, nil }

func (warehouse) Columns(context.Context, string) ([]sqltools.Column, error) {
	return []sqltools.Column{{Name: "id", Type: "integer"}}, nil
}

func (warehouse) Query(context.Context, sqltools.Query) (*sqltools.Result, error) {
	return nil, sqltools.Mistakef("this warehouse only describes its tables")
}

// Two engines share a registry once their tools have different names.
func Example() {
	sales, err := sqltools.New(warehouse{"orders"}, sqltools.Options{})
	if err != nil {
		log.Fatal(err)
	}
	archive, err := sqltools.New(warehouse{"old_orders"}, sqltools.Options{AllowWrites: true})
	if err != nil {
		log.Fatal(err)
	}
	archive = archive.Edit(func(tool *runtime.Definition) (keep bool) {
		tool.Name = "archive_" + tool.Name
		tool.Description += " For orders before 2020."
		tool.NeedsApproval = !tool.ReadOnly
		return true
	})
	archive.Name = "archive"

	registry, err := runtime.NewRegistry(runtime.Options{}, sales, archive)
	if err != nil {
		log.Fatal(err)
	}
	result, err := registry.NewSession().Call(context.Background(), runtime.Call{Name: "archive_list_tables", Arguments: json.RawMessage(`{}`)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Content)
	// Output: {"dialect":"ANSI SQL","tables":["old_orders"],"table_count":1}
}

func ExampleNewPerCall() {
	engines := map[string]warehouse{"acme": {"anvils"}, "globex": {"lasers"}}

	toolset, err := sqltools.NewPerCall(func(ctx context.Context) (warehouse, error) {
		engine, ok := engines[runtime.SessionOwner(ctx)]
		if !ok {
			return engine, fmt.Errorf("%q has no database", runtime.SessionOwner(ctx))
		}
		return engine, nil
	}, sqltools.Options{})
	if err != nil {
		log.Fatal(err)
	}
	registry, err := runtime.NewRegistry(runtime.Options{}, toolset)
	if err != nil {
		log.Fatal(err)
	}

	session := registry.NewSession(runtime.WithOwner("acme"))
	result, err := session.Call(context.Background(), runtime.Call{Name: "list_tables", Arguments: json.RawMessage(`{}`)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Content)
	// Output: {"dialect":"ANSI SQL","tables":["anvils"],"table_count":1}
}
