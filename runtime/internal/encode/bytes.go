package encode

import (
	"bytes"
	"context"
	"encoding/base64"
	"io"
	"reflect"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/hookgen/hookgen/internal/marker"
	"github.com/hookgen/hookgen/internal/names"
)

// twin writes a member of bytes or a stream: under its text twin's name when it is text.
func (s *state) twin(name string, v reflect.Value, p *plan) {
	data, rest := s.content(v, p)
	if isText(data) {
		s.name(names.TextTwin(name))
		s.quoted(data + rest)
	} else {
		s.name(name)
		s.quoted(base64.StdEncoding.EncodeToString([]byte(data)) + rest)
	}
}

func (s *state) base64(v reflect.Value, _ Selection) {
	data, rest := s.content(v, s.planFor(v.Type()))
	s.quoted(base64.StdEncoding.EncodeToString([]byte(data)) + rest)
}

func isText(data string) bool {
	return utf8.ValidString(data) && !strings.ContainsFunc(data, func(r rune) bool {
		return r < ' ' && !strings.ContainsRune("\t\n\r\f\x1b", r)
	})
}

// content returns masked bytes up to the limit, and a marker if there were more.
func (s *state) content(v reflect.Value, p *plan) (data, rest string) {
	room := max(s.room(len(s.buf)), 0)
	// The margin shows whether a secret starts just before the cut.
	most := room + s.Secrets.Margin() + utf8.UTFMax
	var all []byte
	var err error
	if p.stream {
		all, err = s.read(v.Interface().(io.Reader), most)
	} else {
		all = bytesOf(reflect.Indirect(v))
	}
	data = string(all[:min(len(all), most)])
	switch {
	case len(data) > room && p.stream:
		rest = marker.More(-1, "bytes")
	case len(data) > room:
		rest = marker.More(len(all)-len(marker.Head(data, room)), "bytes")
	case err != nil:
		rest = s.interrupted(err, len(data) == 0)
		room = max(len(data)-max(s.Secrets.Margin(), unfinishedRune(data)), 0)
	}
	return s.Secrets.ApplyHead(data, len(marker.Head(data, room))), rest
}

// unfinishedRune returns how many bytes at the end of text are only the start of a character.
func unfinishedRune(text string) int {
	for n := 1; n < utf8.UTFMax && n <= len(text); n++ {
		if !utf8.FullRuneInString(text[len(text)-n:]) {
			return n
		}
	}
	return 0
}

func bytesOf(v reflect.Value) []byte {
	if v.Kind() == reflect.Slice {
		return v.Bytes()
	}
	data := make([]byte, v.Len())
	reflect.Copy(reflect.ValueOf(data), v)
	return data
}

func (s *state) read(stream io.Reader, most int) ([]byte, error) {
	ctx, cancel := s.patience()
	defer cancel()
	if closer, ok := stream.(io.Closer); ok && s.claim(closer) {
		// Closing is the only way to end a blocked Read.
		closeOnce := sync.OnceFunc(func() { _ = closer.Close() })
		defer closeOnce()
		defer context.AfterFunc(ctx, closeOnce)()
	}
	var data bytes.Buffer
	_, err := data.ReadFrom(io.LimitReader(contextReader{ctx, stream}, int64(most)))
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return data.Bytes(), err
}

type contextReader struct {
	ctx context.Context
	io.Reader
}

func (r contextReader) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.Reader.Read(p)
}
