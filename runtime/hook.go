package runtime

import (
	"context"
	"encoding/json"
)

// A Hook takes part in calls, searches included. Any member may be nil. Hooks run in the order in
// which they are given, a registry's before a session's, and may be called concurrently.
type Hook struct {
	// BeforeTool sees a call as the model sent it and may change it; pins hold whatever it does.
	// Returning [Skip] answers the call, [Fatal] stops the run, and any other error refuses the
	// call with that message.
	BeforeTool func(ctx context.Context, call *Call) error

	// AroundTool wraps every call, after its arguments are converted. Next asks for approval, runs
	// the method and returns the masked result, or the error that stops the run; it works once.
	// The hook may answer without calling next. Errors of its own mean what they do in BeforeTool.
	AroundTool func(ctx context.Context, call Invocation, next func(context.Context) (Result, error)) (Result, error)

	// AfterTool runs when a step's calls have finished, on their masked and uncut results in call
	// order, and may rewrite them in place. An error stops the run.
	AfterTool func(ctx context.Context, results []Result) error

	// Check lets a hook refuse a set of tools, such as one that lacks a tool it is to guard. It gets
	// them all, also those that [Options.ReadOnly] leaves out. An error fails [NewRegistry] or, from a
	// session's hook, each of the session's steps.
	Check func(tools []Definition) error

	// Toolset holds tools that the hook brings along. Only a registry's hooks can have one.
	Toolset *Toolset
}

// An Invocation is a call as it will be run.
type Invocation struct {
	ID string
	// Tool has only its Name when there is no such tool.
	Tool Definition
	// Arguments are the converted values: names as in the schema, each value in one spelling,
	// absent members left out. They are nil when the call is already settled and will not run.
	Arguments json.RawMessage
	// MaskedArguments are Arguments without secrets and sensitive members: fit to log or store.
	MaskedArguments json.RawMessage
}

// Skip returns an error with which a hook answers a call in the method's place.
func Skip(content string) error { return skipError(content) }

type skipError string

func (e skipError) Error() string { return string(e) }
