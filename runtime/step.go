package runtime

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
)

// Call runs a step of one call.
func (s *Session) Call(ctx context.Context, call Call) (Result, error) {
	attempts := []attempt{{session: s, call: call}}
	err := s.run(ctx, attempts)
	return attempts[0].result, err
}

// Step runs the calls of one model response and returns a result for each, in their order.
// Neighbouring read-only calls run concurrently; any other runs alone.
//
// What the model can mend is a result with IsError set. An error means that the run must stop; the
// results then still say which calls ran. If a result is [Result.Pending], continue with
// [Session.Resume] before answering the model.
func (s *Session) Step(ctx context.Context, calls []Call) ([]Result, error) {
	attempts := make([]attempt, len(calls))
	for i, call := range calls {
		attempts[i] = attempt{session: s, call: call}
	}
	err := s.run(ctx, attempts)
	return resultsOf(attempts), err
}

func resultsOf(attempts []attempt) []Result {
	results := make([]Result, len(attempts))
	for i := range attempts {
		results[i] = attempts[i].result
	}
	return results
}

func (s *Session) run(ctx context.Context, attempts []attempt) error {
	ctx = context.WithValue(ctx, sessionKey{}, s)
	var err error
	if s.err != nil {
		err = s.stop(ctx, fmt.Errorf("hookgen: %w", s.err))
	}
	waiting := false
	for rest := attempts; len(rest) > 0; {
		group := nextGroup(ctx, rest, err)
		rest = rest[len(group):]
		for i := range group {
			group[i].waiting = waiting
		}
		s.runGroup(ctx, group)
		for i := range group {
			err = cmp.Or(err, group[i].err)
			waiting = waiting || group[i].result.Pending()
		}
	}
	if err = cmp.Or(err, s.conclude(ctx, attempts)); waiting && err == nil {
		s.pause(ctx, attempts)
		return nil
	}
	for i := range attempts {
		if a := &attempts[i]; a.result.Pending() { // a stopped run cannot be resumed
			a.accept(errorResult(Skipped, notRun))
		}
	}
	return err
}

// nextGroup prepares and returns the calls from the start of attempts that can run together.
func nextGroup(ctx context.Context, attempts []attempt, stopped error) []attempt {
	for i := range attempts {
		a := &attempts[i]
		if a.prepare(ctx, stopped); a.tool != nil && a.tool.runsAlone() || a.err != nil {
			return attempts[:max(i, 1)]
		}
	}
	return attempts
}

func (s *Session) runGroup(ctx context.Context, group []attempt) {
	if len(group) == 1 {
		group[0].execute(ctx)
		return
	}
	var workers sync.WaitGroup
	var next atomic.Int64
	for range min(len(group), s.registry.options.MaxConcurrent) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(group)); i = next.Add(1) - 1 {
				group[i].execute(ctx)
			}
		})
	}
	workers.Wait()
}

// conclude takes the results that this step finished through the AfterTool hooks and the budget.
func (s *Session) conclude(ctx context.Context, attempts []attempt) error {
	err := s.afterTool(ctx, attempts)
	for i := range attempts {
		a := &attempts[i]
		if a.maskAgain(); a.finishedNow() {
			a.result.Cut(s.registry.options.MaxResultBytes)
			if a.result.Content == "" { // some providers refuse an empty result
				a.result.Content = `{"status":"` + string(a.result.Outcome) + `"}`
			}
			err = cmp.Or(err, s.remember(ctx, a))
		}
	}
	return err
}

func (s *Session) afterTool(ctx context.Context, attempts []attempt) error {
	if !s.hasAfter {
		return nil
	}
	var finished []*attempt
	var results []Result
	for i := range attempts {
		if a := &attempts[i]; a.finishedNow() {
			a.maskAgain()
			finished, results = append(finished, a), append(results, a.result)
		}
	}
	if finished == nil {
		return nil
	}
	err := s.runAfterHooks(ctx, results)
	for i, a := range finished {
		if err != nil { // the hook that failed may be the one that redacts
			a.result.Content = "The result is withheld because the run stopped. The call's outcome: " + string(a.result.Outcome) + "."
		} else {
			a.accept(results[i])
		}
	}
	if err != nil {
		return s.stop(ctx, fmt.Errorf("AfterTool hook: %w", err))
	}
	return nil
}

func (s *Session) runAfterHooks(ctx context.Context, results []Result) (err error) {
	defer catchFatal(&err)
	for _, hook := range s.hooks {
		if hook.AfterTool != nil {
			if err := hook.AfterTool(ctx, slices.Clip(results)); err != nil {
				return err
			}
		}
	}
	return nil
}

// remember updates what the session has found, and its count of failures.
func (s *Session) remember(ctx context.Context, a *attempt) error {
	if a.tool == nil || a.tool.set.MaxRetries == 0 && a.result.Found == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reveal(a.result.Found)
	switch set, outcome := a.tool.set, a.result.Outcome; {
	case set.MaxRetries == 0:
	case outcome == Succeeded:
		delete(s.failures, set.Name)
	case outcome == Failed || outcome == Retry:
		if s.failures == nil {
			s.failures = map[string]int{}
		}
		if s.failures[set.Name]++; s.failures[set.Name] > set.MaxRetries && a.err == nil {
			return s.stop(ctx, fmt.Errorf("toolset %s: %w; MaxRetries is %d", set.Name, ErrTooManyRetries, set.MaxRetries))
		}
	}
	return nil
}
