package runtime

import (
	"encoding/json"

	"github.com/hookgen/hookgen/internal/manifest"
	"github.com/hookgen/hookgen/runtime/internal/cut"
)

// A Call is a model's request to run a tool.
type Call struct {
	ID        string
	Name      string
	Arguments json.RawMessage
}

// A Result answers a [Call]. Content and IsError go to the model.
type Result struct {
	ID string
	// Name is the tool that was meant, also where the call went through call_tool.
	Name    string
	Content string
	IsError bool
	Outcome Outcome
	// Found names the tools that a search revealed.
	Found []string
	// Ticket identifies a call that awaits approval, for [Session.Resume].
	Ticket string

	hints *manifest.Result
}

// An Outcome says how a call ended.
type Outcome string

const (
	// Succeeded means that the method returned no error.
	Succeeded Outcome = "succeeded"
	// Failed means that the method returned an error, panicked or timed out.
	Failed Outcome = "failed"
	// Retry means that the call was wrong and did not reach the method.
	Retry Outcome = "retry"
	// Refused means that a hook or an approver said no.
	Refused Outcome = "refused"
	// Skipped means that a hook answered in the method's place, or that the run stopped first.
	Skipped Outcome = "skipped"
	// AwaitingApproval means that the call runs when [Session.Resume] approves it.
	AwaitingApproval Outcome = "awaiting_approval"
	// Postponed means that the call waits for an earlier one of its step, which awaits approval.
	Postponed Outcome = "postponed"
)

// Pending reports whether the call has yet to run. A pending result is not for the model.
func (r Result) Pending() bool { return r.Outcome == AwaitingApproval || r.Outcome == Postponed }

// Cut shortens Content to limit bytes in the way of the result budget: JSON stays valid and says
// what is missing, and a paging cursor after cut items is withheld.
func (r *Result) Cut(limit int) { r.Content = cut.Fit(r.Content, limit, r.resultHints()) }

// Cursor returns the members of Content that lead to the next page, as a JSON object. It returns
// nil on the last page, and when items before the cursor were cut.
func (r Result) Cursor() json.RawMessage { return cut.Cursor(r.Content, r.resultHints()) }

func (r Result) resultHints() manifest.Result {
	if r.hints == nil {
		return manifest.Result{}
	}
	return *r.hints
}

func errorResult(outcome Outcome, message string) Result {
	return Result{Outcome: outcome, Content: message, IsError: true}
}
