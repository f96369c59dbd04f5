package gen

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"strings"

	"github.com/hookgen/hookgen/gen/internal/tokens"
	"github.com/hookgen/hookgen/internal/names"
	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/runtime/argconv"
)

// A search takes a request of its own, which sends the whole conversation again. Deferral must
// save this many tokens of each later request to be worth that.
const leastSaving = 500

// Costs says how many o200k_base tokens a toolset adds to a request.
type Costs struct{ costs costs }

type costs struct {
	Tools []toolCost `json:"tools"`
	First struct {
		AllSent     int `json:"all_sent"`
		AllDeferred int `json:"all_deferred"`
		Configured  int `json:"as_configured"`
	} `json:"first_request"`
	// AfterSearch is the mean over one search for each tool, with all deferred.
	AfterSearch int  `json:"after_one_search"`
	Pays        bool `json:"deferral_pays"`
}

type toolCost struct {
	Name     string `json:"name"`
	Tokens   int    `json:"tokens"`
	Deferred bool   `json:"defer_loading"`
}

// Text is a table for a terminal.
func (c *Costs) Text() string { return table("cost.txt.tmpl", c.costs) }

// JSON is [Costs.Text] for scripts.
func (c *Costs) JSON() string { return indented(c.costs) }

// Cost counts the tokens of the tools that [Generate] would write, and writes nothing.
func Cost(ctx context.Context, c Config) (*Costs, error) {
	j, err := runOne(ctx, c)
	if err != nil {
		return nil, err
	}
	j.progress("counting tokens")
	m := meter{job: j, counted: map[string]int{}}
	configured := m.registry(nil)
	deferred := m.registry(map[string]bool{j.manifest.Name: true})
	if m.err != nil {
		return nil, m.err
	}

	var result costs
	for _, tool := range configured.Definitions() {
		count := m.count(tool)
		result.Tools = append(result.Tools, toolCost{tool.Name, count, tool.Deferred})
		result.First.AllSent += count
	}
	result.First.Configured = m.count(configured.NewSession().Definitions()...)
	result.First.AllDeferred = m.count(deferred.NewSession().Definitions()...)
	for _, tool := range j.manifest.Tools {
		result.AfterSearch += m.afterSearch(ctx, deferred.NewSession(), strings.Join(names.Words(tool.Method), " "))
	}
	result.AfterSearch /= len(result.Tools)
	result.Pays = result.First.AllSent-result.AfterSearch >= leastSaving
	return &Costs{result}, m.err
}

// A meter counts what the real runtime would send. It keeps its errors for the end.
type meter struct {
	job     *job
	counted map[string]int // by tool name
	err     error
}

func (m *meter) registry(deferral map[string]bool) *runtime.Registry {
	type none = struct{}
	binding := runtime.Binding[none, none]{Manifest: m.job.files[manifestFile], Methods: map[string]func(*argconv.Decoder, none, none) runtime.Run{}}
	for _, tool := range m.job.manifest.Tools {
		binding.Methods[tool.Method] = func(*argconv.Decoder, none, none) runtime.Run { return nil } // only search_tools is called
	}
	registry, err := runtime.NewRegistry(runtime.Options{Defer: deferral, Logger: slog.New(slog.DiscardHandler)}, binding.Fixed(none{}, none{}))
	m.err = errors.Join(m.err, err)
	return registry
}

func (m *meter) count(definitions ...runtime.Definition) (sum int) {
	for _, d := range definitions {
		count, known := m.counted[d.Name]
		if !known {
			var err error
			count, err = tokens.Count(d.Name, d.Description, d.InputSchema)
			m.counted[d.Name], m.err = count, errors.Join(m.err, err)
		}
		sum += count
	}
	return sum
}

// afterSearch counts the next request's definitions, with the search and its answer.
func (m *meter) afterSearch(ctx context.Context, session *runtime.Session, query string) int {
	arguments, marshalErr := json.Marshal(map[string]string{"query": query})
	result, callErr := session.Call(ctx, runtime.Call{ID: "1", Name: runtime.SearchToolName, Arguments: arguments})
	exchange, countErr := tokens.OfText(runtime.SearchToolName + string(arguments) + result.Content)
	m.err = errors.Join(m.err, marshalErr, callErr, countErr)
	return exchange + m.count(session.Definitions()...)
}
