package files_test

import (
	"bytes"
	"compress/gzip"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/sqltools/files"
	"github.com/hookgen/hookgen/sqltools/files/internal/filestest"
)

func openCSV(t *testing.T, text string, options files.CSVOptions) filestest.Client {
	t.Helper()
	uri := filestest.Local(t).Put(t, "t.csv", []byte(text))
	return filestest.Open(t, files.Source{Name: "t", Format: files.CSV(options), URI: uri})
}

func TestCSVAsPeopleSaveIt(t *testing.T) {
	const clean = "id,zip,name,day,total\n1,00742,Zoë,2026-01-02,1234.5\n2,10115,O'Neil,2026-03-14,0.25\n"
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for name, text := range map[string]string{
		"clean":               clean,
		"semicolons":          replace(",", ";"),
		"tabs":                replace(",", "\t"),
		"decimal commas":      replace(",", ";", "1234.5", "1.234,5", "0.25", "0,25"),
		"thousands in France": replace(",", ";", "1234.5", "1\u202f234,5", "0.25", "0,25"),
		"spaces":              replace(",", ", "),
		"thousands":           replace("1234.5", `"1,234.5"`),
		"byte-order mark":     "\ufeff" + clean,
		"CRLF":                replace("\n", "\r\n"),
		"no last line break":  strings.TrimSuffix(clean, "\n"),
		"blank lines":         "\n" + replace("\n", "\n\n"),
		"blank rows":          replace(".5\n", ".5\n,,,,\n") + ",,,,\n",
		"title":               "Sales, by day\n\n" + clean,
		"padded title":        "Sales,,,,\nExported 2026,,,,\n,,,,\n" + clean,
		"separator line":      "sep=;\n" + replace(",", ";"),
		"trailing delimiter":  replace("\n", ",\n"),
		"all quoted":          `"` + strings.TrimSuffix(replace(",", `","`, "\n", "\"\n\""), `"`),
		"day first":           replace("2026-01-02", "02.01.2026", "2026-03-14", "14.03.2026"),
		"month first":         replace("2026-01-02", "1/2/2026", "2026-03-14", "3/14/2026"),
		"as Excel in Germany": "\ufeffUmsatz;;;;\r\n;;;;\r\n" + replace(",", ";", "1234.5", "1234,5", "0.25", "0,25", "\n", "\r\n"),
	} {
		t.Run(name, func(t *testing.T) {
			client := openCSV(t, text, files.CSVOptions{})
			client.WantColumns(t, "t", "id BIGINT, zip VARCHAR, name VARCHAR, day DATE, total DOUBLE")
			client.Want(t, "FROM t", `[[1,"00742","Zoë","2026-01-02",1234.5],[2,"10115","O'Neil","2026-03-14",0.25]]`)
		})
	}
}

func TestCSVLosesNothing(t *testing.T) {
	many := strings.Repeat("1,2\n", 30_000) // more than DuckDB samples
	for name, test := range map[string]struct{ text, sql, rows string }{
		"late zero":           {"a,b\n" + many + "3,007\n", "SELECT b FROM t WHERE a = 3", `[["007"]]`},
		"late fraction":       {"a,b\n" + many + "3,2.5\n", "SELECT b FROM t WHERE a = 3", `[[2.5]]`},
		"late quote":          {"a,b\n" + many + "3,\"x,\"\"y\"\"\nz\"\n", "SELECT b FROM t WHERE a = 3", `[["x,\"y\"\nz"]]`},
		"minus sign":          {"a,b\nx,−7.5\n", "FROM t", `[["x",-7.5]]`},
		"a firm called Total": {"firm,n\nShell,1\nTotal,2\n", "FROM t", `[["Shell",1],["Total",2]]`},
		"late time":           {"a,b\n" + strings.Repeat("1,2026-05-01\n", 30_000) + "3,2026-01-01 10:30:00\n", "SELECT b FROM t WHERE a = 3", `[["2026-01-01T10:30:00"]]`},
		"late offset":         {"a,b\n1,2026-05-01 00:00:00\n3,2026-01-01T10:30:00+02:00\n", "SELECT b FROM t WHERE a = 3", `[["2026-01-01T08:30:00Z"]]`},
		"hash":                {"tag,n\n#go,1\nsql,2\n", "FROM t", `[["#go",1],["sql",2]]`},
		"apostrophes":         {"name,n\n'tis,1\nboys',2\n", "FROM t", `[["'tis",1],["boys'",2]]`},
		"long number":         {"id\n12345678901234567890123\n1\n", "SELECT id::VARCHAR FROM t", `[["12345678901234567890123"],["1"]]`},
		"long decimal":        {"n,m\n1234567890123456.78,1\n0.10,2\n", "FROM t", `[[1234567890123456.78,1],[0.10,2]]`},
		"only text":           {"name,city\nAda,London\n", "FROM t", `[["Ada","London"]]`},
		"only a header":       {"name,city\n", "SELECT count(name) FROM t", `[[0]]`},
		"no header":           {"1,2\n3,4\n", "FROM t", `[[1,2],[3,4]]`},
		"sparse top row":      {"a,b,c,d\n1,,,\n2,3,4,5\n", "FROM t", `[[1,null,null,null],[2,3,4,5]]`},
	} {
		t.Run(name, func(t *testing.T) { openCSV(t, test.text, files.CSVOptions{}).Want(t, test.sql, test.rows) })
	}
}

func TestCSVSaysWhyNotAndAnOptionSettlesIt(t *testing.T) {
	for name, test := range map[string]struct {
		text, reason string
		options      files.CSVOptions
		rows         string
	}{
		"day or month":       {"day,n\n01/02/2026,1\n", "DateFormat", files.CSVOptions{DateFormat: "%d/%m/%Y"}, `[["2026-02-01",1]]`},
		"point or comma":     {"a;b\n1.234;x\n", "DecimalSeparator", files.CSVOptions{DecimalSeparator: ","}, `[[1234,"x"]]`},
		"short row":          {"a,b,c\n1,2,3\n4,5\n6,7,8\n", "Line: 3", files.CSVOptions{NullPadding: true}, `[[1,2,3],[4,5,null],[6,7,8]]`},
		"mixed line ends":    {"a,b\r\n1,2\r\n3,4\n5,6\n", "Lax", files.CSVOptions{Lax: true}, `[[1,2],[3,4],[5,6]]`},
		"total left out":     {"a,n\nx,0.1\n,0.2\nTotal,0.3\n", "TotalRow", files.CSVOptions{TotalRow: new(true)}, `[["x",0.1],[null,0.2]]`},
		"total kept":         {"a,n\nx,1\nSum,1\n", "TotalRow", files.CSVOptions{TotalRow: new(false)}, `[["x",1],["Sum",1]]`},
		"Latin-1":            {"name,n\nZo\xeb,1\n", "Encoding", files.CSVOptions{Encoding: "latin-1"}, `[["Zoë",1]]`},
		"UTF-16":             {"\xff\xfea\x00,\x00b\x00\n\x001\x00,\x00\xeb\x00\n\x00", "Encoding", files.CSVOptions{Encoding: "utf-16"}, `[[1,"ë"]]`},
		"comment at the end": {"a,b\n1,2\n# end\n", "Line: 3", files.CSVOptions{Comment: "#"}, `[[1,2]]`},
	} {
		t.Run(name, func(t *testing.T) {
			openCSV(t, test.text, files.CSVOptions{}).WantFatal(t, "FROM t", test.reason)
			openCSV(t, test.text, test.options).Want(t, "FROM t", test.rows)
		})
	}
}

func TestCSVOptionsArePassedOn(t *testing.T) {
	client := openCSV(t, "skip|me|too\n'a|b'|N/A|1.10\n", files.CSVOptions{
		Delimiter: "|", Quote: "'", Header: new(false), Skip: new(1),
		NullStrings: []string{"N/A"}, Types: map[string]string{"column2": "DECIMAL(3,2)"},
	})
	client.Want(t, "FROM t", `[["a|b",null,1.10]]`)
}

func TestCSVFolder(t *testing.T) {
	filestest.Everywhere(t, func(t *testing.T, place filestest.Place) {
		var zipped bytes.Buffer
		writer := gzip.NewWriter(&zipped)
		_, err := writer.Write([]byte("total;zip;note\n2,5;00742;new\n"))
		filestest.Must(t, err)
		filestest.Must(t, writer.Close())
		place.Put(t, "t/g[1].csv", []byte("zip,total\n10115,1\n"))
		place.Put(t, "t/h.csv.gz", zipped.Bytes())
		place.Put(t, "t/g1.csv", []byte("zip,total\n99999,3\n"))
		client := filestest.Open(t, place.Source("t", plainCSV, "t"), place.Source("one", plainCSV, "t/g[1].csv"))
		client.Want(t, "FROM t ORDER BY total", `[["10115",1,null],["00742",2.5,"new"],["99999",3,null]]`)
		client.Want(t, "FROM one", `[[10115,1]]`)

		place.Put(t, "t/g[1].csv", []byte("zip;total\nSW1A;10\n"))
		client.Want(t, "FROM one", `[["SW1A",10]]`)
	})
}
