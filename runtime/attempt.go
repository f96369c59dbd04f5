package runtime

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"time"

	"github.com/hookgen/hookgen/internal/marker"
	"github.com/hookgen/hookgen/internal/names"
	"github.com/hookgen/hookgen/runtime/argconv"
	"github.com/hookgen/hookgen/runtime/internal/encode"
	"github.com/hookgen/hookgen/runtime/internal/mask"
)

// An attempt is one call on its way through a step.
type attempt struct {
	session *Session
	call    Call

	resumed  bool      // it paused before, so BeforeTool has seen it
	earlier  bool      // it finished before its step paused
	decision *Decision // from Resume
	waiting  bool      // an earlier call of the step is pending

	prepared  bool
	tool      *tool
	run       Run // nil once the call is settled
	arguments []byte
	masked    []byte
	secrets   *mask.Secrets // the registry's, and the call's sensitive arguments

	result  Result
	checked string      // content that is known to be masked
	known   int64       // how many secrets the registry had when the call began
	panic   *panicError // for the log
	err     error       // stops the run
}

const (
	notRun          = "Not run: the run stopped before this call."
	notRunCancelled = "Not run: the run was cancelled."
)

// prepare does all that comes before the method. It settles a call that is not to run.
func (a *attempt) prepare(ctx context.Context, stopped error) {
	if a.earlier {
		return
	}
	if a.secrets == nil {
		a.secrets, a.known = &a.session.registry.secrets, a.session.registry.secrets.Added()
	}
	switch {
	case stopped != nil:
		a.run, a.result = nil, errorResult(Skipped, notRun)
	case !a.prepared:
		if err := a.bind(ctx); err != nil {
			a.run = nil
			a.result, a.err = a.interpret(err)
		}
	}
	a.prepared = true
}

// retryError is a mistake in the call itself.
type retryError struct{ error }

func (a *attempt) bind(ctx context.Context) (err error) {
	defer catchFatal(&err)
	s := a.session
	if a.call.Name == CallToolName && s.disclosure == FixedList {
		if a.call, err = unwrapCall(a.call); err != nil {
			return retryError{err}
		}
	}
	for _, hook := range s.hooks {
		if hook.BeforeTool != nil && !a.resumed {
			id := a.call.ID
			err, a.call.ID = hook.BeforeTool(ctx, &a.call), id
			if err != nil {
				return err
			}
		}
	}
	if a.tool = s.lookUp(a.call.Name); a.tool == nil {
		return retryError{s.unknownTool(a.call.Name)}
	}
	return a.convert(ctx)
}

func (a *attempt) convert(ctx context.Context) error {
	s, t := a.session, a.tool
	// A step of several calls may pause, and must then be able to save them all.
	record := s.hasAround || s.registry.anyApproval || len(t.Sensitive) > 0 || s.logger().Enabled(ctx, slog.LevelDebug)
	var bindErr error
	options := argconv.Options{Writes: !t.ReadOnly, Record: record, Sensitive: t.Sensitive}
	converted, err := argconv.Convert(a.call.Arguments, options, func(d *argconv.Decoder) {
		a.run, bindErr = t.bind(ctx, d)
	})
	switch {
	case bindErr != nil:
		return bindErr
	case err != nil:
		return retryError{err}
	case !record:
		return nil
	}
	if len(converted.Sensitive) > 0 { // the method may echo them in its result or its error
		a.secrets = &mask.Secrets{Parent: a.secrets}
		for _, value := range converted.Sensitive {
			_ = a.secrets.Add(value) // one too short to mask by value is still masked by name
		}
	}
	a.arguments = converted.Arguments
	a.masked = encode.MaskJSON(converted.Masked, a.secrets)
	return nil
}

func (s *Session) lookUp(name string) *tool {
	if name == SearchToolName {
		return s.registry.catalog.searchTool
	}
	return s.registry.byName[name]
}

func (s *Session) unknownTool(name string) error {
	shown := marker.Shorten(s.registry.secrets.Apply(name), 2*names.MaxLength)
	message := fmt.Sprintf("there is no tool %q%s", shown, names.Suggest(name, slices.Sorted(maps.Keys(s.registry.byName))))
	if s.registry.catalog.searchTool != nil {
		message += " " + SearchToolName + " finds more."
	}
	return errors.New(message)
}

// interpret turns an error from before the method into a result, and the error that stops the run if it is one.
func (a *attempt) interpret(err error) (Result, error) {
	if isFatal(err) {
		return errorResult(Failed, "The run stopped at this call."), err
	}
	if content, ok := errors.AsType[skipError](err); ok {
		return Result{Outcome: Skipped, Content: string(content)}, nil
	}
	if _, ok := errors.AsType[retryError](err); ok {
		return errorResult(Retry, err.Error()), nil
	}
	return errorResult(Refused, "refused; nothing was run: "+err.Error()), nil
}

// execute takes a prepared call through the AroundTool hooks, and logs it.
func (a *attempt) execute(ctx context.Context) {
	if a.earlier {
		return
	}
	var started time.Time
	if a.session.logger().Enabled(ctx, slog.LevelError) {
		started = time.Now()
		a.logArguments(ctx)
	}
	result, err := a.around(ctx, a.session.hooks)
	a.accept(result)
	if err = cmp.Or(err, a.err); err != nil {
		a.err = maskedError{a.secrets.Apply(a.result.Name + ": " + err.Error()), err}
	}
	if !started.IsZero() {
		a.logOutcome(ctx, time.Since(started))
	}
}

func (a *attempt) around(ctx context.Context, hooks []Hook) (Result, error) {
	i := slices.IndexFunc(hooks, func(hook Hook) bool { return hook.AroundTool != nil })
	if i < 0 {
		result, err := a.approveAndInvoke(ctx)
		a.accept(result)
		return a.result, Fatal(err)
	}
	var inner *Result
	var innerErr error
	result, err := callAround(ctx, hooks[i], a.invocation(), func(ctx context.Context) (Result, error) {
		if inner == nil {
			inner = new(Result)
			*inner, innerErr = a.around(ctx, hooks[i+1:])
		}
		return *inner, innerErr
	})
	switch {
	case err == nil:
		return result, innerErr
	case inner != nil: // too late to refuse
		return *inner, Fatal(err)
	}
	return a.interpret(err)
}

func callAround(ctx context.Context, hook Hook, call Invocation, next func(context.Context) (Result, error)) (_ Result, err error) {
	defer catchFatal(&err)
	return hook.AroundTool(ctx, call, next)
}

func (a *attempt) invocation() Invocation {
	call := Invocation{ID: a.call.ID, Tool: Definition{Name: a.name()}}
	if a.tool != nil {
		call.Tool = a.tool.definition()
	}
	if a.run != nil {
		call.Arguments, call.MaskedArguments = a.arguments, a.masked
	}
	return call
}

// name is the tool's name, or what the model sent in its place, made fit to show.
func (a *attempt) name() string {
	if a.tool != nil {
		return a.tool.Name
	}
	return marker.Shorten(a.secrets.Apply(a.call.Name), 2*names.MaxLength)
}

// accept makes result the call's own, whoever wrote it.
func (a *attempt) accept(result Result) {
	result.ID, result.Name = a.call.ID, a.name()
	if a.tool != nil {
		result.hints = &a.tool.hints
	}
	if result.Outcome == "" && result.IsError {
		result.Outcome = Failed
	}
	result.Outcome = cmp.Or(result.Outcome, Succeeded)
	if result.Content != a.checked {
		result.Content = encode.Mask(result.Content, a.secrets)
		a.checked = result.Content
	}
	a.result = result
}

// maskAgain catches the secrets that were added since the call began, by another call, a hook or during a pause.
func (a *attempt) maskAgain() {
	if secrets := &a.session.registry.secrets; secrets.Added() != a.known {
		a.known = secrets.Added()
		a.result.Content = encode.Mask(a.result.Content, secrets)
		a.checked = a.result.Content
	}
}

func (a *attempt) finishedNow() bool { return !a.earlier && !a.result.Pending() }
