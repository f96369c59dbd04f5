package runtime

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/hookgen/hookgen/runtime/internal/encode"
)

const sessionFormat = 1

type savedSession struct {
	Format     int            `json:"format"`
	ID         string         `json:"id"`
	Owner      string         `json:"owner,omitempty"`
	Disclosure Disclosure     `json:"disclosure"`
	Found      []string       `json:"found,omitempty"`
	Failures   map[string]int `json:"failures,omitempty"`
	Paused     [][]savedCall  `json:"paused,omitempty"`
}

type savedCall struct {
	ID        string          `json:"id"`
	Name      string          `json:"name"`
	Outcome   Outcome         `json:"outcome"`
	Content   string          `json:"content"`
	IsError   bool            `json:"is_error,omitempty"`
	Found     []string        `json:"found,omitempty"`
	Ticket    string          `json:"ticket,omitempty"`
	Arguments json.RawMessage `json:"arguments,omitempty"`
	Masked    bool            `json:"masked,omitempty"` // Arguments are not the whole truth
	Pins      string          `json:"pins,omitempty"`   // a digest
}

// Save returns the session's state as JSON, for [Registry.RestoreSession]: the tools it found and its
// paused steps, without secrets or sensitive arguments. Keep it where the model cannot change it.
func (s *Session) Save() ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	saved := savedSession{Format: sessionFormat, ID: s.id, Owner: s.owner, Disclosure: s.disclosure, Found: s.found, Failures: s.failures}
	secrets := &s.registry.secrets // some may have been added since the pause
	for _, step := range s.paused {
		var calls []savedCall
		for _, c := range step.calls {
			r, masked := c.result, encode.MaskJSON(c.masked, secrets)
			calls = append(calls, savedCall{r.ID, r.Name, r.Outcome, encode.Mask(r.Content, secrets), r.IsError, r.Found, r.Ticket, masked, !bytes.Equal(masked, c.arguments), c.pins})
		}
		saved.Paused = append(saved.Paused, calls)
	}
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false) // which could take arguments over their limit
	err := encoder.Encode(saved)
	return bytes.TrimSpace(data.Bytes()), err
}

// RestoreSession continues a saved session, also in another process. Hooks are not saved: give them
// again. With [WithOwner], a session that belongs to someone else is refused.
func (r *Registry) RestoreSession(data []byte, options ...SessionOption) (*Session, error) {
	var saved savedSession
	switch err := json.Unmarshal(data, &saved); {
	case saved.Format > sessionFormat:
		return nil, fmt.Errorf("hookgen: the saved session has format %d and this version reads up to %d; upgrade github.com/hookgen/hookgen", saved.Format, sessionFormat)
	case err != nil:
		return nil, fmt.Errorf("hookgen: the saved session is damaged: %w", err)
	case saved.Format < 1 || saved.ID == "":
		return nil, errors.New("hookgen: this is not a saved session; pass what Session.Save returned")
	}
	s := r.NewSession(slices.Concat([]SessionOption{WithID(saved.ID), WithOwner(saved.Owner), WithDisclosure(saved.Disclosure)}, options)...)
	if s.owner != saved.Owner {
		return nil, errors.New("hookgen: the saved session belongs to another owner")
	}
	s.found, s.failures = saved.Found, saved.Failures
	for _, calls := range saved.Paused {
		step := new(pausedStep)
		for _, c := range calls {
			call := pausedCall{masked: c.Arguments, pins: c.Pins, result: Result{
				ID: c.ID, Name: c.Name, Outcome: c.Outcome, Content: c.Content, IsError: c.IsError, Found: c.Found, Ticket: c.Ticket,
			}}
			if !c.Masked {
				call.arguments = c.Arguments
			}
			step.calls = append(step.calls, call)
		}
		s.paused = append(s.paused, step)
	}
	return s, nil
}
