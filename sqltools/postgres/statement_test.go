package postgres

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/jackc/pgx/v5/pgconn"
	pg "github.com/pganalyze/pg_query_go/v6"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/internal/access"
	"github.com/hookgen/hookgen/sqltools/internal/sqltest"
)

var (
	writeNode = regexp.MustCompile(`"((Insert|Update|Delete|Merge)Stmt|intoClause|lockingClause)":`)
	tableNode = regexp.MustCompile(`"relname":("(?:[^"\\]|\\.)*")`)
	callNode  = regexp.MustCompile(`"funcname":\[`)
)

// FuzzParse compares what parse admits with the parser's JSON of the text that
// would be sent, which is a second route to the same tree. It needs no server.
func FuzzParse(f *testing.F) {
	for _, sql := range sqltest.Seeds() {
		f.Add(sql)
	}
	f.Add(`SELECT f.pg_read_file, (NULL::secrets).* FROM unnest(ARRAY(TABLE U&"s\0065crets")) f`)
	f.Add(`WITH gone AS (DELETE FROM orders RETURNING *) SELECT * INTO loot FROM gone FOR UPDATE`)
	f.Add(`(SELECT $a$;$a$, E'\';' FROM orders TABLESAMPLE system (random()));`)

	f.Fuzz(func(t *testing.T, sql string) {
		if !utf8.ValidString(sql) || strings.ContainsRune(sql, 0) {
			t.Skip("the tools refuse it first")
		}
		stmt, err := parse(sqltools.Query{SQL: sql})
		if err != nil {
			if !sqltest.IsMistake(err) {
				t.Fatalf("the run would stop: %v", err)
			}
			return
		}
		sent := limited(stmt, []pgconn.FieldDescription{{}}, 51)
		outer, err := pg.Parse(sent)
		if err != nil || len(outer.Stmts) != 1 || outer.Stmts[0].Stmt.GetSelectStmt().GetLimitCount().GetAConst().GetIval().GetIval() != 51 {
			t.Fatalf("the statement escapes its limit: %s: %v", sent, err)
		}
		tree, err := pg.ParseToJSON(sent)
		if err != nil {
			t.Fatal(err)
		}
		if writeNode.MatchString(tree) {
			t.Errorf("a write was admitted: %s", tree)
		}
		if calls := len(callNode.FindAllString(tree, -1)) - 1; calls != len(stmt.functions) { // to_json is ours
			t.Errorf("found %d of %d calls", len(stmt.functions), calls)
		}
		for _, match := range tableNode.FindAllStringSubmatch(tree, -1) {
			var table string
			if err := json.Unmarshal([]byte(match[1]), &table); err != nil {
				t.Fatal(err)
			}
			found := slices.ContainsFunc(stmt.tables, func(name access.Name) bool { return name.Object == table })
			if !found && !strings.Contains(tree, `"ctename":`+match[1]) {
				t.Errorf("missed the table %s", table)
			}
		}
	})
}
