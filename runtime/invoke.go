package runtime

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/hookgen/hookgen/runtime/internal/encode"
)

// streamWait is how long a call without a timeout waits for the streams in its result.
const streamWait = 30 * time.Second

const unknownOutcome = " Its outcome is unknown: the change may have been made. Check before you repeat it."

// invoke waits for the call's turn and runs the method.
func (a *attempt) invoke(ctx context.Context) (Result, error) {
	s, turns := a.session, int64(1)
	if a.tool.runsAlone() {
		turns = int64(s.registry.options.MaxConcurrent)
	}
	if err := s.turns.Acquire(ctx, turns); err != nil {
		return errorResult(Skipped, notRunCancelled), err
	}
	defer s.turns.Release(turns)

	limited := ctx
	if a.tool.Timeout > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, a.tool.Timeout)
		defer cancel()
	}
	r := a.awaitMethod(limited)
	if a.panic = r.panic; r.err != nil {
		return a.failure(ctx, limited, r)
	}
	a.checked = r.content
	return Result{Outcome: Succeeded, Content: r.content, Found: r.found}, nil
}

type reply struct {
	content string // the result, or the text of err
	found   []string
	err     error
	panic   *panicError
}

// awaitMethod does not wait for a method that ignores the end of its context. That one finishes on
// its own, and its streams are still closed.
func (a *attempt) awaitMethod(ctx context.Context) reply {
	if ctx.Done() == nil {
		return a.callMethod(ctx)
	}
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
	returned := false
	defer func() {
		if r.panic = recovered(recover()); r.panic == nil {
			return
		}
		if returned && !a.tool.ReadOnly { // a finished write must not look failed
			r.content = `{"status":"succeeded","note":"The result cannot be shown."}`
		} else {
			r.content, r.err = "The tool failed with an internal error.", r.panic
		}
	}()
	// Iterators and channels take the end of the method's context as their sign to stop producing.
	methodCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	set := a.tool.set
	value, err := a.run(methodCtx)
	if err != nil {
		set.encoder.Discard(value)
		if !isFatal(err) && slices.ContainsFunc(set.misses, func(miss error) bool { return errors.Is(err, miss) }) {
			return reply{content: `{"found":false}`}
		}
		return reply{content: err.Error(), err: err}
	}
	returned = true

	out := set.encoder.Encode(ctx, value, a.encodeOptions(cancel))
	// For an iterator, the first item is the call itself.
	if out.ReadErr != nil && (a.tool.ReadOnly || out.Unread && out.JSON[0] == '[') {
		return reply{content: out.ReadErr.Error(), err: out.ReadErr}
	}
	if answer, ok := value.(searchAnswer); ok {
		r.found = answer.names()
	}
	r.content = out.JSON
	return r
}

func (a *attempt) encodeOptions(interrupt func()) encode.Options {
	limit := a.session.registry.options.MaxResultBytes
	if a.session.hasAfter {
		limit = a.session.registry.options.MaxReadBytes
	}
	return encode.Options{
		Limit: limit, Wait: cmp.Or(a.tool.Timeout, streamWait), Interrupt: interrupt,
		Secrets: a.secrets, Sensitive: a.tool.Sensitive, Keep: a.tool.keep,
	}
}

func (a *attempt) failure(ctx, limited context.Context, r reply) (Result, error) {
	message, unsure := strings.ToValidUTF8(a.secrets.Apply(r.content), "?"), true
	switch {
	case isFatal(r.err):
		return a.interpret(r.err)
	case ctx.Err() != nil:
		message = "The run was cancelled during this call."
	case limited.Err() != nil:
		message = fmt.Sprintf("The call timed out after %s.", a.tool.Timeout)
	case r.panic == nil:
		unsure = answerWasLost(r.err)
	}
	if unsure && !a.tool.ReadOnly {
		message += unknownOutcome
	}
	return errorResult(Failed, message), ctx.Err()
}

// answerWasLost reports an error that leaves open whether a server acted on the request.
func answerWasLost(err error) bool {
	timeout, ok := errors.AsType[interface {
		error
		Timeout() bool
	}](err)
	return ok && timeout.Timeout() || slices.ContainsFunc(lostAnswers, func(lost error) bool { return errors.Is(err, lost) })
}

var lostAnswers = []error{
	context.DeadlineExceeded, context.Canceled, io.EOF, io.ErrUnexpectedEOF, net.ErrClosed, syscall.ECONNRESET, syscall.ECONNABORTED, syscall.EPIPE,
}
