package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hookgen/hookgen/sqltools"
	"github.com/hookgen/hookgen/sqltools/files"
	"github.com/hookgen/hookgen/sqltools/files/avro"
	"github.com/hookgen/hookgen/sqltools/files/iceberg"
)

// tableFlags choose files as the engine.
type tableFlags struct {
	sources []files.Source
	formats map[string]string // by table
	csv     files.CSVOptions
	options files.Options
}

func (t *tableFlags) register(flags *flag.FlagSet) {
	t.formats = map[string]string{}
	flags.Func("table", "register `NAME=URI`: a path, or s3://, gs:// or az://; may be repeated",
		pair(func(name, uri string) { t.sources = append(t.sources, files.Source{Name: name, URI: uri}) }))
	flags.Func("format", "read `NAME=FORMAT` as parquet, csv, avro or iceberg, whatever its files are called",
		pair(func(name, format string) { t.formats[name] = format }))
	flags.Func("csv", "set CSVOptions as `JSON`, such as {\"DateFormat\": \"%d/%m/%Y\"}", func(text string) error {
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.DisallowUnknownFields()
		return decoder.Decode(&t.csv)
	})
	flags.StringVar(&t.options.CacheDir, "cache", "", "keep remote and converted data in `FOLDER` (default hookgen/sql in the user's cache)")
}

func pair(set func(name, value string)) func(string) error {
	return func(text string) error {
		name, value, _ := strings.Cut(text, "=")
		if value == "" {
			return errors.New("write the table's name, then =, then the value")
		}
		set(name, value)
		return nil
	}
}

func (t *tableFlags) given() bool { return len(t.sources) > 0 }

// open returns the engine, and a function that closes it.
func (t *tableFlags) open(ctx context.Context) (sqltools.Engine, func(), error) {
	for name := range t.formats {
		if !slices.ContainsFunc(t.sources, func(s files.Source) bool { return s.Name == name }) {
			return nil, nil, fmt.Errorf("-format names %s, and no -table does", name)
		}
	}
	for i := range t.sources {
		if err := t.complete(ctx, &t.sources[i]); err != nil {
			return nil, nil, fmt.Errorf("table %s: %w", t.sources[i].Name, err)
		}
	}
	engine, err := files.New(t.options, t.sources...)
	if err != nil {
		return nil, nil, err
	}
	return engine, func() { engine.Close() }, nil
}

// complete gives a source its store and its format.
func (t *tableFlags) complete(ctx context.Context, source *files.Source) (err error) {
	if source.Store, err = storeFor(ctx, source.URI); err != nil {
		return err
	}
	format, ok := t.formats[source.Name]
	if !ok {
		if format, err = findFormat(ctx, source); err != nil {
			return err
		}
	}
	source.Format = map[string]files.Format{
		"parquet": files.Parquet(), "csv": files.CSV(t.csv), "avro": avro.Format(), "iceberg": iceberg.Format(),
	}[format]
	if source.Format == nil {
		return fmt.Errorf("give -format %s=FORMAT, as one of parquet, csv, avro and iceberg", source.Name)
	}
	return nil
}

// findFormat goes by the URI's ending, or else by those of the files below it.
// It returns nothing unless they agree.
func findFormat(ctx context.Context, source *files.Source) (string, error) {
	if format := formatOf(source.URI); format != "" {
		return format, nil
	}
	var formats []string
	err := walk(ctx, source, func(name string) {
		if format := formatOf(name); format != "" && !slices.Contains(formats, format) {
			formats = append(formats, format)
		}
	})
	switch {
	case slices.Contains(formats, "iceberg"): // its folder holds Parquet and Avro too
		return "iceberg", err
	case len(formats) == 1:
		return formats[0], err
	}
	return "", err
}

func formatOf(name string) string {
	name = strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(name), ".gz"), ".zst")
	if strings.HasSuffix(name, ".metadata.json") {
		return "iceberg"
	}
	return map[string]string{".parquet": "parquet", ".csv": "csv", ".tsv": "csv", ".avro": "avro"}[path.Ext(name)]
}

func walk(ctx context.Context, source *files.Source, visit func(name string)) error {
	folder := strings.TrimSuffix(source.URI, "/") + "/"
	if source.Store == nil {
		return filepath.WalkDir(filepath.Clean(strings.TrimPrefix(folder, "file://")), func(name string, _ fs.DirEntry, err error) error {
			visit(name)
			return err
		})
	}
	bucket, prefix, _ := strings.Cut(strings.TrimPrefix(folder, source.Store.Scheme()+"://"), "/")
	for object, err := range source.Store.List(ctx, bucket, prefix) {
		if err != nil {
			return err
		}
		visit(object.Key)
	}
	return nil
}
