package runtime

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hookgen/hookgen/runtime/internal/encode"
)

const unknownOutcome = " Its outcome is unknown: the change may have been made. Check before you repeat it."

// invoke waits for the call's turn and runs the method.
func (a *attempt) invoke(ctx context.Context) (Result, error) {
	s, turns := a.session, int64(1)
	if a.tool.runsAlone() {
		turns = int64(s.registry.options.MaxConcurrent)
	}
	if err := s.turns.Acquire(ctx, turns); err != nil {
		return errorResult(Skipped, "Not run: the run was cancelled."), err
	}
	defer s.turns.Release(turns)

	// Iterators and channels take the end of the context as their sign to stop producing.
	methodCtx, cancel := a.tool.limit(ctx)
	defer cancel()
	var r reply
	if ctx.Done() == nil && a.tool.Timeout == 0 {
		r = a.callMethod(methodCtx)
	} else {
		r = a.awaitMethod(methodCtx)
	}
	if r.err == nil {
		a.checked = r.content
		return Result{Outcome: Succeeded, Content: r.content, Found: r.found}, nil
	}
	return a.failure(ctx, methodCtx, r)
}

func (t *tool) limit(ctx context.Context) (context.Context, context.CancelFunc) {
	if t.Timeout > 0 {
		return context.WithTimeout(ctx, t.Timeout)
	}
	return context.WithCancel(ctx)
}

type reply struct {
	content string
	found   []string
	err     error
}

// awaitMethod does not wait for a method that ignores its context. That one finishes on its own,
// and its streams are still closed.
func (a *attempt) awaitMethod(ctx context.Context) reply {
	done := make(chan reply, 1)
	detached := attempt{session: a.session, tool: a.tool, run: a.run, secrets: a.secrets}
	go func() { done <- detached.callMethod(ctx) }()
	select {
	case r := <-done:
		return r
	case <-ctx.Done():
	}
	select {
	case r := <-done:
		return r
	default:
		return reply{err: ctx.Err()}
	}
}

func (a *attempt) callMethod(ctx context.Context) (r reply) {
	defer catch(&r.err)
	set := a.tool.set
	value, err := a.run(ctx)
	if err != nil {
		set.encoder.Discard(value)
		if slices.ContainsFunc(set.misses, func(miss error) bool { return errors.Is(err, miss) }) && !isFatal(err) {
			return reply{content: `{"found":false}`}
		}
		return reply{err: err}
	}
	if answer, ok := value.(searchAnswer); ok {
		r.found = answer.names()
	}
	out, err := a.encode(ctx, value)
	switch {
	case err != nil && !a.tool.ReadOnly: // a finished write must not look failed
		r.content = `{"status":"succeeded","note":"The result cannot be shown."}`
	case err != nil:
		r.err = err
	case out.ReadErr != nil && (a.tool.ReadOnly || out.Unread && out.JSON[0] == '['):
		r.err = out.ReadErr // for an iterator, the first item is the call itself
	default:
		r.content = out.JSON
	}
	return r
}

func (a *attempt) encode(ctx context.Context, value any) (_ encode.Output, err error) {
	defer catch(&err)
	options := &a.session.registry.options
	limit := options.MaxResultBytes
	if a.session.hasAfter {
		limit = options.MaxReadBytes
	}
	return a.tool.set.encoder.Encode(ctx, value, encode.Options{
		Limit: limit, Secrets: a.secrets, Sensitive: a.tool.Sensitive, Keep: a.tool.keep,
	}), nil
}

func (a *attempt) failure(ctx, methodCtx context.Context, r reply) (Result, error) {
	message, unsure := strings.ToValidUTF8(r.err.Error(), "?"), true
	var stop error
	switch p, panicked := errors.AsType[*panicError](r.err); {
	case isFatal(r.err):
		return a.interpret(r.err)
	case ctx.Err() != nil:
		message, stop = "The run was cancelled during this call.", ctx.Err()
	case methodCtx.Err() != nil:
		message = fmt.Sprintf("The call timed out after %s.", a.tool.Timeout)
	case panicked:
		message, a.panic = "The tool failed with an internal error.", p
	default:
		timeout, ok := errors.AsType[interface {
			error
			Timeout() bool
		}](r.err)
		unsure = ok && timeout.Timeout() || errors.Is(r.err, context.DeadlineExceeded)
	}
	if unsure && !a.tool.ReadOnly {
		message += unknownOutcome
	}
	return errorResult(Failed, message), stop
}
