package mcpserver

import (
	"slices"
	"sync"

	"github.com/hookgen/hookgen/runtime"
)

// sessions gives the overlapping calls of one owner one session, in which a writing or sequential tool
// runs alone. A session ends with its last call.
type sessions struct {
	registry *runtime.Registry
	options  []runtime.SessionOption

	mu      sync.Mutex
	byOwner map[string]*sharedSession
}

type sharedSession struct {
	*runtime.Session
	calls int
}

func newSessions(registry *runtime.Registry, options ...runtime.SessionOption) *sessions {
	return &sessions{registry: registry, options: slices.Clip(options), byOwner: map[string]*sharedSession{}}
}

func (s *sessions) acquire(owner string) (_ *runtime.Session, release func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	shared := s.byOwner[owner]
	if shared == nil {
		shared = &sharedSession{Session: s.registry.NewSession(append(s.options, runtime.WithOwner(owner))...)}
		s.byOwner[owner] = shared
	}
	shared.calls++
	return shared.Session, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if shared.calls--; shared.calls == 0 {
			delete(s.byOwner, owner)
		}
	}
}
