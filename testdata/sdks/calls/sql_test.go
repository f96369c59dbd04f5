//go:build corpus

package calls_test

import (
	"database/sql"
	"path/filepath"
	"testing"

	_ "github.com/mattn/go-sqlite3"

	"github.com/hookgen/hookgen/testdata/sdks/_generated/queries"
)

func TestQueriesKeepNullApartFromEmpty(t *testing.T) {
	db, err := sql.Open("sqlite3", filepath.Join(t.TempDir(), "authors.db"))
	check(t, err)
	defer db.Close()
	_, err = db.Exec(queries.Schema)
	check(t, err)
	s := session(t, queries.NewToolset(queries.New(db)))

	sameJSON(t, call(t, s, "queries_create_author", `{"name":"blank","bio":"","born":"1950-02-03","books":0}`), `{"rows_affected":1}`)
	call(t, s, "queries_create_author", `{"name":"null","bio":null}`)
	var nulls int
	check(t, db.QueryRow(`SELECT count(*) FROM authors WHERE bio IS NULL AND born IS NULL AND books IS NULL`).Scan(&nulls))
	if nulls != 1 {
		t.Errorf("%d rows hold nulls", nulls)
	}
	sameJSON(t, call(t, s, "queries_get_author", `{"id":1}`), `{"id":1,"name":"blank","bio":"","born":"1950-02-03T00:00:00Z","books":0}`)
	sameJSON(t, call(t, s, "queries_get_author", `{"id":2}`), `{"id":2,"name":"null"}`)
	sameJSON(t, call(t, s, "queries_list_names", `{}`), `["null"]`)
	sameJSON(t, call(t, s, "queries_list_names", `{"bio":""}`), `["blank"]`)
	sameJSON(t, call(t, s, "queries_get_author", `{"id":3}`), `{"found":false}`)
	sameJSON(t, call(t, s, "queries_table", ``), `"authors"`)
}
