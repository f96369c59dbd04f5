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

// catch, when deferred, turns a panic into an error.
func catch(err *error) {
	if value := recover(); value != nil {
		*err = &panicError{value, debug.Stack()}
	}
}

// catchFatal is catch for the program's own callbacks: after a panic in one, its checks cannot be trusted.
func catchFatal(err *error) {
	if value := recover(); value != nil {
		*err = Fatal(&panicError{value, debug.Stack()})
	}
}
