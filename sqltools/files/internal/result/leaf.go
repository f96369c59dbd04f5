package result

import (
	"cmp"
	"encoding/hex"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"

	"github.com/duckdb/duckdb-go/v2"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/hookgen/hookgen/sqltools/internal/jsonvalue"
)

// spellLeaf returns the JSON for DuckDB's text of a value that is not nested.
func spellLeaf(info duckdb.TypeInfo, text string) json.RawMessage {
	if info.Alias() == "JSON" || info.InternalType() == duckdb.TYPE_VARIANT {
		return spellJSON(text)
	}
	switch info.InternalType() {
	case duckdb.TYPE_BOOLEAN:
		return jsonvalue.Bool(text == "true")
	case duckdb.TYPE_TINYINT, duckdb.TYPE_SMALLINT, duckdb.TYPE_INTEGER, duckdb.TYPE_BIGINT, duckdb.TYPE_HUGEINT,
		duckdb.TYPE_UTINYINT, duckdb.TYPE_USMALLINT, duckdb.TYPE_UINTEGER, duckdb.TYPE_UBIGINT, duckdb.TYPE_UHUGEINT,
		duckdb.TYPE_BIGNUM, duckdb.TYPE_DECIMAL:
		return jsonvalue.Number(leadingZero(text))
	case duckdb.TYPE_FLOAT, duckdb.TYPE_DOUBLE:
		// The text is the shortest for its own size, so it survives as a float64.
		if f, err := strconv.ParseFloat(strings.Replace(text, "-nan", "nan", 1), 64); err == nil {
			return jsonvalue.Float(f, 64)
		}
	case duckdb.TYPE_TIMESTAMP, duckdb.TYPE_TIMESTAMP_S, duckdb.TYPE_TIMESTAMP_MS, duckdb.TYPE_TIMESTAMP_NS, duckdb.TYPE_TIMESTAMP_TZ:
		text = isoTimestamp(text)
	case duckdb.TYPE_INTERVAL:
		text = isoInterval(text)
	case duckdb.TYPE_BLOB:
		return jsonvalue.Bytes(unescapeBlob(text))
	}
	return jsonvalue.String(text)
}

// spellJSON keeps a document as it is, or as text if it is not strictly JSON.
func spellJSON(text string) json.RawMessage {
	if value := jsontext.Value(text); value.IsValid() && value.Compact() == nil {
		return json.RawMessage(value)
	}
	return jsonvalue.String(text)
}

// leadingZero mends the text of a DECIMAL(2,2): JSON has no number .25.
func leadingZero(text string) string {
	if strings.HasPrefix(strings.TrimPrefix(text, "-"), ".") {
		return strings.Replace(text, ".", "0.", 1)
	}
	return text
}

// isoTimestamp leaves infinity and dates BC as DuckDB reads them back.
func isoTimestamp(text string) string {
	if strings.Count(text, " ") != 1 {
		return text
	}
	if local, ok := strings.CutSuffix(text, "+00"); ok {
		text = local + "Z"
	}
	return strings.Replace(text, " ", "T", 1)
}

var intervalText = regexp.MustCompile(`^(?:(-?\d+) years? ?)?(?:(-?\d+) months? ?)?(?:(-?\d+) days? ?)?(?:(-?)0?(\d+):0?(\d+):0?([\d.]+))?$`)

func isoInterval(text string) string {
	match := intervalText.FindStringSubmatch(text)
	if match == nil {
		return text
	}
	field := func(sign, amount, unit string) string {
		if amount == "" || amount == "0" {
			return ""
		}
		return sign + amount + unit
	}
	date := field("", match[1], "Y") + field("", match[2], "M") + field("", match[3], "D")
	clock := field(match[4], match[5], "H") + field(match[4], match[6], "M") + field(match[4], match[7], "S")
	if clock != "" {
		clock = "T" + clock
	}
	return "P" + cmp.Or(date+clock, "T0S")
}

// unescapeBlob undoes \xFF, which is also how DuckDB writes a backslash.
func unescapeBlob(text string) []byte {
	data := make([]byte, 0, len(text))
	for {
		plain, rest, found := strings.Cut(text, `\x`)
		data = append(data, plain...)
		if !found || len(rest) < 2 {
			return data
		}
		data, _ = hex.AppendDecode(data, []byte(rest[:2]))
		text = rest[2:]
	}
}
