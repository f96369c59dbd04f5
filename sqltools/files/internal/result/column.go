package result

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/duckdb/duckdb-go/v2"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/hookgen/hookgen/sqltools/files/internal/duck"
	"github.com/hookgen/hookgen/sqltools/internal/jsonvalue"
)

// A column crosses from DuckDB as text. A nested one crosses as JSON whose
// every leaf is such text; one of a type the driver lacks, as DuckDB's own JSON.
type column struct {
	info duckdb.TypeInfo
}

const textType = "VARCHAR"

func (c column) asText(expression string) string {
	if c.info != nil {
		shape := textShape(c.info, textType)
		if viaJSON := textShape(c.info, "JSON"); viaJSON != shape { // a VARIANT's own text is not JSON
			expression = "CAST(" + expression + " AS " + viaJSON + ")"
		}
		expression = "CAST(" + expression + " AS " + shape + ")"
		if shape == textType {
			return expression
		}
	}
	return "to_json(" + expression + ")::VARCHAR"
}

func (c column) spell(text sql.NullString) (json.RawMessage, error) {
	switch {
	case !text.Valid:
		return jsonvalue.Null(), nil
	case c.info == nil:
		return spellJSON(text.String), nil
	case !isNested(c.info):
		return spellLeaf(c.info, text.String), nil
	}
	return spellNested(jsontext.NewDecoder(strings.NewReader(text.String)), c.info)
}

func isNested(info duckdb.TypeInfo) bool {
	switch info.InternalType() {
	case duckdb.TYPE_LIST, duckdb.TYPE_ARRAY, duckdb.TYPE_MAP, duckdb.TYPE_STRUCT, duckdb.TYPE_UNION:
		return true
	}
	return false
}

// textShape returns the type with the same nesting as info, and text for
// leaves, except that a VARIANT becomes the type variant.
func textShape(info duckdb.TypeInfo, variant string) string {
	var members []string
	switch details := info.Details().(type) {
	case *duckdb.ListDetails:
		return textShape(details.Child, variant) + "[]"
	case *duckdb.ArrayDetails:
		return textShape(details.Child, variant) + "[]"
	case *duckdb.MapDetails:
		return "MAP(VARCHAR, " + textShape(details.Value, variant) + ")"
	case *duckdb.StructDetails:
		for _, entry := range details.Entries {
			members = append(members, duck.Name(entry.Name())+" "+textShape(entry.Info(), variant))
		}
		return "STRUCT(" + strings.Join(members, ", ") + ")"
	case *duckdb.UnionDetails:
		for _, member := range details.Members {
			members = append(members, duck.Name(member.Name)+" "+textShape(member.Type, variant))
		}
		return "UNION(" + strings.Join(members, ", ") + ")"
	}
	if info.InternalType() == duckdb.TYPE_VARIANT {
		return variant
	}
	return textType
}

// childType returns the type of an item or of the named member, or else nil.
func childType(details duckdb.TypeDetails, name string) duckdb.TypeInfo {
	switch details := details.(type) {
	case *duckdb.ListDetails:
		return details.Child
	case *duckdb.ArrayDetails:
		return details.Child
	case *duckdb.MapDetails:
		return details.Value
	case *duckdb.StructDetails:
		for _, entry := range details.Entries {
			if entry.Name() == name {
				return entry.Info()
			}
		}
	case *duckdb.UnionDetails:
		for _, member := range details.Members {
			if member.Name == name {
				return member.Type
			}
		}
	}
	return nil
}

func spellNested(in *jsontext.Decoder, info duckdb.TypeInfo) (json.RawMessage, error) {
	token, err := in.ReadToken()
	if err != nil {
		return nil, err
	}
	kind := token.Kind()
	switch kind {
	case 'n':
		return jsonvalue.Null(), nil
	case '"':
		return spellLeaf(info, token.String()), nil
	}
	var names []string
	var values []json.RawMessage
	details := info.Details()
	for in.PeekKind() != ']' && in.PeekKind() != '}' {
		var name string
		if kind == '{' {
			if token, err = in.ReadToken(); err != nil {
				return nil, err
			}
			name = token.String()
		}
		child := childType(details, name)
		if child == nil {
			return nil, fmt.Errorf("its type has no member %q", name)
		}
		value, err := spellNested(in, child)
		if err != nil {
			return nil, err
		}
		names, values = append(names, name), append(values, value)
	}
	if _, err := in.ReadToken(); err != nil {
		return nil, err
	}
	if kind == '{' {
		return jsonvalue.Object(names, values), nil
	}
	return jsonvalue.List(values), nil
}
