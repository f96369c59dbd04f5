package iceberg_test

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"
	iceberglib "github.com/apache/iceberg-go"
	"github.com/apache/iceberg-go/catalog"
	"github.com/apache/iceberg-go/catalog/hadoop"
	"github.com/apache/iceberg-go/table"

	"github.com/hookgen/hookgen/sqltools/files"
	"github.com/hookgen/hookgen/sqltools/files/iceberg"
	"github.com/hookgen/hookgen/sqltools/files/internal/filestest"
)

var salesSchema = iceberglib.NewSchema(0,
	iceberglib.NestedField{ID: 1, Name: "id", Type: iceberglib.PrimitiveTypes.Int64, Required: true},
	iceberglib.NestedField{ID: 2, Name: "area", Type: iceberglib.PrimitiveTypes.String},
	iceberglib.NestedField{ID: 3, Name: "total", Type: iceberglib.DecimalTypeOf(20, 2)},
)

// A writer changes the table shop.sales.
type writer struct {
	t *testing.T
	*table.Table
}

func create(t *testing.T, in catalog.Catalog, schema *iceberglib.Schema, version string, options ...catalog.CreateTableOpt) *writer {
	t.Helper()
	filestest.Must(t, in.CreateNamespace(t.Context(), []string{"shop"}, nil))
	created, err := in.CreateTable(t.Context(), []string{"shop", "sales"}, schema, append(options, catalog.WithProperties(
		iceberglib.Properties{table.PropertyFormatVersion: version, table.WriteDeleteModeKey: table.WriteModeMergeOnRead}))...)
	filestest.Must(t, err)
	return &writer{t, created}
}

func localCatalog(t *testing.T) catalog.Catalog {
	t.Helper()
	local, err := hadoop.NewCatalog("local", t.TempDir(), nil)
	filestest.Must(t, err)
	return local
}

func (w *writer) commit(change func(*table.Transaction) error) {
	w.t.Helper()
	transaction := w.NewTransaction()
	filestest.Must(w.t, change(transaction))
	var err error
	w.Table, err = transaction.Commit(w.t.Context())
	filestest.Must(w.t, err)
}

func (w *writer) batch(schema *iceberglib.Schema, rows string) arrow.RecordBatch {
	w.t.Helper()
	arrowSchema, err := table.SchemaToArrowSchema(schema, nil, true, false)
	filestest.Must(w.t, err)
	batch, _, err := array.RecordFromJSON(memory.DefaultAllocator, arrowSchema, strings.NewReader(rows))
	filestest.Must(w.t, err)
	return batch
}

func (w *writer) insert(rows string) {
	w.t.Helper()
	batch := w.batch(w.Schema(), rows)
	w.commit(func(tx *table.Transaction) error {
		return tx.AppendTable(w.t.Context(), array.NewTableFromRecords(batch.Schema(), []arrow.RecordBatch{batch}), 100, nil)
	})
}

// evolve takes an empty table through each kind of change, and calls want with
// what SELECT * must then return. The deletes leave the data files as they are.
func (w *writer) evolve(want func(columns, rows string)) {
	const before, after = "id BIGINT, area VARCHAR, total DECIMAL(20,2)", "id BIGINT, region VARCHAR, total DECIMAL(20,2), area VARCHAR"
	want(before, `[]`)

	w.insert(`[{"id": 1, "area": "north", "total": "123456789012345678.91"}, {"id": 2, "area": "south"}, {"id": 3, "area": "west"}]`)
	want(before, `[[1,"north",123456789012345678.91],[2,"south",null],[3,"west",null]]`)

	w.commit(func(tx *table.Transaction) error { // by position: a delete file, or in version 3 a vector
		return tx.Delete(w.t.Context(), iceberglib.EqualTo(iceberglib.Reference("id"), int64(1)), nil)
	})
	want(before, `[[2,"south",null],[3,"west",null]]`)

	keys := w.batch(iceberglib.NewSchema(0, salesSchema.Field(0)), `[{"id": 2}]`)
	w.commit(func(tx *table.Transaction) error {
		return tx.CommitEqualityDeletes(w.t.Context(), []int{1}, func(yield func(arrow.RecordBatch, error) bool) { yield(keys, nil) }, nil)
	})
	want(before, `[[3,"west",null]]`)

	w.commit(func(tx *table.Transaction) error {
		return tx.UpdateSchema(true, false).RenameColumn([]string{"area"}, "region").Commit()
	})
	w.commit(func(tx *table.Transaction) error { // a new column under the old name
		return tx.UpdateSchema(true, false).AddColumn([]string{"area"}, iceberglib.PrimitiveTypes.String, "", false, nil).Commit()
	})
	want(after, `[[3,"west",null,null]]`)

	w.insert(`[{"id": 2, "region": "east", "total": "0.10", "area": "new"}]`)
	want(after, `[[2,"east",0.10,"new"],[3,"west",null,null]]`)

	if summary := w.CurrentSnapshot().Summary.Properties; summary["total-delete-files"] != "2" {
		w.t.Errorf("the deletes rewrote data files, and so prove nothing: %v", summary)
	}
}

func wantSales(t *testing.T, client filestest.Client) func(columns, rows string) {
	return func(columns, rows string) {
		t.Helper()
		client.WantColumns(t, "sales", columns)
		client.Want(t, "FROM sales ORDER BY id", rows)
	}
}

// copyTo puts a local table's files below sales/ in a place.
func (w *writer) copyTo(place filestest.Place) {
	dir := os.DirFS(strings.TrimPrefix(w.Location(), "file://"))
	filestest.Must(w.t, fs.WalkDir(dir, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(dir, name)
		place.Put(w.t, "sales/"+name, data)
		return err
	}))
}

func TestInCatalog(t *testing.T) {
	for _, version := range []string{"2", "3"} {
		t.Run("version "+version, func(t *testing.T) {
			local := localCatalog(t)
			client := filestest.Open(t, files.Source{Name: "sales", Format: iceberg.InCatalog(local, "shop", "sales")})
			client.WantFatal(t, "FROM sales", `table "sales"`)
			create(t, local, salesSchema, version).evolve(wantSales(t, client))
		})
	}
}

func TestAtURI(t *testing.T) {
	filestest.Everywhere(t, func(t *testing.T, place filestest.Place) {
		w := create(t, localCatalog(t), salesSchema, "2")
		w.copyTo(place)
		want := wantSales(t, filestest.Open(t, place.Source("sales", iceberg.Format(), "sales")))
		var versions []string
		w.evolve(func(columns, rows string) {
			w.copyTo(place)
			want(columns, rows)
			versions = append(versions, path.Base(w.MetadataLocation()))
		})

		filestest.Must(t, os.RemoveAll(strings.TrimPrefix(w.Location(), "file://"))) // the copy must stand alone
		filestest.Open(t, place.Source("sales", iceberg.Format(), "sales/metadata/"+versions[2])).
			Want(t, "SELECT id, area FROM sales ORDER BY id", `[[2,"south"],[3,"west"]]`)
	})
}

func TestFetchesOnlyNewDataFiles(t *testing.T) {
	place := filestest.FakeS3(t)
	meter := place.Meter()
	dataFiles := func() int { return strings.Count(strings.Join(meter.Take().Keys(), " "), ".parquet") }
	client := filestest.Open(t, place.Source("sales", iceberg.Format(), "sales"))
	w := create(t, localCatalog(t), salesSchema, "2")
	for _, count := range []string{`[[1]]`, `[[2]]`} {
		w.insert(`[{"id": 1}]`)
		w.copyTo(place)
		client.WantColumns(t, "sales", "id BIGINT, area VARCHAR, total DECIMAL(20,2)")
		if n := dataFiles(); n != 0 {
			t.Errorf("the schema took %d data files", n)
		}
		client.Want(t, "SELECT count(*) FROM sales", count)
		if n := dataFiles(); n != 1 {
			t.Errorf("one new data file took %d", n)
		}
	}
}

func TestTypesAndPartitions(t *testing.T) {
	types := iceberglib.PrimitiveTypes
	var fields []iceberglib.NestedField
	for i, fieldType := range []iceberglib.Type{
		types.Date, types.Time, types.Timestamp, types.TimestampTz, types.UUID, types.Binary, types.Float32, types.Bool,
		&iceberglib.ListType{ElementID: 20, Element: types.Int32},
		&iceberglib.MapType{KeyID: 21, KeyType: types.String, ValueID: 22, ValueType: types.Int32},
		&iceberglib.StructType{FieldList: []iceberglib.NestedField{{ID: 23, Name: "n", Type: types.Int32}}},
	} {
		fields = append(fields, iceberglib.NestedField{ID: i + 1, Name: string(rune('a' + i)), Type: fieldType})
	}
	local := localCatalog(t)
	byMonth := iceberglib.NewPartitionSpec(iceberglib.PartitionField{SourceIDs: []int{1}, FieldID: 1000, Name: "month", Transform: iceberglib.MonthTransform{}})
	create(t, local, iceberglib.NewSchema(0, fields...), "2", catalog.WithPartitionSpec(&byMonth)).insert(`[{"a": "2026-04-01"}, {
		"a": "2026-03-01", "b": "01:02:03.000004", "c": "2026-03-01T12:00:00.000001", "d": "2026-03-01T12:00:00Z",
		"e": "550e8400-e29b-41d4-a716-446655440000", "f": "AP8=", "g": 0.1, "h": true,
		"i": [1, null], "j": [{"key": "x", "value": 2}], "k": {"n": 3}}]`)
	filestest.Open(t, files.Source{Name: "sales", Format: iceberg.InCatalog(local, "shop", "sales")}).Want(t, "FROM sales ORDER BY a",
		`[["2026-03-01","01:02:03.000004","2026-03-01T12:00:00.000001","2026-03-01T12:00:00Z","550e8400-e29b-41d4-a716-446655440000",`+
			`{"base64":"AP8="},0.1,true,[1,null],{"x":2},{"n":3}],["2026-04-01",null,null,null,null,null,null,null,null,null,null]]`)
}

func TestNothingOutsideTheFolderIsRead(t *testing.T) {
	w := create(t, localCatalog(t), salesSchema, "2")
	w.commit(func(tx *table.Transaction) error {
		return tx.SetProperties(iceberglib.Properties{table.WriteDataPathKey: t.TempDir()})
	})
	w.insert(`[{"id": 1}]`)
	filestest.Open(t, files.Source{Name: "sales", Format: iceberg.Format(), URI: w.Location()}).
		WantFatal(t, "FROM sales", "outside the table's folder")
}

func TestWrongSourcesFailAtConstruction(t *testing.T) {
	local, dir := localCatalog(t), t.TempDir()
	stray := filepath.Join(dir, "v1.metadata.json")
	filestest.Must(t, os.WriteFile(stray, []byte("{}"), 0o600))
	for reason, source := range map[string]files.Source{
		"no URI":              {Format: iceberg.Format()},
		"version-hint.text":   {Format: iceberg.Format(), URI: dir},
		"named metadata":      {Format: iceberg.Format(), URI: stray},
		"a catalog and a URI": {Format: iceberg.InCatalog(local, "shop", "sales"), URI: dir},
		"catalog is nil":      {Format: iceberg.InCatalog(nil, "shop", "sales")},
		"needs a namespace":   {Format: iceberg.InCatalog(local, "shop.sales")},
	} {
		source.Name = "sales"
		if _, err := files.New(files.Options{}, source); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("got %v, want %q", err, reason)
		}
	}
}
