package scripted

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/hookgen/hookgen/adapters/internal/ledger"
	"github.com/hookgen/hookgen/runtime"
)

const (
	// BigID does not survive a float64.
	BigID = "7205759403792793601"
	// FinalAnswer ends the script.
	FinalAnswer = "The accounts hold 1, 2 and 3 euros."

	nextBigID = "7205759403792793603"
	balance   = "bank_balance"
)

// A Script is a conversation about package ledger: a search, two parallel calls, a bad call, its
// correction, and the answer.
type Script struct {
	// FloatsOnly is for a provider that rounds large numbers. The bad call is then one with such a number.
	FloatsOnly bool
	// ForeignSearch is for a search other than search_tools.
	ForeignSearch bool

	turn    int
	fixed   bool
	pending []string
}

// Next checks a request and returns the model's turn.
func (s *Script) Next(request Request) (Turn, error) {
	s.turn++
	turn, err := s.play(request)
	if err != nil {
		return Turn{}, fmt.Errorf("turn %d: %w; tools %q, answers %+v", s.turn, err, slices.Sorted(maps.Keys(request.Loaded)), request.Answers)
	}
	s.pending = nil
	for i := range turn.Calls {
		turn.Calls[i].ID = fmt.Sprintf("call_%d_%d", s.turn, i)
		s.pending = append(s.pending, turn.Calls[i].ID)
	}
	return turn, nil
}

func (s *Script) play(r Request) (Turn, error) {
	answered := slices.EqualFunc(r.Answers, s.pending, func(a Answer, id string) bool { return a.ID == id })
	if !answered && (s.turn != 2 || !s.ForeignSearch) {
		return Turn{}, fmt.Errorf("want answers to %q", s.pending)
	}
	if r.Loaded["bank_currencies"] == nil || r.Loaded["bank_pay"] != nil {
		return Turn{}, errors.New("want the visible tool, and no deferred tool that was not found")
	}
	switch s.turn {
	case 1:
		s.fixed = r.Loaded[runtime.CallToolName] != nil
		search := runtime.Call{Name: runtime.SearchToolName, Arguments: json.RawMessage(`{"query":"account balance"}`)}
		return Turn{Calls: []runtime.Call{search}}, s.checkBeforeSearch(r)
	case 2:
		return s.call(s.account(BigID), `{"account":2}`), s.checkFound(r)
	case 3:
		err := errors.Join(checkBalance(r.Answers[0], BigID), checkBalance(r.Answers[1], "2"))
		if s.FloatsOnly {
			return s.call(`{"account":` + nextBigID + `}`), err
		}
		return s.call(`{"acount":` + nextBigID + `}`), err
	case 4:
		return s.call(s.account(nextBigID)), s.checkRefusal(r.Answers[0])
	case 5:
		return Turn{Text: FinalAnswer}, checkBalance(r.Answers[0], nextBigID)
	}
	return Turn{}, errors.New("the conversation is over")
}

func (s *Script) account(id string) string {
	if s.FloatsOnly {
		id = Quote(id)
	}
	return `{"account":` + id + `}`
}

func (s *Script) call(arguments ...string) Turn {
	var turn Turn
	for _, text := range arguments {
		name := balance
		if s.fixed {
			name, text = runtime.CallToolName, `{"name":"`+balance+`","arguments":`+text+`}`
		}
		turn.Calls = append(turn.Calls, runtime.Call{Name: name, Arguments: json.RawMessage(text)})
	}
	return turn
}

func (s *Script) checkBeforeSearch(r Request) error {
	if r.Loaded[balance] != nil || (r.Loaded[runtime.SearchToolName] == nil) != s.ForeignSearch {
		return errors.New("want one search, and the deferred tools held back")
	}
	return nil
}

func (s *Script) checkFound(r Request) error {
	schema := gjson.ParseBytes(r.Loaded[balance])
	if s.fixed {
		schema = gjson.Get(r.Answers[0].Text, `tools.#(name=="`+balance+`").input_schema`)
	}
	if schema.Get("properties.account.type").Str != "integer" || schema.Get("required.0").Str != "account" {
		return fmt.Errorf("want the schema of %s, got %q", balance, schema.Raw)
	}
	return nil
}

func (s *Script) checkRefusal(answer Answer) error {
	cure := "account"
	if s.FloatsOnly {
		cure = "as a string"
	}
	if !answer.IsError || !strings.Contains(answer.Text, cure) {
		return fmt.Errorf("want an error with %q", cure)
	}
	return nil
}

func checkBalance(answer Answer, id string) error {
	source := gjson.Get(answer.Text, "source").Str
	if answer.IsError || gjson.Get(answer.Text, "id").Raw != id || source == "" || strings.Contains(source, ledger.Password) {
		return fmt.Errorf("want account %s, with its password masked", id)
	}
	return nil
}
