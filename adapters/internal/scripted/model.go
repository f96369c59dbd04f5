// Package scripted stands in for a model's API in the adapters' tests and examples. One script checks
// every request; a [Wire] translates for each provider and refuses what that provider refuses.
package scripted

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"

	"github.com/hookgen/hookgen/runtime"
)

// A Wire is one provider's format.
type Wire interface {
	// Read returns an error for a request that the provider would refuse.
	Read(body []byte) (Request, error)
	// Write returns the body of a response.
	Write(Turn) string
}

// A Request is what the model can see.
type Request struct {
	// Loaded holds the schema of each tool that is not held back.
	Loaded map[string]json.RawMessage
	// Answers are to the previous turn's calls.
	Answers []Answer
}

// An Answer is a tool's result.
type Answer struct {
	ID      string
	Text    string
	IsError bool
}

// A Turn is what the model says: calls, or else text.
type Turn struct {
	Calls []runtime.Call
	Text  string
}

// A Model plays the script once, over HTTP on loopback. It answers 400 when a request is not right.
type Model struct {
	*httptest.Server
	wire Wire

	mu     sync.Mutex
	script *Script
	bodies []string
}

// Start starts a model. The caller closes it.
func Start(wire Wire, script Script) *Model {
	m := &Model{wire: wire, script: &script}
	m.Server = httptest.NewServer(http.HandlerFunc(m.serve))
	return m
}

func (m *Model) serve(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	turn, err := m.answer(r.Body)
	if err != nil {
		w.WriteHeader(http.StatusBadRequest)
		fmt.Fprintf(w, `{"message":%s,"error":{"message":%[1]s}}`, Quote(err.Error()))
		return
	}
	fmt.Fprint(w, m.wire.Write(turn))
}

func (m *Model) answer(r io.Reader) (Turn, error) {
	body, err := io.ReadAll(r)
	if err != nil {
		return Turn{}, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.bodies = append(m.bodies, string(body))
	request, err := m.wire.Read(body)
	if err != nil {
		return Turn{}, err
	}
	return m.script.Next(request)
}

// Bodies returns the requests so far.
func (m *Model) Bodies() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.bodies)
}

// Quote returns text as a JSON string.
func Quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always encodes
	return string(quoted)
}
