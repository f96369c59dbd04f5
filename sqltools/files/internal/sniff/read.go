package sniff

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/hookgen/hookgen/sqltools/files/internal/duck"
)

// Select returns a SELECT of all the files' rows. Columns match by name.
func Select(files []*File, partitioned bool) string {
	types := commonTypes(files)
	// Files that are read alike share one call of read_csv.
	var ways []way
	paths := map[way][]string{}
	for _, f := range files {
		w := f.way(types, partitioned)
		if paths[w] == nil {
			ways = append(ways, w)
		}
		paths[w] = append(paths[w], f.path)
	}
	selects := make([]string, len(ways))
	for i, w := range ways {
		selects[i] = fmt.Sprintf("SELECT %s FROM read_csv(%s, %s)%s", w.list, duck.Paths(paths[w]...), w.arguments, w.where)
	}
	return strings.Join(selects, " UNION ALL BY NAME ")
}

// widening says which type holds the values of two others.
var widening = map[[2]string]string{
	{"BIGINT", "DOUBLE"}:  "DOUBLE",
	{"BIGINT", "HUGEINT"}: "HUGEINT",
	{"DATE", "TIMESTAMP"}: "TIMESTAMP",
}

// commonTypes returns the type of each column that has a value in any file, by
// its name in lower case. Where the files disagree, that is text.
func commonTypes(files []*File) map[string]string {
	types := map[string]string{}
	for _, f := range files {
		for _, c := range f.columns {
			key := strings.ToLower(c.Name)
			switch known := types[key]; {
			case c.sample == "" || known == c.Type:
			case known == "":
				types[key] = c.Type
			default:
				if types[key] = widening[[2]string{min(known, c.Type), max(known, c.Type)}]; types[key] == "" {
					types[key] = text
				}
			}
		}
	}
	return types
}

// A way is a SELECT of CSV files, less their paths.
type way struct{ list, arguments, where string }

// unnamed matches the name that the sniffer gives to a column without one.
var unnamed = regexp.MustCompile(`^column\d+$`)

func (f *File) way(types map[string]string, partitioned bool) way {
	var readAs, dropped, parsed []string
	for _, c := range f.columns {
		sqlType, hasValues := types[strings.ToLower(c.Name)]
		switch name := duck.Name(c.Name); {
		case !hasValues && *f.options.Header && unnamed.MatchString(c.Name) && len(types) > 0:
			sqlType, dropped = text, append(dropped, name) // a delimiter ends every line
		case !hasValues:
			sqlType = c.Type
		case c.spelling != nil && sqlType != text:
			sqlType, parsed = text, append(parsed, c.spelling.parse(name)+" AS "+name)
		case f.spaced && sqlType == text:
			parsed = append(parsed, "nullif(ltrim("+name+"), '') AS "+name)
		}
		readAs = append(readAs, sqlType)
	}
	w := way{list: "*", arguments: f.arguments(readAs, partitioned)}
	if len(dropped) > 0 {
		w.list += " EXCLUDE (" + strings.Join(dropped, ", ") + ")"
	}
	if len(parsed) > 0 {
		w.list += " REPLACE (" + strings.Join(parsed, ", ") + ")"
	}
	var leftOut []string
	if f.blankRows {
		leftOut = append(leftOut, f.isBlank())
	}
	if f.totalLabel != "" {
		leftOut = append(leftOut, f.isLabelled(f.totalLabel))
	}
	if len(leftOut) > 0 {
		w.where = " WHERE NOT (" + strings.Join(leftOut, " OR ") + ")"
	}
	return w
}

// arguments returns those of read_csv, with nothing left to sniff.
func (f *File) arguments(types []string, partitioned bool) string {
	columns := make([]string, len(f.columns))
	for i, c := range f.columns {
		columns[i] = duck.String(c.Name) + ": " + duck.String(types[i])
	}
	return fmt.Sprintf("%s, auto_detect = false, hive_partitioning = %t, columns = {%s}",
		f.options.arguments(), partitioned, strings.Join(columns, ", "))
}

func (f *File) readAsText() string {
	types := make([]string, len(f.columns))
	for i := range types {
		types[i] = text
	}
	return "read_csv(" + duck.Paths(f.path) + ", " + f.arguments(types, false) + ")"
}

// isBlank returns the condition that a row has no value at all.
func (f *File) isBlank() string {
	tests := make([]string, len(f.columns))
	for i, c := range f.columns {
		tests[i] = duck.Name(c.Name) + " IS NULL"
	}
	return strings.Join(tests, " AND ")
}
