package runtime

import (
	"crypto/rand"
	"errors"
	"slices"
	"sync"

	"golang.org/x/sync/semaphore"
)

// A Session is one conversation. It is small, safe for concurrent use, and needs no closing.
type Session struct {
	registry   *Registry
	id         string
	owner      string
	disclosure Disclosure
	hooks      []Hook
	hasAround  bool
	hasAfter   bool
	err        error // from a hook's Check; stops every step
	// turns lets read-only calls share the session, and gives it whole to the others.
	turns *semaphore.Weighted

	mu       sync.Mutex
	found    []string       // in the order of discovery
	failures map[string]int // in a row, by toolset
	paused   []*pausedStep
}

// A SessionOption configures a [Session].
type SessionOption func(*Session)

// WithID sets the session's id, which is otherwise random. Sessions with one id and one owner count
// as the same conversation, on any replica.
func WithID(id string) SessionOption { return func(s *Session) { s.id = id } }

// WithOwner says on whose behalf the session runs.
func WithOwner(owner string) SessionOption { return func(s *Session) { s.owner = owner } }

// WithDisclosure chooses how the session reveals deferred tools.
func WithDisclosure(disclosure Disclosure) SessionOption {
	return func(s *Session) { s.disclosure = disclosure }
}

// WithHooks adds hooks for this session alone.
func WithHooks(hooks ...Hook) SessionOption {
	return func(s *Session) { s.hooks = slices.Concat(s.hooks, hooks) }
}

// NewSession starts a conversation.
func (r *Registry) NewSession(options ...SessionOption) *Session {
	s := &Session{registry: r, hooks: r.options.Hooks, turns: semaphore.NewWeighted(int64(r.options.MaxConcurrent))}
	for _, option := range options {
		option(s)
	}
	if s.disclosure != Native && s.disclosure != FixedList {
		s.disclosure = AddFound
	}
	if s.id == "" {
		s.id = rand.Text()
	}
	own := s.hooks[len(r.options.Hooks):]
	if s.err = r.check(own); slices.ContainsFunc(own, func(hook Hook) bool { return hook.Toolset != nil }) {
		s.err = errors.New("a hook that brings tools belongs in Options.Hooks, not in WithHooks")
	}
	for _, hook := range s.hooks {
		s.hasAround = s.hasAround || hook.AroundTool != nil
		s.hasAfter = s.hasAfter || hook.AfterTool != nil
	}
	return s
}

// ID returns the session's id.
func (s *Session) ID() string { return s.id }

// Disclosure returns how the session reveals deferred tools.
func (s *Session) Disclosure() Disclosure { return s.disclosure }
