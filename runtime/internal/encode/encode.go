// Package encode writes a method's result as the compact JSON that a model reads, in the same form
// that the argument converters take back.
package encode

import (
	"context"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/hookgen/hookgen/internal/marker"
	"github.com/hookgen/hookgen/internal/names"
	"github.com/hookgen/hookgen/runtime/internal/mask"
)

const (
	maxDepth = 200
	// slack lets the small members that follow a large one be written whole.
	slack = 256 << 10
)

// An Encoder serves one toolset. It is safe for concurrent use.
type Encoder struct {
	views []View
	plans sync.Map // reflect.Type -> *plan
}

// New returns an encoder that shows some types through views.
func New(views []View) *Encoder { return &Encoder{views: views} }

// Options adjust the encoding of one result.
type Options struct {
	// Limit is the size at which a string, stream, list or map is cut. The whole may be somewhat
	// larger, and is for package cut to fit.
	Limit int
	// Wait is how long streams, channels and iterators may take in all, unless the context ends sooner.
	Wait time.Duration
	// Interrupt, if set, is called when the wait ends, to stop an iterator that is blocked.
	Interrupt func()

	Secrets   *mask.Secrets
	Sensitive []string // names of members to mask
	Keep      Selection
}

// An Output is an encoded result. JSON is always valid.
type Output struct {
	JSON string
	// ReadErr is the first failure of a stream or an iterator. JSON marks the place.
	ReadErr error
	// Unread says that the failure came before anything was read.
	Unread bool
}

type state struct {
	*Encoder
	Options
	ctx       context.Context
	buf       []byte
	out       Output
	depth     int
	visited   []visit // the references on the path, to notice a cycle
	closed    map[any]bool
	sensitive []string  // folded
	started   time.Time // when the first stream was read
}

type visit struct {
	pointer uintptr
	length  int // slices of one array differ by it
	kind    reflect.Type
}

func visitOf(v reflect.Value) visit {
	here := visit{pointer: v.Pointer(), kind: v.Type()}
	if v.Kind() == reflect.Slice {
		here.length = v.Len()
	}
	return here
}

var states = sync.Pool{New: func() any { return new(state) }}

// Encode encodes value and closes every stream in it.
func (e *Encoder) Encode(ctx context.Context, value any, options Options) Output {
	s := states.Get().(*state)
	s.Encoder, s.Options, s.ctx = e, options, ctx
	for _, name := range options.Sensitive {
		s.sensitive = append(s.sensitive, names.Fold(name))
	}
	finished := false
	defer func() {
		if !finished { // a marshaller or a reader panicked
			s.discard(reflect.ValueOf(value))
		}
	}()
	s.root(reflect.ValueOf(value))
	finished = true

	out := s.out
	out.JSON = string(s.buf)
	if cap(s.buf) <= 1<<20 {
		*s = state{buf: s.buf[:0], visited: s.visited}
		states.Put(s)
	}
	return out
}

// Discard closes every stream in a value that will not be encoded.
func (e *Encoder) Discard(value any) {
	s := state{Encoder: e}
	s.discard(reflect.ValueOf(value))
}

func (s *state) root(v reflect.Value) {
	if !v.IsValid() {
		s.raw("{}")
	} else if p := s.planFor(v.Type()); p.hasTwin && !isUnset(v) {
		s.raw("{")
		s.twin("data", v, p)
		s.raw("}")
	} else {
		s.value(v, s.Keep)
	}
	// Some providers refuse an empty result, and a model cannot tell one from a failure.
	switch {
	case string(s.buf) == "null":
		s.buf = append(s.buf[:0], `{"status":"succeeded","result":null}`...)
	case string(s.buf) == "{}" && v.Kind() != reflect.Map:
		s.buf = append(s.buf[:0], `{"status":"succeeded"}`...)
	}
}

func (s *state) value(v reflect.Value, keep Selection) {
	if !v.IsValid() {
		s.raw("null")
		return
	}
	s.planned(v, s.planFor(v.Type()), keep)
}

func (s *state) planned(v reflect.Value, p *plan, keep Selection) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Func, reflect.Chan:
		if v.IsNil() {
			s.raw("null")
			return
		}
	}
	if s.depth == maxDepth {
		s.cut("nested too deeply")
		return
	}
	s.depth++
	p.write(s, v, keep)
	s.depth--
}

// enter guards a reference against cycles. After true, leave must follow.
func (s *state) enter(v reflect.Value) bool {
	here := visitOf(v)
	if slices.Contains(s.visited, here) {
		s.cut("cycle")
		return false
	}
	s.visited = append(s.visited, here)
	return true
}

func (s *state) leave() { s.visited = s.visited[:len(s.visited)-1] }

// room returns how many more bytes the value that began at start may take.
func (s *state) room(start int) int { return min(start, slack) + s.Limit - len(s.buf) }

func (s *state) full(start int) bool { return s.room(start) < 0 }

func (s *state) raw(text string) { s.buf = append(s.buf, text...) }

func (s *state) cut(what string) { s.quoted(marker.Cut(what)) }

// comma separates an element from the one before it, if there is one.
func (s *state) comma() {
	if last := s.buf[len(s.buf)-1]; last != '{' && last != '[' {
		s.raw(",")
	}
}
