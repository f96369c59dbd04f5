package encode

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"reflect"
	"time"

	"github.com/hookgen/hookgen/internal/marker"
)

var errStillOpen = errors.New("still open when the wait ended")

// patience bounds the wait for a stream, channel or iterator: one that follows live data never ends.
func (s *state) patience() (context.Context, context.CancelFunc) {
	if s.started.IsZero() {
		s.started = time.Now()
	}
	wait := s.Wait
	if deadline, ok := s.ctx.Deadline(); ok {
		wait = min(wait, deadline.Sub(s.started)/10*9) // in time to hand over what was read
	}
	ctx, cancel := context.WithDeadlineCause(s.ctx, s.started.Add(wait), errStillOpen)
	if s.Interrupt == nil {
		return ctx, cancel
	}
	stop := context.AfterFunc(ctx, s.Interrupt)
	return ctx, func() {
		stop()
		cancel()
	}
}

// interrupted notes why reading stopped early and returns the marker that says so.
func (s *state) interrupted(err error, unread bool) string {
	if !errors.Is(err, errStillOpen) && s.out.ReadErr == nil {
		s.out.ReadErr, s.out.Unread = err, unread
	}
	return marker.Cut("the rest: " + s.Secrets.Apply(err.Error()))
}

func (s *state) channel(v reflect.Value, keep Selection) {
	if v.Type().ChanDir() == reflect.SendDir {
		s.raw("null")
		return
	}
	ctx, cancel := s.patience()
	defer cancel()
	cases := []reflect.SelectCase{{Dir: reflect.SelectRecv, Chan: v}, {Dir: reflect.SelectRecv, Chan: reflect.ValueOf(ctx.Done())}}
	s.sequence(ctx, keep, func(yield func(reflect.Value, error) bool) {
		for {
			if _, item, received := reflect.Select(cases); !received || !yield(item, nil) {
				return
			}
		}
	})
}

func (s *state) iterator(v reflect.Value, keep Selection) {
	if isOpaqueFunc(v.Type()) {
		s.raw("null")
		return
	}
	ctx, cancel := s.patience()
	defer cancel()
	s.sequence(ctx, keep, func(yield func(reflect.Value, error) bool) {
		if v.Type().CanSeq() {
			v.Seq()(func(item reflect.Value) bool { return yield(item, nil) })
			return
		}
		v.Seq2()(func(first, second reflect.Value) bool {
			if second.Type() != reflect.TypeFor[error]() {
				return yield(reflect.ValueOf([]any{first.Interface(), second.Interface()}), nil)
			}
			err, _ := reflect.TypeAssert[error](second)
			return yield(first, err)
		})
	})
}

// sequence writes items as a list, until they end, fail or fill it, or ctx ends.
func (s *state) sequence(ctx context.Context, keep Selection, items iter.Seq2[reflect.Value, error]) {
	start, count := len(s.buf), 0
	s.raw("[")
	defer s.raw("]")
	var failure error
	for item, err := range items {
		if failure = err; err != nil || ctx.Err() != nil {
			s.discard(item)
			break
		}
		if s.comma(); s.full(start) {
			s.discard(item)
			s.quoted(marker.More(-1, "items"))
			return
		}
		s.value(item, keep)
		count++
	}
	if err := cmp.Or(context.Cause(ctx), failure); err != nil {
		s.comma()
		s.quoted(s.interrupted(err, count == 0))
	}
}
