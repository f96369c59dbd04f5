package encode

import (
	"context"
	"errors"
	"reflect"
	"time"

	"github.com/hookgen/hookgen/internal/marker"
)

// A stream, channel or iterator that follows live data never ends. Unless the call has a deadline,
// a result waits this long in all, and then shows what has come.
const maxWait = 30 * time.Second

var errStillOpen = errors.New("still open when the wait ended")

func (s *state) patience() (context.Context, context.CancelFunc) {
	if s.started.IsZero() {
		s.started = time.Now()
	}
	until := s.started.Add(maxWait)
	if deadline, ok := s.ctx.Deadline(); ok {
		until = deadline.Add(-deadline.Sub(s.started) / 10) // in time to hand over what was read
	}
	return context.WithDeadlineCause(s.ctx, until, errStillOpen)
}

// interrupted notes why reading stopped early and returns the marker that says so.
func (s *state) interrupted(err error, unread bool) string {
	if !errors.Is(err, errStillOpen) && s.out.ReadErr == nil {
		s.out.ReadErr, s.out.Unread = err, unread
	}
	return marker.Cut("the rest: " + s.Secrets.Apply(err.Error()))
}

// A sequence writes the items of a channel or an iterator as a list.
type sequence struct {
	*state
	keep  Selection
	count int
}

// add reports whether to go on.
func (q *sequence) add(item reflect.Value, err error) bool {
	q.comma()
	switch {
	case err != nil:
		q.quoted(q.interrupted(err, q.count == 0))
	case q.full():
		q.discard(item)
		q.cut("more items")
	default:
		q.value(item, q.keep)
		q.count++
		return true
	}
	return false
}

func (s *state) channel(v reflect.Value, keep Selection) {
	if v.Type().ChanDir() == reflect.SendDir {
		s.raw("null")
		return
	}
	ctx, cancel := s.patience()
	defer cancel()
	cases := []reflect.SelectCase{{Dir: reflect.SelectRecv, Chan: v}, {Dir: reflect.SelectRecv, Chan: reflect.ValueOf(ctx.Done())}}
	q := sequence{state: s, keep: keep}
	s.raw("[")
	for {
		chosen, item, open := reflect.Select(cases)
		var err error
		if chosen == 1 {
			err = context.Cause(ctx)
		} else if !open {
			break
		}
		if !q.add(item, err) {
			break
		}
	}
	s.raw("]")
}

func (s *state) iterator(v reflect.Value, keep Selection) {
	if isOpaqueFunc(v.Type()) {
		s.raw("null")
		return
	}
	ctx, cancel := s.patience()
	defer cancel()
	q := sequence{state: s, keep: keep}
	s.raw("[")
	defer s.raw("]")
	if v.Type().CanSeq() {
		for item := range v.Seq() {
			if !q.add(item, context.Cause(ctx)) {
				break
			}
		}
		return
	}
	for first, second := range v.Seq2() {
		item, err := first, context.Cause(ctx)
		if second.Type() != reflect.TypeFor[error]() {
			item = reflect.ValueOf([]any{first.Interface(), second.Interface()})
		} else if !second.IsNil() {
			err = second.Interface().(error)
		}
		if !q.add(item, err) {
			break
		}
	}
}
