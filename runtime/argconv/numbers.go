package argconv

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unsafe"

	"github.com/go-json-experiment/json/jsontext"
)

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Int reads a whole number that fits T, exactly: also 5.0, 1e2 and "25".
func Int[T integer](d *Decoder, v *T) {
	kind, text, given := d.word()
	if !given {
		return
	}
	value, ok := parseInt[T](kind, text)
	if !ok {
		least, most := limits[T]()
		d.expected(fmt.Sprintf("a whole number from %d to %d, such as 25", least, most))
		return
	}
	*v = value
	if d.options.Record {
		d.record = fmt.Appendf(d.record, "%d", value)
		d.checkText(string(text))
	}
}

func limits[T integer]() (least int64, most uint64) {
	var zero T
	unused := 64 - 8*unsafe.Sizeof(zero)
	if zero-1 < 0 {
		return math.MinInt64 >> unused, math.MaxInt64 >> unused
	}
	return 0, math.MaxUint64 >> unused
}

func parseInt[T integer](kind jsontext.Kind, text []byte) (T, bool) {
	if !isNumber(kind, text) {
		return 0, false
	}
	digits, negative := strings.CutPrefix(string(text), "-")
	if strings.ContainsAny(digits, ".eE") {
		digits = wholeDigits(strings.Clone(digits))
	}
	magnitude, err := strconv.ParseUint(digits, 10, 64)
	least, most := limits[T]()
	if negative {
		return -T(magnitude), err == nil && magnitude <= -uint64(least)
	}
	return T(magnitude), err == nil && magnitude <= most
}

var decimal = regexp.MustCompile(`^(\d+)(?:\.(\d+))?(?:[eE]([+-]?\d{1,9}))?$`)

// wholeDigits moves the decimal point by hand, since a float64 would round. It returns "" for a
// number that has a fraction or is far too large.
func wholeDigits(number string) string {
	parts := decimal.FindStringSubmatch(number)
	if parts == nil {
		return ""
	}
	exponent, _ := strconv.Atoi(parts[3]) // 0 when there is none
	all := parts[1] + parts[2]
	significant := strings.TrimRight(all, "0")
	zeros := exponent - len(parts[2]) + len(all) - len(significant)
	switch {
	case significant == "":
		return "0"
	case zeros < 0 || zeros > 20:
		return ""
	}
	return significant + strings.Repeat("0", zeros)
}

// isNumber reports whether text is a JSON number, sent bare or inside a string.
func isNumber(kind jsontext.Kind, text []byte) bool {
	return kind == '0' || kind == '"' && jsontext.Value(text).Kind() == '0' && jsontext.Value(text).IsValid()
}

// Float reads a finite number, also from a string.
func Float[T ~float32 | ~float64](d *Decoder, v *T) {
	kind, text, given := d.word()
	if !given {
		return
	}
	bits := 8 * int(unsafe.Sizeof(*v))
	value, err := strconv.ParseFloat(string(text), bits)
	if err != nil || !isNumber(kind, text) {
		d.expected(fmt.Sprintf("a number that fits %d bits, such as 2.5", bits))
		return
	}
	*v = T(value)
	if d.options.Record {
		d.record = jsontext.AppendFloat(d.record, value, bits)
		d.checkText(string(text))
	}
}
