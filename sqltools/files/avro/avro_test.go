package avro_test

import (
	"bytes"
	"compress/flate"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	avrolib "github.com/twmb/avro"
	"github.com/twmb/avro/ocf"

	"github.com/hookgen/hookgen/sqltools/files"
	"github.com/hookgen/hookgen/sqltools/files/avro"
	"github.com/hookgen/hookgen/sqltools/files/internal/filestest"
)

type record = map[string]any

// container returns a file of records with these fields.
func container(t *testing.T, fields string, records ...record) []byte {
	t.Helper()
	schema, err := avrolib.Parse(`{"type": "record", "name": "Row", "namespace": "shop", "fields": [` + fields + `]}`)
	filestest.Must(t, err)
	var file bytes.Buffer
	writer, err := ocf.NewWriter(&file, schema, ocf.WithCodec(ocf.DeflateCodec(flate.BestSpeed)), ocf.WithBlockCount(100))
	filestest.Must(t, err)
	for _, r := range records {
		filestest.Must(t, writer.Encode(r))
	}
	filestest.Must(t, writer.Close())
	return file.Bytes()
}

func TestTypes(t *testing.T) {
	moment := time.Date(2026, 3, 1, 12, 0, 0, 123456789, time.UTC)
	rat := func(text string) *big.Rat {
		r, _ := new(big.Rat).SetString(text)
		return r
	}
	logical := func(avroType, name string) string {
		return fmt.Sprintf(`{"type": %q, "logicalType": %q}`, avroType, name)
	}
	cases := []struct {
		avroType string
		value    any
		want     string
	}{
		{`"boolean"`, true, `true`},
		{`"int"`, int32(-7), `-7`},
		{`"long"`, int64(9007199254740993), `9007199254740993`},
		{`"float"`, float32(0.1), `0.1`},
		{`"double"`, 0.1, `0.1`},
		{`"string"`, "Zoë", `"Zoë"`},
		{`"bytes"`, []byte{0, 255}, `{"base64":"AP8="}`},
		{`"null"`, nil, `null`},
		{`{"type": "fixed", "name": "Pair", "size": 2}`, []byte{0, 255}, `{"base64":"AP8="}`},
		{`{"type": "enum", "name": "Size", "symbols": ["S", "L"]}`, "L", `"L"`},
		{`["null", "Size"]`, "S", `"S"`},
		{`["null", "string"]`, nil, `null`},
		{`["null", "long", "string"]`, "x", `{"long":null,"string":"x"}`},
		{`{"type": "array", "items": ["null", "int"]}`, []any{int32(1), nil}, `[1,null]`},
		{`{"type": "map", "values": {"type": "array", "items": "long"}}`, record{"b": []any{}, "a": []any{int64(1)}}, `{"a":[1],"b":[]}`},
		{`["null", {"type": "record", "name": "Owner", "fields": [{"name": "id", "type": "long"}, {"name": "tag", "type": ["null", "string"]}]}]`,
			record{"id": int64(7), "tag": "a"}, `{"id":7,"tag":"a"}`},
		{`{"type": "array", "items": "Owner"}`, []any{record{"id": int64(8), "tag": nil}}, `[{"id":8,"tag":null}]`},
		{`{"type": "bytes", "logicalType": "decimal", "precision": 30, "scale": 9}`, rat("-12345678901234567890.123456789"), `-12345678901234567890.123456789`},
		{`["null", {"type": "fixed", "name": "Money", "size": 8, "logicalType": "decimal", "precision": 9, "scale": 2}]`, rat("1.1"), `1.10`},
		{`{"type": "bytes", "logicalType": "decimal", "precision": 50, "scale": 1}`, rat("2.5"), `"2.5"`},
		{logical("int", "date"), moment, `"2026-03-01"`},
		{logical("int", "time-millis"), 90 * time.Minute, `"01:30:00"`},
		{logical("long", "time-micros"), time.Microsecond, `"00:00:00.000001"`},
		{`["null", ` + logical("long", "timestamp-millis") + `]`, moment, `"2026-03-01T12:00:00.123Z"`},
		{logical("long", "timestamp-micros"), moment, `"2026-03-01T12:00:00.123456Z"`},
		{logical("long", "timestamp-nanos"), moment, `"2026-03-01T12:00:00.123456789"`},
		{logical("long", "local-timestamp-micros"), moment, `"2026-03-01T12:00:00.123456"`},
		{logical("string", "uuid"), "550e8400-e29b-41d4-a716-446655440000", `"550e8400-e29b-41d4-a716-446655440000"`},
		{`{"type": "fixed", "name": "ID", "size": 16, "logicalType": "uuid"}`, [16]byte{15: 1}, `"00000000-0000-0000-0000-000000000001"`},
		{`{"type": "fixed", "name": "Span", "size": 12, "logicalType": "duration"}`, avrolib.Duration{Months: 1, Days: 2, Milliseconds: 3500}, `"P1M2DT3.5S"`},
		{logical("long", "made-up"), int64(5), `5`},
	}
	var fields []string
	row := record{}
	for i, c := range cases {
		fields = append(fields, fmt.Sprintf(`{"name": "c%d", "type": %s}`, i, c.avroType))
		row[fmt.Sprint("c", i)] = c.value
	}
	data := container(t, strings.Join(fields, ","), row)
	filestest.Everywhere(t, func(t *testing.T, place filestest.Place) {
		place.Put(t, "t.avro", data)
		client := filestest.Open(t, place.Source("t", avro.Format(), "t.avro"))
		for i, c := range cases {
			client.Want(t, fmt.Sprintf("SELECT c%d FROM t", i), "[["+c.want+"]]")
		}
	})
}

const idField = `{"name": "id", "type": "long"}`

func TestFolderWhoseSchemaGrows(t *testing.T) {
	filestest.Everywhere(t, func(t *testing.T, place filestest.Place) {
		place.Put(t, "t/empty.avro", container(t, idField))
		place.Put(t, "t/a.avro", container(t, idField, slices.Repeat([]record{{"id": int64(1)}}, 5000)...))
		client := filestest.Open(t, place.Source("t", avro.Format(), "t"))
		client.Want(t, "SELECT sum(id) FROM t", `[[5000]]`)

		place.Put(t, "t/b.avro", container(t, `{"name": "note", "type": "string"},`+idField, record{"id": int64(2), "note": "new"}))
		client.WantColumns(t, "t", "id BIGINT, note VARCHAR")
		client.Want(t, "SELECT sum(id), max(note) FROM t", `[[5002,"new"]]`)
	})
}

func TestUnreadableFiles(t *testing.T) {
	whole := container(t, idField, slices.Repeat([]record{{"id": int64(1)}}, 500)...)
	for reason, data := range map[string][]byte{
		"record 401": whole[:len(whole)-5],
		"recursive":  container(t, `{"name": "next", "type": ["null", "Row"]}`),
		"no fields":  container(t, ``),
	} {
		local := filestest.Local(t)
		local.Put(t, "t.avro", data)
		filestest.Open(t, local.Source("t", avro.Format(), "t.avro")).WantFatal(t, "FROM t", reason)
	}

	uri := filestest.Local(t).Put(t, "t.avro", []byte("id\n1\n"))
	if _, err := files.New(files.Options{}, files.Source{Name: "t", Format: avro.Format(), URI: uri}); err == nil || !strings.Contains(err.Error(), "format Avro") {
		t.Errorf("a CSV file as Avro: got %v", err)
	}
}
