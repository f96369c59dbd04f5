package einotools

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/cloudwego/eino/components/tool"
	"github.com/cloudwego/eino/schema"

	"github.com/hookgen/hookgen/adapters/internal/adapt"
	"github.com/hookgen/hookgen/runtime"
)

// Checkpoints hold an interrupt's info, under this name.
func init() { schema.RegisterName[runtime.PendingCall]("hookgen_pending_call_v1") }

func interrupt(ctx context.Context, session *runtime.Session, ticket string) error {
	if pending, ok := adapt.Pending(session, ticket); ok {
		return tool.StatefulInterrupt(ctx, pending, ticket)
	}
	return errors.New("hookgen: the interrupted call is not pending in this session; resume with the session that paused, or with its restored copy")
}

func resume(ctx context.Context, session *runtime.Session, ticket string, arguments json.RawMessage) (string, error) {
	_, decided, decision := tool.GetResumeContext[runtime.Decision](ctx)
	if !decided { // the run was resumed for another call, or without a decision
		return "", interrupt(ctx, session, ticket)
	}
	decision.Ticket = ticket
	if decision.Arguments == nil {
		decision.Arguments = arguments
	}
	results, err := session.Resume(ctx, decision)
	if err != nil {
		return "", err
	}
	return adapt.Text(results[0]), nil
}
