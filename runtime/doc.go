// Package runtime runs generated toolsets for a language model.
//
// A [Registry] holds toolsets and is shared by a whole program. A [Session] is one conversation: it
// says which tools to send with the next request, and runs the calls that come back.
//
//	registry, err := runtime.NewRegistry(runtime.Options{}, s3tools.New(client))
//	session := registry.NewSession()
//	for {
//		calls := askModel(session.Definitions())
//		results, err := session.Step(ctx, calls)
//		// Results go to the model. An error means that the run must stop.
//	}
//
// Every call goes the same way:
//
//	BeforeTool hooks -> convert -> AroundTool hooks( approval -> method -> encode and mask )
//	  -> log -> AfterTool hooks, over the step -> budget
package runtime
