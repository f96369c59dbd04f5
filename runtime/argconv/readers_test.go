package argconv_test

import (
	"errors"
	"fmt"
	"io"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/hookgen/hookgen/runtime/argconv"
)

// shown gives what a reader makes of a value as text: the Go value, or the problem.
func shown[T any](reader func(*argconv.Decoder, *T)) func(string) string {
	return func(value string) string {
		v, _, err := read([]byte(value), reader)
		if err != nil {
			return err.Error()
		}
		return fmt.Sprint("= ", v)
	}
}

// The other readers are tested through generated converters, in package runtime.
func TestRarerReaders(t *testing.T) {
	month := shown(func(d *argconv.Decoder, v *time.Month) {
		argconv.Constant(d, v, map[string]time.Month{"June": 6, "May": 5})
	})
	order := shown(func(d *argconv.Decoder, v *string) { argconv.Enum(d, v, "name", "-date", "in_use", "in-use") })
	digest := shown(func(d *argconv.Decoder, v *[2]byte) { argconv.ByteArray(d, v[:]) })
	pair := shown(func(d *argconv.Decoder, v *[2]float32) { argconv.Array(d, v[:], argconv.Float) })
	huge := shown(func(d *argconv.Decoder, v **big.Int) { argconv.Pointer(d, v, argconv.UnmarshalJSON) })
	initial := shown(func(d *argconv.Decoder, v *string) {
		argconv.TryVia(d, v, argconv.String, func(text string) (string, error) {
			if text == "no" {
				return "", errors.New("not that")
			}
			return text[:1], nil
		})
	})
	closable := shown(func(d *argconv.Decoder, v *string) {
		argconv.Via(d, v, argconv.Reader, func(r io.ReadSeekCloser) string {
			data, _ := io.ReadAll(r)
			return string(data)
		})
	})
	for _, test := range [][2]string{
		{month(`"june"`), "= June"},
		{month(`5`), "= May"},
		{month(`7`), `one of "May", "June"`},
		{order(`"-DATE"`), "= -date"},
		{order(`"in-use"`), "= in-use"},
		{order(`"date"`), "one of"},
		{order(`"-name"`), "one of"},
		{order(`"InUse"`), "one of"},
		{digest(`"aGk="`), "= [104 105]"},
		{digest(`"aA=="`), "exactly 2"},
		{pair(`[1,"0.5"]`), "= [1 0.5]"},
		{pair(`[1]`), "exactly 2"},
		{pair(`[1,1e39]`), "fits 32 bits"},
		{huge(`123456789012345678901234567890`), "= 123456789012345678901234567890"},
		{huge(`[]`), "is not valid"},
		{initial(`"abc"`), "= a"},
		{initial(`"no"`), "is not valid: not that"},
		{initial(`""`), "is not valid"}, // the function panics
		{closable(`"aGk"`), "= hi"},
	} {
		if got, want := test[0], test[1]; !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
