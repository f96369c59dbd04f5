package argconv

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"unsafe"

	"github.com/hookgen/hookgen/internal/names"
)

// Bytes reads base64 in either alphabet, padded or not, on one line or several.
func Bytes[T ~[]byte](d *Decoder, v *T) { *v = d.base64(false) }

// BytesOrText is [Bytes] for a member that has a plain-text twin, to which its messages point.
func BytesOrText[T ~[]byte](d *Decoder, v *T) { *v = d.base64(true) }

// TextBytes reads the plain-text twin of a member that [BytesOrText] reads.
func TextBytes[T ~[]byte](d *Decoder, v *T) {
	var text string
	String(d, &text)
	*v = append(T{}, text...)
}

// ByteArray reads exactly len(v) bytes of base64.
func ByteArray(d *Decoder, v []byte) {
	data := d.base64(false)
	if data != nil && len(data) != len(v) {
		d.problem(fmt.Sprintf("got %d bytes; expected base64 of exactly %d", len(data), len(v)))
	}
	copy(v, data)
}

// Reader is [Bytes] for an interface such as io.Reader, io.ReadSeeker or io.ReadCloser.
func Reader[T any](d *Decoder, v *T) { *v = newReader[T](d.base64(false)) }

// ReaderOrText is [BytesOrText] for a reader.
func ReaderOrText[T any](d *Decoder, v *T) { *v = newReader[T](d.base64(true)) }

// TextReader is [TextBytes] for a reader.
func TextReader[T any](d *Decoder, v *T) {
	var data []byte
	TextBytes(d, &data)
	*v = newReader[T](data)
}

type closableReader struct{ *bytes.Reader }

func (closableReader) Close() error { return nil }

// newReader prefers a bare *bytes.Reader, whose length net/http knows how to find.
func newReader[T any](data []byte) T {
	reader := bytes.NewReader(data)
	if plain, ok := any(reader).(T); ok {
		return plain
	}
	return any(closableReader{reader}).(T)
}

func (d *Decoder) base64(hasTwin bool) []byte {
	kind, text := d.scalar()
	data, ok := decodeBase64(text)
	if !ok || kind != '"' {
		want := `base64, such as "aGVsbG8="`
		if hasTwin {
			want += "; or give plain text as " + names.TextTwin(d.path[len(d.path)-1].name)
		}
		d.expected(want)
		return nil
	}
	d.checkText(unsafe.String(unsafe.SliceData(data), len(data))) // only looked at; spares a copy of a large body
	if d.options.Record {
		d.writeString(base64.StdEncoding.EncodeToString(data))
	}
	return data
}

func decodeBase64(text []byte) ([]byte, bool) {
	text = bytes.TrimSpace(text)
	encoding := base64.StdEncoding
	if bytes.ContainsAny(text, "-_") {
		encoding = base64.URLEncoding
	}
	if !bytes.HasSuffix(text, []byte("=")) {
		encoding = encoding.WithPadding(base64.NoPadding)
	}
	// Strict refuses stray bits at the end, which no encoder writes and most plain words have.
	data, err := encoding.Strict().AppendDecode([]byte{}, text)
	return data, err == nil
}
