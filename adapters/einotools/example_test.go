package einotools_test

import (
	"context"
	"fmt"

	"github.com/cloudwego/eino/adk"
	"github.com/cloudwego/eino/adk/middlewares/dynamictool/toolsearch"
	"github.com/cloudwego/eino/components/model"

	"github.com/hookgen/hookgen/adapters/einotools"
	"github.com/hookgen/hookgen/adapters/internal/scripted"
	"github.com/hookgen/hookgen/runtime"
)

func Example() {
	chatModel := chatModel(new(scripted.Script).Next) // in the place of a real one
	session := scripted.Registry().NewSession(runtime.WithDisclosure(runtime.FixedList))
	fmt.Println(ask(context.Background(), chatModel, session, "What do my accounts hold?"))
	// Output: The accounts hold 1, 2 and 3 euros. <nil>
}

func newAgent(ctx context.Context, chatModel model.BaseChatModel, session *runtime.Session) (adk.Agent, error) {
	visible, deferred, err := einotools.Tools(session)
	if err != nil {
		return nil, err
	}
	config := &adk.ChatModelAgentConfig{Name: "teller", Description: "Answers for the bank.", Model: chatModel}
	config.ToolsConfig.Tools = visible
	if len(deferred) > 0 { // a runtime.Native session
		search, err := toolsearch.New(ctx, &toolsearch.Config{DynamicTools: deferred})
		if err != nil {
			return nil, err
		}
		config.Handlers = append(config.Handlers, search)
	}
	return adk.NewChatModelAgent(ctx, config)
}

func ask(ctx context.Context, chatModel model.BaseChatModel, session *runtime.Session, question string) (string, error) {
	agent, err := newAgent(ctx, chatModel, session)
	if err != nil {
		return "", err
	}
	event := last(adk.NewRunner(ctx, adk.RunnerConfig{Agent: agent}).Query(ctx, question))
	if event.Err != nil {
		return "", event.Err
	}
	return event.Output.MessageOutput.Message.Content, nil
}

func last(events *adk.AsyncIterator[*adk.AgentEvent]) (last *adk.AgentEvent) {
	for event, ok := events.Next(); ok; event, ok = events.Next() {
		last = event
	}
	return last
}
