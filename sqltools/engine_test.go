package sqltools_test

import (
	"context"
	"encoding/json"

	"github.com/hookgen/hookgen/sqltools"
)

// A canned engine gives the same answers to every call.
type canned struct {
	tables  []string
	columns []sqltools.Column
	result  sqltools.Result
	fail    func(context.Context) error

	asked []sqltools.Query
}

func (c *canned) Dialect() string { return "Canned" }

func (c *canned) Tables(context.Context) ([]string, error) { return c.tables, nil }

func (c *canned) Columns(context.Context, string) ([]sqltools.Column, error) { return c.columns, nil }

func (c *canned) Query(ctx context.Context, query sqltools.Query) (*sqltools.Result, error) {
	c.asked = append(c.asked, query)
	if c.fail != nil {
		return nil, c.fail(ctx)
	}
	return &c.result, nil
}

// A checking engine finds fault with what its queries fail with.
type checking struct{ canned }

func (c *checking) Check(ctx context.Context, _ sqltools.Query) error { return c.fail(ctx) }

func failWith(err error) func(context.Context) error {
	return func(context.Context) error { return err }
}

// column returns a result of one column.
func column(values ...json.RawMessage) sqltools.Result {
	result := sqltools.Result{Columns: []string{"v"}}
	for _, value := range values {
		result.Rows = append(result.Rows, []json.RawMessage{value})
	}
	return result
}
