package avro

import (
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/duckdb/duckdb-go/v2"
	"github.com/twmb/avro"

	"github.com/hookgen/hookgen/sqltools/files/internal/duck"
)

// A mapping is the SQL type for an Avro type, and the way from a decoded value
// to one that DuckDB's appender takes.
type mapping struct {
	sqlType string
	convert func(any) any // nil if the value will do as it is
}

func (m mapping) value(decoded any) any {
	if decoded == nil || m.convert == nil {
		return decoded
	}
	return m.convert(decoded)
}

// as returns a mapping that converts the values of Go type T.
func as[T any](sqlType string, convert func(T) any) mapping {
	return mapping{sqlType, func(decoded any) any {
		if value, ok := decoded.(T); ok {
			return convert(value)
		}
		return decoded // for the appender to refuse
	}}
}

var plainTypes = map[string]mapping{
	"null": {sqlType: "BOOLEAN"}, "boolean": {sqlType: "BOOLEAN"},
	"int": {sqlType: "INTEGER"}, "long": {sqlType: "BIGINT"},
	"float": {sqlType: "FLOAT"}, "double": {sqlType: "DOUBLE"},
	"string": {sqlType: "VARCHAR"}, "enum": {sqlType: "VARCHAR"},
	"bytes": {sqlType: "BLOB"}, "fixed": {sqlType: "BLOB"},
}

var timeOfDay = as("TIME", func(d time.Duration) any { return time.Unix(0, 0).UTC().Add(d) })

// logicalTypes is by type and logical type. The specification says to ignore a
// logical type that is unknown or on the wrong type.
var logicalTypes = map[[2]string]mapping{
	{"int", "date"}:                    {sqlType: "DATE"},
	{"int", "time-millis"}:             timeOfDay,
	{"long", "time-micros"}:            timeOfDay,
	{"long", "timestamp-millis"}:       {sqlType: "TIMESTAMPTZ"},
	{"long", "timestamp-micros"}:       {sqlType: "TIMESTAMPTZ"},
	{"long", "timestamp-nanos"}:        {sqlType: "TIMESTAMP_NS"},
	{"long", "local-timestamp-millis"}: {sqlType: "TIMESTAMP"},
	{"long", "local-timestamp-micros"}: {sqlType: "TIMESTAMP"},
	{"long", "local-timestamp-nanos"}:  {sqlType: "TIMESTAMP_NS"},
	{"fixed", "uuid"}:                  as("UUID", func(id [16]byte) any { return duckdb.UUID(id) }),
	{"fixed", "duration"}: as("INTERVAL", func(d avro.Duration) any {
		return duckdb.Interval{Months: int32(d.Months), Days: int32(d.Days), Micros: int64(d.Milliseconds) * 1000}
	}),
}

func mapType(node *avro.SchemaNode) (mapping, error) {
	if m, ok := logicalTypes[[2]string{node.Type, node.LogicalType}]; ok {
		return m, nil
	}
	if node.LogicalType == "decimal" && node.Precision > 0 {
		return mapDecimal(node.Precision, node.Scale), nil
	}
	switch node.Type {
	case "record", "error":
		members, err := recordFields(node)
		return members.structOf(), err
	case "union":
		return mapUnion(node.Branches)
	case "array":
		item, err := mapType(node.Items)
		return as(item.sqlType+"[]", func(items []any) any {
			for i := range items {
				items[i] = item.value(items[i])
			}
			return items
		}), err
	case "map":
		value, err := mapType(node.Values)
		return as("MAP(VARCHAR, "+value.sqlType+")", func(entries map[string]any) any {
			var ordered duckdb.OrderedMap
			for _, key := range slices.Sorted(maps.Keys(entries)) {
				ordered.Set(key, value.value(entries[key]))
			}
			return ordered
		}), err
	}
	if m, ok := plainTypes[node.Type]; ok {
		return m, nil
	}
	return mapping{}, fmt.Errorf("its type %s is recursive, which no SQL type is", node.Type)
}

// mapDecimal keeps as text a number with more digits than a DECIMAL has.
func mapDecimal(precision, scale int) mapping {
	const maxPrecision = 38
	if precision > maxPrecision {
		return as("VARCHAR", func(r *big.Rat) any { return r.FloatString(scale) })
	}
	unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(scale)), nil)
	return as(fmt.Sprintf("DECIMAL(%d, %d)", precision, scale), func(r *big.Rat) any {
		unscaled := new(big.Int).Mul(r.Num(), unit)
		return duckdb.Decimal{Width: uint8(precision), Scale: uint8(scale), Value: unscaled.Quo(unscaled, r.Denom())}
	})
}

// mapUnion takes values as avro.TaggedUnions decodes them: {"branch": value}.
func mapUnion(branches []avro.SchemaNode) (mapping, error) {
	var members fields
	for _, branch := range branches {
		if branch.Type == "null" {
			continue
		}
		m, err := mapType(&branch)
		if err != nil {
			return mapping{}, err
		}
		members = append(members, field{branchName(&branch), m})
	}
	switch len(members) {
	case 0:
		return plainTypes["null"], nil
	case 1:
		only := members[0]
		return as(only.sqlType, func(tagged map[string]any) any { return only.value(tagged[only.name]) }), nil
	}
	return members.structOf(), nil
}

func branchName(node *avro.SchemaNode) string {
	switch {
	case !slices.Contains([]string{"record", "error", "enum", "fixed"}, node.Type):
		return node.Type
	case node.Namespace == "" || strings.Contains(node.Name, "."):
		return node.Name
	}
	return node.Namespace + "." + node.Name
}

type field struct {
	name string
	mapping
}

type fields []field

func recordFields(record *avro.SchemaNode) (fields, error) {
	if len(record.Fields) == 0 {
		return nil, fmt.Errorf("the record %s has no fields", record.Name)
	}
	members := make(fields, len(record.Fields))
	for i, f := range record.Fields {
		m, err := mapType(&f.Type)
		if err != nil {
			return nil, fmt.Errorf("field %s: %w", f.Name, err)
		}
		members[i] = field{f.Name, m}
	}
	return members, nil
}

func (fs fields) declaration() string {
	members := make([]string, len(fs))
	for i, f := range fs {
		members[i] = duck.Name(f.name) + " " + f.sqlType
	}
	return "(" + strings.Join(members, ", ") + ")"
}

func (fs fields) structOf() mapping {
	return as("STRUCT"+fs.declaration(), func(record map[string]any) any {
		for _, f := range fs {
			record[f.name] = f.value(record[f.name])
		}
		return record
	})
}
