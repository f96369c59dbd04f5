package postgres

import (
	pg "github.com/pganalyze/pg_query_go/v6"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/internal/access"
)

// The parser writes its tree out by recursion in C, where a full stack ends the
// process. These bound the tree's depth, before it is built, to what fits in a
// thread's stack of 512 KiB.
const (
	maxDepth  = 1000
	enclosure = 4 // the levels that (, [ or CASE may add, with an OR and an AND inside
)

// A group is the text within one pair of parentheses. Each of its own operators
// may put one more level above the deepest group inside it.
type group struct {
	operators int
	deepest   int
}

// checkTokens refuses parameters, and a statement whose tree may be too deep.
func checkTokens(sql string) error {
	scanned, err := pg.Scan(sql)
	if err != nil {
		return &sqltools.Mistake{Err: err}
	}
	var current group
	var outer []group
	for _, token := range scanned.Tokens {
		switch token.Token {
		case pg.Token_PARAM:
			return access.ErrParameter
		case pg.Token_ASCII_40: // (
			outer, current = append(outer, current), group{operators: enclosure}
		case pg.Token_ASCII_41: // )
			if last := len(outer) - 1; last >= 0 { // otherwise the parser reports it
				depth := current.operators + current.deepest
				outer, current = outer[:last], outer[last]
				current.deepest = max(current.deepest, depth)
			}
		case pg.Token_CASE, pg.Token_ASCII_91: // [
			current.operators += enclosure
		case pg.Token_IDENT, pg.Token_ICONST, pg.Token_FCONST, pg.Token_SCONST, pg.Token_NULL_P,
			pg.Token_SQL_COMMENT, pg.Token_C_COMMENT, pg.Token_ASCII_44, pg.Token_ASCII_46, // , .
			pg.Token_AS, pg.Token_AND, pg.Token_OR, pg.Token_WHEN, pg.Token_THEN:
			// These are leaves, or make flat lists.
		default:
			current.operators++
		}
		if current.operators+current.deepest > maxDepth {
			return sqltools.Mistakef("the statement nests or chains more than %d operators: simplify it, with IN for a list of values", maxDepth)
		}
	}
	return nil
}
