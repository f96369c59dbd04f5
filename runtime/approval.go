package runtime

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/hookgen/hookgen/runtime/internal/encode"
)

// ErrPause, returned by [Options.Approve], leaves the decision to [Session.Resume].
var ErrPause = errors.New("paused for approval")

// A Decision settles a pending call.
type Decision struct {
	Ticket string
	// Approve is needed for a call that awaits approval. A postponed call needs no decision, and one
	// with neither Approve nor Arguments refuses it.
	Approve bool
	// Reason tells the model why the call was not approved.
	Reason string
	// Arguments gives the call's arguments again, where [PendingCall.NeedsArguments] says so.
	// Outside their masked parts they must equal the ones that paused.
	Arguments json.RawMessage
}

// A PendingCall is a call of a paused step that has yet to run.
type PendingCall struct {
	Ticket string
	// Call holds the converted and masked arguments.
	Call
	// Outcome is [AwaitingApproval] or [Postponed].
	Outcome Outcome
	// NeedsArguments says that the call had sensitive arguments, which were not saved with the session.
	NeedsArguments bool
}

// A pausedStep holds a step's finished results and its pending calls, in call order.
type pausedStep struct {
	calls []pausedCall
}

type pausedCall struct {
	result    Result
	masked    json.RawMessage
	arguments json.RawMessage // nil after a restore, unless nothing was masked
	pins      string          // from pinsOf
}

func (a *attempt) approveAndInvoke(ctx context.Context) (Result, error) {
	if a.run == nil {
		return a.result, a.err
	}
	gated := a.tool.NeedsApproval || a.decision != nil
	if err := ctx.Err(); err != nil && gated {
		return errorResult(Skipped, notRunCancelled), err
	}
	if !gated && a.waiting {
		return a.pending(Postponed, "Not run yet: an earlier call awaits approval."), nil
	}
	if gated {
		switch err := a.approve(ctx); {
		case errors.Is(err, ErrPause):
			return a.pending(AwaitingApproval, "Not run yet: the call awaits approval."), nil
		case err != nil:
			return a.interpret(err)
		case a.waiting:
			return a.pending(Postponed, "Not run yet: an earlier call awaits approval."), nil
		}
	}
	return a.invoke(ctx)
}

func (a *attempt) approve(ctx context.Context) (err error) {
	defer catchFatal(&err)
	ask := a.session.registry.options.Approve
	switch {
	case a.decision != nil && a.decision.Approve:
		return nil
	case a.decision != nil:
		return errors.New(cmp.Or(a.decision.Reason, "the call was not approved"))
	case ask == nil || a.result.Outcome == AwaitingApproval:
		return ErrPause
	case a.waiting: // asked when its turn comes
		return nil
	}
	return ask(ctx, a.invocation())
}

// pending results count as errors, so that a program that passes one on misleads no model.
func (a *attempt) pending(outcome Outcome, message string) Result {
	result := errorResult(outcome, message)
	result.Ticket = cmp.Or(a.result.Ticket, rand.Text())
	return result
}

// pinsOf returns a digest of the pins that a pending call would get, where they depend on the context.
// An approval then cannot be carried to another tenant.
func (s *Session) pinsOf(ctx context.Context, pending Result) string {
	t := s.lookUp(pending.Name)
	if t == nil || t.pins == nil {
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(pending.Ticket+t.pins(ctx))))
}

func (s *Session) pause(ctx context.Context, attempts []attempt) {
	step := new(pausedStep)
	for _, a := range attempts {
		call := pausedCall{result: a.result}
		if a.result.Pending() {
			call.masked, call.arguments, call.pins = a.masked, a.arguments, s.pinsOf(ctx, a.result)
		}
		step.calls = append(step.calls, call)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.paused = append(s.paused, step)
}

// Pending lists the calls that wait for [Session.Resume].
func (s *Session) Pending() []PendingCall {
	s.mu.Lock()
	defer s.mu.Unlock()
	var pending []PendingCall
	for _, step := range s.paused {
		for _, c := range step.calls {
			if r := c.result; r.Pending() {
				masked := encode.MaskJSON(c.masked, &s.registry.secrets) // some may have been added since the pause
				pending = append(pending, PendingCall{r.Ticket, Call{r.ID, r.Name, masked}, r.Outcome, c.arguments == nil})
			}
		}
	}
	return pending
}

// Resume continues one paused step and returns all of its results, as [Session.Step] does. It takes
// a decision for each call that awaits approval, and for each that needs its arguments again. If the
// decisions do not fit, it returns an error and the step stays paused.
func (s *Session) Resume(ctx context.Context, decisions ...Decision) ([]Result, error) {
	if len(decisions) == 0 {
		return nil, errors.New("hookgen: Resume needs a decision")
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	step := s.takePaused(decisions[0].Ticket)
	if step == nil {
		return nil, fmt.Errorf("hookgen: no pending call has ticket %q; it may be settled already", decisions[0].Ticket)
	}
	attempts, err := s.revive(context.WithValue(ctx, sessionKey{}, s), step, decisions)
	if err != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.paused = append(s.paused, step)
		return nil, fmt.Errorf("hookgen: %w", err)
	}
	err = s.run(ctx, attempts)
	return resultsOf(attempts), err
}

// Abandon forgets the paused step that a ticket belongs to. Its pending calls never run.
func (s *Session) Abandon(ticket string) { s.takePaused(ticket) }

func (s *Session) takePaused(ticket string) *pausedStep {
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, step := range s.paused {
		if step.has(ticket) {
			s.paused = slices.Delete(s.paused, i, i+1)
			return step
		}
	}
	return nil
}

func (p *pausedStep) has(ticket string) bool {
	return slices.ContainsFunc(p.calls, func(c pausedCall) bool { return c.result.Pending() && c.result.Ticket == ticket })
}

func (s *Session) revive(ctx context.Context, step *pausedStep, decisions []Decision) ([]attempt, error) {
	byTicket := map[string]*Decision{}
	for i, decision := range decisions {
		if !step.has(decision.Ticket) || byTicket[decision.Ticket] != nil {
			return nil, fmt.Errorf("ticket %q is repeated or belongs to another step; resume one step at a time", decision.Ticket)
		}
		byTicket[decision.Ticket] = &decisions[i]
	}
	attempts := make([]attempt, len(step.calls))
	for i, c := range step.calls {
		a, r := &attempts[i], c.result
		*a = attempt{session: s, call: Call{r.ID, r.Name, c.arguments}, result: r, resumed: true, earlier: !r.Pending()}
		if a.earlier {
			continue
		}
		decision := byTicket[r.Ticket]
		if r.Outcome == AwaitingApproval {
			if a.decision = decision; decision == nil {
				return nil, fmt.Errorf("call %s to %s awaits approval too; decide on it in the same Resume", r.ID, r.Name)
			}
		} else if decision != nil && !decision.Approve && decision.Arguments == nil {
			a.decision = decision
		}
		if refused := a.decision != nil && !a.decision.Approve; !refused && c.pins != "" && c.pins != s.pinsOf(ctx, r) {
			return nil, fmt.Errorf("call %s to %s paused with other pins than this context picks; resume it in the context of its own tenant", r.ID, r.Name)
		}
		if c.arguments == nil {
			if err := a.resupply(ctx, c.masked, decision); err != nil {
				return nil, fmt.Errorf("call %s to %s: %w", r.ID, r.Name, err)
			}
		}
	}
	return attempts, nil
}

// resupply takes the arguments of a restored call from its decision, provided they are the approved ones.
func (a *attempt) resupply(ctx context.Context, masked json.RawMessage, decision *Decision) error {
	if a.decision != nil && !a.decision.Approve {
		a.prepare(ctx, ErrPause)
		a.result, _ = a.interpret(a.approve(ctx))
		return nil
	}
	if decision == nil || decision.Arguments == nil {
		return errors.New("its sensitive arguments were not saved; give the arguments again in Decision.Arguments")
	}
	a.call.Arguments = decision.Arguments
	if a.prepare(ctx, nil); a.err != nil {
		return a.err
	}
	if !bytes.Equal(sorted(a.masked), sorted(masked)) {
		return errors.New("the arguments differ from the ones that paused")
	}
	return nil
}

// sorted orders the members of objects and leaves numbers as they are.
func sorted(arguments []byte) []byte {
	ordered, _ := jsontext.AppendFormat(nil, arguments, jsontext.ReorderRawObjects(true)) // nil for a call that did not convert
	return ordered
}
