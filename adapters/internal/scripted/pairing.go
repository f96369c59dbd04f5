package scripted

import (
	"fmt"
	"slices"
	"strings"
)

// Pairing enforces the rule that all providers share: each call is answered once, before the model
// speaks again.
type Pairing struct {
	open    []string
	answers []Answer
}

// ModelSpeaks starts a turn of the model.
func (p *Pairing) ModelSpeaks() error {
	_, err := p.Done()
	p.answers = nil
	return err
}

// Call notes a call.
func (p *Pairing) Call(id string) { p.open = append(p.open, id) }

// Answer notes a result.
func (p *Pairing) Answer(answer Answer) error {
	i := slices.Index(p.open, answer.ID)
	if i < 0 {
		return fmt.Errorf("no call has the id %q", answer.ID)
	}
	p.open, p.answers = slices.Delete(p.open, i, i+1), append(p.answers, answer)
	return nil
}

// Done returns the answers to the model's last turn.
func (p *Pairing) Done() ([]Answer, error) {
	if len(p.open) > 0 {
		return nil, fmt.Errorf("calls %q have no result", p.open)
	}
	return p.answers, nil
}

// TextAnswer reads a result of an API that has no error flag.
func TextAnswer(id, text string) Answer {
	return Answer{ID: id, Text: text, IsError: strings.HasPrefix(text, "Error: ")}
}
