package files

import (
	"context"
	"fmt"
	"path"

	"github.com/hookgen/hookgen/sqltools/files/internal/cache"
	"github.com/hookgen/hookgen/sqltools/files/internal/format"
	"github.com/hookgen/hookgen/sqltools/files/internal/sniff"
)

// CSVOptions override what DuckDB's sniffer finds. The zero value leaves it all
// to the sniffer. Beside each field is the option of read_csv that it sets.
type CSVOptions struct {
	Delimiter        string            // delim
	Quote            string            // quote
	Escape           string            // escape
	Comment          string            // comment
	Header           *bool             // header
	Skip             *int              // skip: the lines above the header
	Encoding         string            // encoding: "utf-8", "utf-16" or "latin-1"
	DecimalSeparator string            // decimal_separator
	Thousands        string            // thousands
	DateFormat       string            // dateformat, such as "%d/%m/%Y"
	TimestampFormat  string            // timestampformat
	NullStrings      []string          // nullstr
	NullPadding      bool              // null_padding: a short row ends in NULLs
	Types            map[string]string // types, by column, such as "DECIMAL(12,2)"
	Lax              bool              // strict_mode off: line ends may be mixed, and surplus cells are dropped

	// TotalRow true leaves out a row labelled Total, and false keeps it as data.
	// Unset, a file is refused if such a row adds up the others.
	TotalRow *bool
}

// CSV returns the format of delimited text, plain or compressed with gzip or
// Zstandard. Each file is sniffed whole, once for each version of it. One that
// could be read in two ways is refused, with the option that settles it.
func CSV(options CSVOptions) Format { return csvFormat{sniff.Options(options)} }

var csvExtensions = []string{".csv", ".tsv", ".csv.gz", ".tsv.gz", ".csv.zst", ".tsv.zst"}

type csvFormat struct{ options sniff.Options }

func (f csvFormat) Bind(location format.Location) (format.Loader, error) {
	if err := f.options.Check(); err != nil {
		return nil, err
	}
	return &csvLoader{location: location, options: f.options}, format.CheckListable(location, csvExtensions, "CSV", "")
}

type csvLoader struct {
	location format.Location
	options  sniff.Options
	sniffed  format.Memo[*sniff.File]
}

func (l *csvLoader) Load(ctx context.Context, env *format.Env) (*format.Relation, error) {
	objects, err := l.location.List(ctx, csvExtensions)
	if err != nil {
		return nil, err
	}
	// DuckDB tells the compression by the extension.
	versions := format.CacheFiles(objects, func(o format.Object) string { return path.Ext(o.Name) })
	paths := localPaths(objects)
	if !l.location.Local() {
		if paths, err = download(ctx, env, objects, versions); err != nil {
			return nil, err
		}
	}
	files, err := l.sniffed.All(versions, func(i int) (*sniff.File, error) {
		file, err := sniff.Sniff(ctx, env.Conn, paths[i], l.options)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", objects[i].Name, err)
		}
		return file, nil
	})
	if err != nil {
		return nil, err
	}
	return &format.Relation{SQL: sniff.Select(files, format.Partitioned(objects))}, nil
}

// download copies whole objects to the named cache files, and returns their paths.
func download(ctx context.Context, env *format.Env, objects []format.Object, files []string) ([]string, error) {
	shelf, err := env.OpenShelf(ctx, files)
	if err != nil {
		return nil, err
	}
	var pieces []cache.Piece
	for i, object := range objects {
		pieces = append(pieces, object.Pieces(files[i], format.Range{Length: object.Size})...)
	}
	return shelf.Paths(files), shelf.Fill(ctx, pieces)
}
