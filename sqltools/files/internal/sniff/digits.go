package sniff

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/hookgen/hookgen/sqltools/files/internal/duck"
)

// doubleDigits is how many decimal digits always survive in a DOUBLE.
const doubleDigits = 15

// keepDigits makes a DECIMAL of each column of amounts that a DOUBLE would
// round. Numbers with an exponent or a long fraction were floats to begin with.
func (f *File) keepDigits(ctx context.Context, conn *sql.Conn) error {
	for i, c := range f.columns {
		if c.Type != "DOUBLE" || c.spelling != nil || c.longest <= doubleDigits+1 || hasType(f.options.Types, c.Name) {
			continue
		}
		var amounts bool
		var scale int
		err := conn.QueryRowContext(ctx, fmt.Sprintf(`
			SELECT bool_and(regexp_full_match(trim(%[1]s), '-?\d{1,29}([.,]\d{1,9})?')), max(strlen(regexp_extract(%[1]s, '[.,](\d+)', 1)))
			FROM %s`, duck.Name(c.Name), f.readAsText())).Scan(&amounts, &scale)
		if err != nil {
			return err
		}
		if amounts {
			f.columns[i].Type = fmt.Sprintf("DECIMAL(38,%d)", scale)
		}
	}
	return nil
}
