package sniff

import (
	"context"
	"database/sql"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hookgen/hookgen/sqltools/files/internal/duck"
)

// A spelling is one way in which people write dates or numbers.
type spelling struct {
	shape   *regexp.Regexp           // of every value
	parse   func(text string) string // SQL that gives the value, or NULL
	sqlType string
	custom  string // what it has in common with other spellings: "day first"
	option  string // the setting that would choose it
}

const (
	decimalPoint = "decimal point"
	decimalComma = "decimal comma"

	isoDate  = `\d{4}-\d\d-\d\d`
	isoClock = `[T ]\d\d:\d\d(:\d\d(\.\d+)?)?`
)

var (
	isoSpellings = []*spelling{
		cast("DATE", isoDate),
		cast("TIMESTAMP", isoDate+`(`+isoClock+`)?`),
		cast("TIMESTAMPTZ", isoDate+`(`+isoClock+` ?(Z|UTC|[+-]\d\d(:?\d\d)?)?)?`),
	}
	numberSpellings = []*spelling{number(decimalPoint, ".", ","), number(decimalComma, ",", ".")}
	dateSpellings   = slices.Concat(
		dates("day first", `\d\d?[-/.]\d\d?[-/.]\d{4}`, "%d/%m/%Y"),
		dates("month first", `\d\d?[-/]\d\d?[-/]\d{4}`, "%m/%d/%Y"),
		dates("year first", `\d{4}[/.]\d\d?[/.]\d\d?`, "%Y/%m/%d"))
)

func shape(pattern string) *regexp.Regexp { return regexp.MustCompile(`^\s*(?:` + pattern + `)\s*$`) }

func cast(sqlType, pattern string) *spelling {
	return &spelling{shape: shape(pattern), sqlType: sqlType, parse: func(text string) string {
		return "TRY_CAST(" + text + " AS " + sqlType + ")"
	}}
}

// number takes no leading zero, as in 00742, and no more digits than a DOUBLE holds.
func number(custom, decimal, thousands string) *spelling {
	thousands += "\u00a0\u202f" // the spaces that do not break; a plain one may be in a telephone number
	return &spelling{
		shape:   shape(`[-−]?(0|[1-9]\d{0,14}|[1-9]\d{0,2}([` + thousands + `]\d{3}){1,4})([` + decimal + `]\d+)?`),
		sqlType: "DOUBLE",
		custom:  custom,
		option:  fmt.Sprintf("DecimalSeparator to %q", decimal),
		parse: func(text string) string {
			return fmt.Sprintf("TRY_CAST(translate(%s, '−%s', '-.') AS DOUBLE)", text, decimal+thousands)
		},
	}
}

func dates(custom, pattern, format string) []*spelling {
	parse := func(sqlType string, clocks ...string) func(string) string {
		formats := make([]string, len(clocks))
		for i, clock := range clocks {
			formats[i] = format + clock
		}
		return func(text string) string {
			return fmt.Sprintf("try_strptime(translate(%s, '-.', '//'), %s)::%s", text, duck.List(formats), sqlType)
		}
	}
	return []*spelling{{
		shape: shape(pattern), sqlType: "DATE", custom: custom,
		parse:  parse("DATE", ""),
		option: fmt.Sprintf("DateFormat to the like of %q", format),
	}, {
		shape: shape(pattern + `( \d\d?:\d\d(:\d\d)?( [AP]M)?)?`), sqlType: "TIMESTAMP", custom: custom,
		parse:  parse("TIMESTAMP", "", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p"),
		option: fmt.Sprintf("TimestampFormat to the like of %q", format+" %H:%M:%S"),
	}}
}

// candidates returns the spellings that a column may be in. It returns false if
// the sniffer's type for it is no guess.
func (f *File) candidates(c column) (spellings []*spelling, guessed bool) {
	o := f.options
	switch {
	case c.sample == "" || hasType(o.Types, c.Name),
		c.Type == "DATE" && o.DateFormat != "",
		c.Type == "TIMESTAMP" && o.TimestampFormat != "":
		return nil, false
	case c.Type == "DOUBLE" && o.Delimiter == ";" && o.DecimalSeparator == "":
		// Semicolons come with decimal commas, so 1.234 may be a thousand.
	case c.Type == text || c.Type == "DATE" || strings.HasPrefix(c.Type, "TIMESTAMP"):
		guessed = true
	default:
		return nil, false
	}
	for _, s := range slices.Concat(isoSpellings, dateSpellings, numberSpellings) {
		ruledOut := s.custom == decimalPoint && o.DecimalSeparator == "," || s.custom == decimalComma && o.DecimalSeparator == "."
		if !ruledOut && s.shape.MatchString(c.sample) {
			spellings = append(spellings, s)
			if s.custom == "" && s.sqlType == c.Type {
				break // each costs time on every row, and the sniffer saw no need for a wider one
			}
		}
	}
	return spellings, guessed
}

func hasType(types map[string]string, column string) bool {
	for name := range types {
		if strings.EqualFold(name, column) {
			return true
		}
	}
	return false
}

// fitting returns, for each column, the spellings that fit all its values: the
// narrowest of each custom. A column whose guessed type none bears out is text.
func (f *File) fitting(ctx context.Context, conn *sql.Conn) ([][]*spelling, error) {
	type trial struct {
		column   int
		spelling *spelling
		fits     bool
	}
	var trials []*trial
	var tests []string
	var targets []any
	for i, c := range f.columns {
		spellings, guessed := f.candidates(c)
		if guessed {
			f.columns[i].Type = text
		}
		for _, s := range spellings {
			t, name := &trial{column: i, spelling: s}, duck.Name(c.Name)
			trials, targets = append(trials, t), append(targets, &t.fits)
			tests = append(tests, fmt.Sprintf("bool_and(%[1]s IS NULL OR regexp_matches(%[1]s, %s) AND %s IS NOT NULL)",
				name, duck.String(s.shape.String()), s.parse(name)))
		}
	}
	fitting := make([][]*spelling, len(f.columns))
	if len(trials) == 0 {
		return fitting, nil
	}
	if err := conn.QueryRowContext(ctx, "SELECT "+strings.Join(tests, ", ")+" FROM "+f.readAsText()).Scan(targets...); err != nil {
		return nil, err
	}
	for _, t := range trials {
		if t.fits && !slices.ContainsFunc(fitting[t.column], func(s *spelling) bool { return s.custom == t.spelling.custom }) {
			fitting[t.column] = append(fitting[t.column], t.spelling)
		}
	}
	return fitting, nil
}

// chooseSpellings types the columns of dates and of numbers with separators.
// Where two spellings fit, the file's other columns must show its custom.
func (f *File) chooseSpellings(ctx context.Context, conn *sql.Conn) error {
	fitting, err := f.fitting(ctx, conn)
	if err != nil {
		return err
	}
	shown := map[string]bool{}
	for i, spellings := range fitting {
		if len(spellings) == 1 {
			shown[spellings[0].custom] = true
		} else if len(spellings) == 0 && f.columns[i].Type == "DOUBLE" && f.options.DecimalSeparator == "" {
			shown[decimalPoint] = true
		}
	}
	for i, spellings := range fitting {
		if len(spellings) == 0 {
			continue
		}
		chosen, other := spellings[0], spellings[len(spellings)-1]
		if shown[other.custom] {
			chosen, other = other, chosen
		}
		if chosen != other && shown[chosen.custom] == shown[other.custom] {
			if err := f.checkAgreement(ctx, conn, f.columns[i].Name, chosen, other); err != nil {
				return err
			}
		}
		f.columns[i].spelling, f.columns[i].Type = chosen, chosen.sqlType
	}
	return nil
}

// checkAgreement refuses a column if two spellings differ on any of its values.
func (f *File) checkAgreement(ctx context.Context, conn *sql.Conn, column string, a, b *spelling) error {
	name := duck.Name(column)
	values, err := duck.Select(ctx, conn,
		fmt.Sprintf("SELECT %s FROM %s WHERE %s <> %s LIMIT 1", name, f.readAsText(), a.parse(name), b.parse(name)),
		func(rows *sql.Rows, value *string) error { return rows.Scan(value) })
	if err != nil || len(values) == 0 {
		return err
	}
	return fmt.Errorf("column %q can be read in two ways, as in %q: in CSVOptions, set %s (%s) or %s (%s), or give the column a type in Types",
		column, values[0], a.option, a.custom, b.option, b.custom)
}
