// Package replay lets a run that was interrupted start over without repeating its finished calls.
//
// A [Journal] records each call as it ends. When the run is retried with the same journal, its calls
// are answered from the record for as long as they are the same; from the first that failed or
// differs, they run live. Only if a failed call fails again is the run still the same, and the replay
// goes on. A call that was in flight when the process died runs again.
package replay

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/hookgen/hookgen/runtime"
)

// LiveTag, among a tool's tags, keeps its calls out of the journal: they always run, and do not
// end a replay.
const LiveTag = "no_replay"

// A Journal serves one attempt at one run, in one session.
type Journal struct {
	mu      sync.Mutex
	file    *file
	script  *script // nil once the run is live
	session string
}

// Open opens a run's journal, and creates it, readable by this user alone, on the first attempt.
// A torn last record is dropped; any other damage is an error. Delete the file when the run is done.
func Open(path string) (*Journal, error) {
	file, records, err := openFile(path)
	if err != nil {
		return nil, fmt.Errorf("journal %s: %w", path, err)
	}
	return &Journal{file: file, script: newScript(records)}, nil
}

// Close releases the file. Every record is on disk already.
func (j *Journal) Close() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.file.close()
}

// Hook returns the hook to give the run's session with [runtime.WithHooks].
func (j *Journal) Hook() runtime.Hook { return runtime.Hook{AroundTool: j.around} }

func (j *Journal) around(ctx context.Context, call runtime.Invocation, next func(context.Context) (runtime.Result, error)) (runtime.Result, error) {
	if call.Arguments == nil || ctx.Err() != nil || slices.Contains(call.Tool.Tags, LiveTag) {
		return next(ctx)
	}
	id := identify(call, runtime.SessionOwner(ctx), j.file.salt)
	switch earlier, err := j.take(ctx, id); {
	case err != nil:
		return runtime.Result{}, runtime.Fatal(fmt.Errorf("journal %s: %w", j.file.Name(), err))
	case earlier != nil:
		runtime.Logger(ctx).InfoContext(ctx, "tool replayed", "tool", call.Tool.Name, "call_id", runtime.Mask(ctx, call.ID), "session", runtime.SessionID(ctx))
		return runtime.Result{Content: earlier.Content, Found: earlier.Found}, nil
	}

	result, err := next(ctx)
	r := record{Failed: result.Outcome == runtime.Failed}
	switch {
	case result.Outcome == runtime.Succeeded:
		r.Content, r.Found = runtime.Mask(ctx, result.Content), result.Found
	case !r.Failed || j.failedBefore(id): // the rest of the journal still holds
		return result, err
	}
	j.goLive(ctx, call.Tool.Name)
	return result, errors.Join(err, j.add(id.sign(r)))
}

// take returns the record that answers a call, or nil if the call must run.
func (j *Journal) take(ctx context.Context, id identity) (*record, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.session == "" {
		j.session = runtime.SessionID(ctx)
	}
	switch {
	case j.file.err != nil:
		return nil, j.file.err
	case j.session != runtime.SessionID(ctx):
		return nil, errors.New("another session has used it; close it and open it again for each attempt")
	}
	return j.advance(id, false), nil
}

func (j *Journal) failedBefore(id identity) bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.advance(id, true) != nil
}

func (j *Journal) advance(id identity, failed bool) *record {
	if j.script == nil {
		return nil
	}
	earlier := j.script.take(id, failed)
	if earlier != nil {
		j.file.keep(earlier.end)
	}
	return earlier
}

func (j *Journal) goLive(ctx context.Context, tool string) {
	j.mu.Lock()
	script := j.script
	j.script = nil
	j.mu.Unlock()
	if script != nil && script.writesLeft() > 0 {
		runtime.Logger(ctx).WarnContext(ctx, "run left its journal before the end; finished writes may be repeated",
			"tool", tool, "session", runtime.SessionID(ctx), "writes", script.writesLeft())
	}
}

func (j *Journal) add(r record) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if err := j.file.append(r); err != nil {
		return runtime.Fatal(fmt.Errorf("journal %s: the call ran but is not recorded, so a retry would repeat it: %w", j.file.Name(), err))
	}
	return nil
}
