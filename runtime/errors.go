package runtime

import (
	"errors"
	"fmt"
	"runtime/debug"
)

// ErrTooManyRetries stops a run in which more calls in a row failed than [Toolset.MaxRetries] allows.
var ErrTooManyRetries = errors.New("too many failed calls in a row")

// Fatal marks an error that the model cannot mend. Returned by a method or a hook, it stops the run:
// [Session.Step] returns it, and the model is not shown it.
func Fatal(err error) error {
	if err == nil {
		return nil
	}
	return fatalError{err}
}

type fatalError struct{ error }

func (e fatalError) Unwrap() error { return e.error }

func isFatal(err error) bool {
	_, ok := errors.AsType[fatalError](err)
	return ok
}

// maskedError reads without secrets and still answers errors.Is and errors.As.
type maskedError struct {
	message string
	cause   error
}

func (e maskedError) Error() string { return e.message }
func (e maskedError) Unwrap() error { return e.cause }

type panicError struct {
	value any
	stack []byte
}

func (e *panicError) Error() string { return fmt.Sprint("panic: ", e.value) }

// recovered describes what recover returned, if there was a panic.
func recovered(value any) *panicError {
	if value == nil {
		return nil
	}
	return &panicError{value, debug.Stack()}
}

// catchFatal, when deferred, stops the run after a panic in one of the program's callbacks, whose
// checks can then not be trusted.
func catchFatal(err *error) {
	if p := recovered(recover()); p != nil {
		*err = Fatal(p)
	}
}
