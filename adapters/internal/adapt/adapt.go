// Package adapt holds what the adapters have in common.
package adapt

import (
	"fmt"
	"slices"

	"github.com/hookgen/hookgen/runtime"
)

// LocalDefinitions returns a session's tools for an API that has no deferral of its own. Most is the
// number of tools that the API takes, or zero if it states none.
func LocalDefinitions(session *runtime.Session, api string, most int) ([]runtime.Definition, error) {
	if session.Disclosure() == runtime.Native {
		return nil, fmt.Errorf("hookgen: %s has no native deferral; start the session with runtime.AddFound or runtime.FixedList", api)
	}
	definitions := session.Definitions()
	if most > 0 && len(definitions) > most {
		return nil, fmt.Errorf("hookgen: %s takes %d tools and the session has %d; defer more of them, or use runtime.FixedList, whose list does not grow",
			api, most, len(definitions))
	}
	return definitions, nil
}

// Text is a result for an API that has no error flag.
func Text(result runtime.Result) string {
	if result.IsError {
		return "Error: " + result.Content
	}
	return result.Content
}

// Unfinished is the error for a response that ended before its calls were whole. What is left of a
// call can be valid and still not be what the model meant, so none may run.
func Unfinished[Reason ~string](reason Reason) error {
	return fmt.Errorf("hookgen: the response ended with %q, so its tool calls may be incomplete and none should run; "+
		"leave it out of the history and ask again, with a higher token limit if that was the cause", reason)
}

// Found returns the tools that a search of a [runtime.Native] session found, best first. It leaves out
// a name that the session does not declare, as after a restore on a registry with fewer tools.
func Found(session *runtime.Session, result runtime.Result) []runtime.Definition {
	if result.IsError || len(result.Found) == 0 {
		return nil
	}
	declared := session.Definitions()
	var found []runtime.Definition
	for _, name := range result.Found {
		if i := slices.IndexFunc(declared, func(d runtime.Definition) bool { return d.Name == name }); i >= 0 {
			found = append(found, declared[i])
		}
	}
	return found
}

// Pending returns the paused call that has a ticket.
func Pending(session *runtime.Session, ticket string) (runtime.PendingCall, bool) {
	for _, call := range session.Pending() {
		if call.Ticket == ticket {
			return call, true
		}
	}
	return runtime.PendingCall{}, false
}
