package argconv_test

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"math"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/hookgen/hookgen/runtime/argconv"
)

// read converts one JSON value and returns it with its recorded spelling.
func read[T any](value []byte, reader func(*argconv.Decoder, *T)) (v T, recorded []byte, err error) {
	converted, err := argconv.Convert([]byte("["+string(value)+"]"), argconv.Options{Record: true}, func(d *argconv.Decoder) {
		items := make([]T, 1)
		argconv.Array(d, items, reader)
		v = items[0]
	})
	return v, bytes.TrimSuffix(bytes.TrimPrefix(converted.Arguments, []byte("[")), []byte("]")), err
}

func quote(text string) []byte {
	quoted, _ := json.Marshal(text)
	return quoted
}

func FuzzTime(f *testing.F) {
	for _, seed := range []string{"2026-09-01", "2026-09-01 08:09", "2026-09-01T08:09:10,5+0200", "20260901T080910Z", "0000-01-01T00:00:00-23:59", "2026-09-01T08:09:10+23:60", "2026-02-30"} {
		f.Add(seed, int64(0))
	}
	f.Fuzz(func(t *testing.T, text string, nanoseconds int64) {
		if first, recorded, err := read(quote(text), argconv.Time); err == nil {
			if second, _, err := read(recorded, argconv.Time); err != nil || !second.Equal(first) {
				t.Errorf("%q gives %s, and its record %s gives %s, %v", text, first, recorded, second, err)
			}
		}
		instant := time.Unix(0, nanoseconds).In(time.FixedZone("", int(nanoseconds%1440)*60))
		for _, layout := range []string{time.RFC3339Nano, "2006-01-02 15:04:05.999999999 -0700", "20060102T150405.000000000Z0700"} {
			if got, _, err := read(quote(instant.Format(layout)), argconv.Time); err != nil || !got.Equal(instant) {
				t.Errorf("%s gives %s, %v", instant.Format(layout), got, err)
			}
		}
	})
}

func FuzzDuration(f *testing.F) {
	for _, seed := range []string{"90s", "-P1W2DT3H4M5,5S", "PT9223372036.854775807S", "P106752D", "0", "60"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		first, recorded, err := read(quote(text), argconv.Duration)
		if err != nil {
			return
		}
		if second, _, err := read(recorded, argconv.Duration); err != nil || second != first || first < 0 && !strings.Contains(text, "-") {
			t.Errorf("%q gives %s, and its record %s gives %s, %v", text, first, recorded, second, err)
		}
	})
}

func FuzzBase64(f *testing.F) {
	for _, seed := range []string{"", "aGk=", "aG\r\nk", "-_+/", "\xff\xfe\xfd", "aGk==", "=", "hello"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.URLEncoding, base64.RawStdEncoding, base64.RawURLEncoding} {
			text := encoding.EncodeToString(data)
			for _, text := range []string{text, text[:len(text)/2] + "\r\n" + text[len(text)/2:] + "\n"} {
				if got, _, err := read[[]byte](quote(text), argconv.Bytes); err != nil || got == nil || !bytes.Equal(got, data) {
					t.Errorf("%q gives %q, %v", text, got, err)
				}
			}
		}
		// What is accepted is some encoder's output: no character was dropped or made up.
		if got, _, err := read[[]byte](quote(string(data)), argconv.Bytes); err == nil {
			plain := strings.NewReplacer("\r", "", "\n", "", "=", "", "-", "+", "_", "/").Replace(strings.TrimSpace(string(data)))
			if base64.RawStdEncoding.EncodeToString(got) != plain {
				t.Errorf("%q gives %q", data, got)
			}
		}
	})
}

func FuzzInt(f *testing.F) {
	for _, seed := range []string{"5.0", "1e2", "-9223372036854775808", "9223372036854775808", "0.00e-7", "1200e-2", "5.5", "-0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, number string) {
		_, exponent, _ := strings.Cut(strings.ToLower(number), "e")
		exact, ok := new(big.Rat), json.Valid([]byte(number)) && len(exponent) < 5
		if ok {
			_, ok = exact.SetString(number)
		}
		if !ok {
			t.Skip()
		}
		fits := exact.IsInt() && exact.Num().IsInt64()
		if got, _, err := read[int64]([]byte(number), argconv.Int); (err == nil) != fits || fits && got != exact.Num().Int64() {
			t.Errorf("%s gives the int64 %d, %v", number, got, err)
		}
		fits = fits && exact.Sign() >= 0 && exact.Num().Int64() <= math.MaxUint8
		if got, _, err := read[uint8](quote(number), argconv.Int); (err == nil) != fits || fits && int64(got) != exact.Num().Int64() {
			t.Errorf("%s gives the uint8 %d, %v", number, got, err)
		}
	})
}
