// Package einotools offers a session's tools to the eino framework, as its [tool.InvokableTool].
package einotools

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/cloudwego/eino/components/tool"
	"github.com/cloudwego/eino/compose"
	"github.com/cloudwego/eino/schema"
	"github.com/eino-contrib/jsonschema"
	"github.com/tidwall/gjson"

	"github.com/hookgen/hookgen/adapters/internal/adapt"
	"github.com/hookgen/hookgen/runtime"
)

// Tools returns a session's tools, each a [tool.InvokableTool]. Eino fixes an agent's tools when the
// agent is built, so deferral takes one of two disclosures:
//
//   - With [runtime.FixedList], visible includes search_tools and call_tool, and deferred is empty.
//     This works with every agent and graph.
//   - With [runtime.Native], the search is eino's: deferred is for the DynamicTools of its toolsearch
//     middleware.
//
// A call that pauses for approval interrupts the run, with a [runtime.PendingCall] as its info. Resume
// it with a [runtime.Decision] as the data; only Approve and Reason need be set.
func Tools(session *runtime.Session) (visible, deferred []tool.BaseTool, err error) {
	disclosure := session.Disclosure()
	for _, definition := range session.Definitions() {
		if definition.Name == runtime.SearchToolName && disclosure == runtime.AddFound {
			return nil, nil, errors.New("hookgen: eino cannot add the tools that a search finds; start the session with runtime.FixedList or runtime.Native")
		}
		if definition.Name == runtime.SearchToolName && disclosure == runtime.Native {
			continue
		}
		if t := (invokable{session, definition}); definition.Deferred {
			deferred = append(deferred, t)
		} else {
			visible = append(visible, t)
		}
	}
	return visible, deferred, nil
}

type sessionKey struct{}

// WithSession makes the tools run their calls in another session of the same registry and disclosure.
// It lets one agent serve many conversations.
func WithSession(ctx context.Context, session *runtime.Session) context.Context {
	return context.WithValue(ctx, sessionKey{}, session)
}

type invokable struct {
	session    *runtime.Session
	definition runtime.Definition
}

var _ tool.InvokableTool = invokable{}

// Info decodes the schema anew each time, so that a caller may change its copy.
func (t invokable) Info(context.Context) (*schema.ToolInfo, error) {
	parameters := new(jsonschema.Schema)
	if err := json.Unmarshal(t.definition.InputSchema, parameters); err != nil {
		return nil, fmt.Errorf("hookgen: the schema of %s: %w", t.definition.Name, err)
	}
	return &schema.ToolInfo{
		Name:        t.definition.Name,
		Desc:        t.definition.Description,
		ParamsOneOf: schema.NewParamsOneOfByJSONSchema(parameters),
	}, nil
}

// InvokableRun returns what the model can mend as text, because an error ends eino's run.
func (t invokable) InvokableRun(ctx context.Context, arguments string, _ ...tool.Option) (string, error) {
	session, ok := ctx.Value(sessionKey{}).(*runtime.Session)
	if !ok {
		session = t.session
	}
	if _, paused, ticket := tool.GetInterruptState[string](ctx); paused {
		if t.definition.Name == runtime.CallToolName { // what paused is the call that it carries
			arguments = gjson.Get(arguments, "arguments").String()
		}
		return resume(ctx, session, ticket, json.RawMessage(arguments))
	}
	result, err := session.Call(ctx, runtime.Call{ID: compose.GetToolCallID(ctx), Name: t.definition.Name, Arguments: json.RawMessage(arguments)})
	switch {
	case err != nil:
		return "", err
	case result.Pending():
		return "", interrupt(ctx, session, result.Ticket)
	}
	return adapt.Text(result), nil
}
