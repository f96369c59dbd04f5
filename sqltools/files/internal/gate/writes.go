package gate

import (
	"context"
	"slices"
	"strings"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/files/internal/duck"
)

func (c *checker) write(ctx context.Context, verb string, ts tokens) (*Statement, error) {
	switch {
	case ts.take("create"):
		return c.create(ctx, ts)
	case ts.take("drop"):
		return c.drop(ts)
	}
	return c.change(ctx, verb)
}

// change checks an INSERT, UPDATE or DELETE. DuckDB shows the tree of a SELECT
// only, but that may hold one of these as a CTE. The text cannot leave the
// parentheses: none of its own closes nothing.
func (c *checker) change(ctx context.Context, verb string) (*Statement, error) {
	root, err := c.parse(ctx, "WITH change AS (\n"+c.text+"\n) SELECT 1")
	if err != nil {
		return nil, err
	}
	ctes := root.ctes()
	if len(ctes) != 1 {
		return nil, c.errNotAQuery()
	}
	change := ctes[0].child("value").child("query_node")
	if change.text("type") != strings.ToUpper(verb)+"_QUERY_NODE" {
		return nil, c.errNotAQuery()
	}
	if change["returning_list"] != nil {
		return nil, sqltools.Mistakef("RETURNING is refused: leave it out, then SELECT the rows")
	}
	path := change.path()
	if verb != "insert" {
		path = change.child("table").path()
	}
	target, ok := tableName(path)
	if err := c.checkTarget(target); err != nil {
		return nil, err
	}
	if !ok || !has(c.scope.Scratch, target) {
		return nil, UnknownTable(strings.Join(path, "."))
	}
	delete(change, "type") // it is allowed here, and nowhere below
	tables, err := c.tables(change)
	if err != nil {
		return nil, err
	}
	return &Statement{Kind: Change, SQL: c.text, Tables: tables, Target: target}, nil
}

var errCreateSyntax = sqltools.Mistakef("write CREATE [OR REPLACE] TABLE|VIEW [IF NOT EXISTS] name, then (columns) or AS SELECT …; nothing else can be created")

// create checks a CREATE, of which DuckDB shows no tree, by writing it anew
// from parts that are checked one by one.
func (c *checker) create(ctx context.Context, ts tokens) (*Statement, error) {
	statement := &Statement{SQL: "CREATE "}
	if ts.take("or", "replace") {
		statement.SQL += "OR REPLACE "
	}
	_ = ts.take("temp") || ts.take("temporary")
	switch {
	case ts.take("table"):
		statement.Kind = CreateTable
		statement.SQL += "TEMP TABLE "
	case ts.take("view"):
		statement.Kind = CreateView
		statement.SQL += "TEMP VIEW "
	default:
		return nil, errCreateSyntax
	}
	if statement.KeepsExisting = ts.take("if", "not", "exists"); statement.KeepsExisting {
		statement.SQL += "IF NOT EXISTS "
	}
	statement.Target = ts.takeName()
	if err := c.checkTarget(statement.Target); err != nil {
		return nil, err
	}
	if err := checkNewName(statement.Target); err != nil {
		return nil, err
	}
	statement.SQL += duck.Name(statement.Target)

	columns := ts.takeBrackets()
	if err := checkColumns(columns); err != nil {
		return nil, err
	}
	if len(columns) > 0 {
		statement.SQL += " " + c.text[columns[0].offset:columns[len(columns)-1].offset+1]
		if len(ts) == 0 {
			return statement, nil
		}
	}
	if !ts.take("as") || len(ts) == 0 {
		return nil, errCreateSyntax
	}
	query := c.text[ts[0].offset:]
	tables, err := c.query(ctx, query)
	if err != nil {
		return nil, err
	}
	statement.Tables = tables
	statement.SQL += " AS SELECT * FROM (\n" + query + "\n)"
	return statement, nil
}

// checkColumns allows names, types and keys, but no expression, which would
// have no tree to check. A DEFAULT may be one word, number or string.
func checkColumns(columns tokens) error {
	for i, t := range columns {
		switch word := Key(t.text); word {
		case "default":
			rest := columns[i+1:]
			rest.take("-")
			if rest.takeName() != "(" && (rest.take(",") || rest.take(")") || rest.take("not", "null")) {
				continue
			}
			fallthrough
		case "as", "check", "select", "from", "references":
			return sqltools.Mistakef("%s is refused here: give each column a name, a type and at most a key, NOT NULL or a constant DEFAULT", strings.ToUpper(word))
		}
		if err := checkFunction(t.name(), nil); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) drop(ts tokens) (*Statement, error) {
	object := strings.ToUpper(ts.takeName())
	ifExists := ts.take("if", "exists")
	target := ts.takeName()
	if !slices.Contains([]string{"TABLE", "VIEW"}, object) || target == "" || len(ts) > 0 {
		return nil, sqltools.Mistakef("write DROP TABLE|VIEW [IF EXISTS] name; nothing else can be dropped")
	}
	if err := c.checkTarget(target); err != nil {
		return nil, err
	}
	if !ifExists && !has(c.scope.Scratch, target) {
		return nil, UnknownTable(target)
	}
	return &Statement{Kind: Drop, SQL: "DROP " + object + " IF EXISTS temp.main." + duck.Name(target), Target: target}, nil
}

func (c *checker) checkTarget(name string) error {
	if has(c.scope.Sources, name) {
		return sqltools.Mistakef("%s is a data source and cannot be changed: work on a copy, made with CREATE TABLE another_name AS SELECT …", name)
	}
	return nil
}
