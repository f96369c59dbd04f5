package gate

import (
	"context"
	"database/sql"
	"slices"
	"strings"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/files/internal/duck"
)

type token struct {
	offset int // in bytes
	text   string
	depth  int // of the brackets around it
}

type tokens []token

// tokenize splits text as DuckDB does, without the comments.
func tokenize(ctx context.Context, conn *sql.Conn, text string) (tokens, error) {
	query := `SELECT #1, #3 FROM sql_tokenize(` + duck.String(text) + `) WHERE #2 <> 'COMMENT' AND #3 <> ''`
	depth := 0
	return duck.Select(ctx, conn, query, func(rows *sql.Rows, t *token) error {
		if err := rows.Scan(&t.offset, &t.text); err != nil {
			return err
		}
		t.depth = depth
		switch t.text {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
			t.depth = depth
		}
		switch {
		case depth < 0:
			return sqltools.Mistakef("syntax error: the %s at byte %d closes nothing", t.text, t.offset)
		case depth > maxNesting:
			return sqltools.Mistakef("the statement nests brackets more than %d deep: flatten it with WITH", maxNesting)
		}
		return nil
	})
}

// oneStatement cuts off the closing semicolons, and refuses any others.
func oneStatement(ts tokens, text string) (tokens, string, error) {
	for len(ts) > 0 && ts[len(ts)-1].text == ";" {
		ts, text = ts[:len(ts)-1], text[:ts[len(ts)-1].offset]
	}
	if len(ts) == 0 {
		return nil, "", sqltools.Mistakef("the statement is empty: send a SELECT")
	}
	if slices.ContainsFunc(ts, func(t token) bool { return t.text == ";" }) {
		return nil, "", errSeveralStatements
	}
	return ts, text, nil
}

var errSeveralStatements = sqltools.Mistakef("send one statement a call")

// verb returns the statement's leading keyword, looking past a WITH clause.
func (ts tokens) verb() string {
	if first := Key(ts[0].text); first != "with" {
		return first
	}
	for i, t := range ts[1:] {
		if t.depth == 0 && ts[i].text == ")" {
			switch word := Key(t.text); word {
			case "select", "from", "insert", "update", "delete":
				return word
			}
		}
	}
	return "with"
}

// take consumes the given words if they all come next.
func (ts *tokens) take(words ...string) bool {
	if len(*ts) < len(words) {
		return false
	}
	for i, word := range words {
		if Key((*ts)[i].text) != word {
			return false
		}
	}
	*ts = (*ts)[len(words):]
	return true
}

// takeName consumes one token and returns the name it spells.
func (ts *tokens) takeName() string {
	if len(*ts) == 0 {
		return ""
	}
	name := (*ts)[0].name()
	*ts = (*ts)[1:]
	return name
}

// takeBrackets consumes and returns a list in parentheses, if one comes next.
func (ts *tokens) takeBrackets() tokens {
	if len(*ts) == 0 || (*ts)[0].text != "(" {
		return nil
	}
	end := slices.IndexFunc(*ts, func(t token) bool { return t.text == ")" && t.depth == 0 })
	list := (*ts)[:end+1]
	*ts = (*ts)[end+1:]
	return list
}

func (t token) name() string {
	if len(t.text) < 2 || t.text[0] != '"' {
		return t.text
	}
	return strings.ReplaceAll(t.text[1:len(t.text)-1], `""`, `"`)
}
