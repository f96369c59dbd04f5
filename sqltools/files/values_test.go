package files_test

import (
	"slices"
	"testing"

	"github.com/hookgen/hookgen/sqltools/files"
	"github.com/hookgen/hookgen/sqltools/files/internal/filestest"
)

func TestValuesAreExact(t *testing.T) {
	client := filestest.Open(t, shop(t, filestest.Local(t))...)
	for expression, want := range map[string]string{
		`NULL`:                `null`,
		`true`:                `true`,
		`9223372036854775807`: `9223372036854775807`,
		`-170141183460469231731687303715884105727`:       `-170141183460469231731687303715884105727`,
		`18446744073709551615::UBIGINT`:                  `18446744073709551615`,
		`1234567890123456789012345678.0123456789`:        `1234567890123456789012345678.0123456789`,
		`(-0.25)::DECIMAL(2, 2)`:                         `-0.25`,
		`0.1::FLOAT`:                                     `0.1`,
		`0.1::DOUBLE + 0.2`:                              `0.30000000000000004`,
		`1e300`:                                          `1e+300`,
		`['nan', 'inf', '-inf']::DOUBLE[]`:               `["NaN","Infinity","-Infinity"]`,
		`'<é&>"' || chr(10)`:                             `"<é&>\"\n"`,
		`'null'`:                                         `"null"`,
		`'\x00\x5Cx41\xFF'::BLOB`:                        `{"base64":"AFx4NDH/"}`,
		`DATE '2026-02-28'`:                              `"2026-02-28"`,
		`DATE 'infinity'`:                                `"infinity"`,
		`TIME '23:59:59.000001'`:                         `"23:59:59.000001"`,
		`TIMESTAMP '2026-02-28 01:02:03'`:                `"2026-02-28T01:02:03"`,
		`TIMESTAMP_NS '2026-02-28 01:02:03.123456789'`:   `"2026-02-28T01:02:03.123456789"`,
		`TIMESTAMPTZ '2026-02-28 01:02:03+02'`:           `"2026-02-27T23:02:03Z"`,
		`INTERVAL '14 months 3 days 04:05:06.5'`:         `"P1Y2M3DT4H5M6.5S"`,
		`-INTERVAL 90 SECONDS`:                           `"PT-1M-30S"`,
		`INTERVAL 0 DAYS`:                                `"PT0S"`,
		`UUID '550e8400-e29b-41d4-a716-446655440000'`:    `"550e8400-e29b-41d4-a716-446655440000"`,
		`'b'::ENUM('a', 'b')`:                            `"b"`,
		`'101'::BIT`:                                     `"101"`,
		`'{"n": 12345678901234567890.10}'::JSON`:         `{"n":12345678901234567890.10}`,
		`[[1.10, NULL], [], NULL]`:                       `[[1.10,null],[],null]`,
		`[1, 2]::INTEGER[2]`:                             `[1,2]`,
		`{z: 9007199254740993, "a ""b": {c: ['x, y']}}`:  `{"z":9007199254740993,"a \"b":{"c":["x, y"]}}`,
		`MAP {2: DATE '2026-01-01', 1: NULL}`:            `{"2":"2026-01-01","1":null}`,
		`union_value(n := 1.50)`:                         `{"n":1.50}`,
		`(12345678901234567890.123, 'a')`:                `[12345678901234567890.123,"a"]`,
		`[{t: TIMESTAMPTZ '2026-01-01 00:00:00+00'}]`:    `[{"t":"2026-01-01T00:00:00Z"}]`,
		`{doc: '[1.10]'::JSON, v: [1]::VARIANT}`:         `{"doc":[1.10],"v":[1]}`,
		`{n: 12345678901234567890.123}::VARIANT`:         `{"n":12345678901234567890.123}`,
		`'123456789012345678901234567890123456'::BIGNUM`: `123456789012345678901234567890123456`,
	} {
		client.Want(t, "SELECT "+expression, "[["+want+"]]")
	}
}

func TestColumnsKeepTheirNames(t *testing.T) {
	client := filestest.Open(t, shop(t, filestest.Local(t))...)
	result := client.Want(t, `SELECT a.id, b.id, 1 AS "ID", count(*) OVER () AS "a b" FROM sales a, sales b WHERE a.id = 1 AND b.id = 3`, `[[1,3,1,1]]`)
	if want := []string{"id", "id", "ID", "a b"}; !slices.Equal(result.Columns, want) {
		t.Errorf("got columns %q, want %q", result.Columns, want)
	}
}

func TestParquetTypes(t *testing.T) {
	filestest.Everywhere(t, func(t *testing.T, place filestest.Place) {
		place.Put(t, "t.parquet", filestest.Parquet(t, `SELECT 12345678901234567890.123456789 AS price, 9007199254740993 AS big,
			TIMESTAMPTZ '2026-03-01 12:00:00.000001+00' AS seen, [1.10, NULL] AS items, {id: 7, tags: ['a']} AS owner`))
		filestest.Open(t, place.Source("t", files.Parquet(), "t.parquet")).Want(t, "FROM t",
			`[[12345678901234567890.123456789,9007199254740993,"2026-03-01T12:00:00.000001Z",[1.10,null],{"id":7,"tags":["a"]}]]`)
	})
}
