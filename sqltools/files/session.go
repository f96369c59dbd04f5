package files

import (
	"context"
	"database/sql"
	"slices"
	"sync"
	"time"

	"github.com/hookgen/hookgen/sqltools/files/internal/gate"
)

// A session is one DuckDB connection and what was created on it. All of that is
// temporary, so no other connection sees it and it ends with this one.
type session struct {
	turn    chan struct{} // holds a token while a call uses the fields below
	conn    *sql.Conn
	created map[string]scratch // by gate.Key

	// Guarded by sessions.mu.
	id       sessionID
	calls    int
	lastUsed time.Time
}

// A sessionID tells conversations apart as the runtime does.
type sessionID struct{ owner, id string }

// A scratch is a table or view that the model has created.
type scratch struct {
	name  string
	reads []string // the keys of the tables behind a view
}

// names returns those of what the session has created, in order.
func (s *session) names() (names []string) {
	for _, created := range s.created {
		names = append(names, created.name)
	}
	slices.Sort(names)
	return names
}

// record notes the effect of a statement that has run.
func (s *session) record(statement *gate.Statement) {
	key := gate.Key(statement.Target)
	if _, exists := s.created[key]; exists && statement.KeepsExisting {
		return
	}
	switch statement.Kind {
	case gate.CreateTable:
		s.created[key] = scratch{name: statement.Target}
	case gate.CreateView:
		s.created[key] = scratch{name: statement.Target, reads: statement.Tables}
	case gate.Drop:
		delete(s.created, key)
	}
}

// reach returns the given keys and those of every table behind them, sorted.
func (s *session) reach(keys []string) []string {
	seen := map[string]bool{}
	var all []string
	for pending := slices.Clone(keys); len(pending) > 0; pending = pending[1:] {
		if key := pending[0]; !seen[key] {
			seen[key] = true
			all, pending = append(all, key), append(pending, s.created[key].reads...)
		}
	}
	slices.Sort(all)
	return all
}

// sessions holds the sessions that have created something, or may be about to.
type sessions struct {
	max int

	mu   sync.Mutex
	byID map[sessionID]*session
}

// acquire returns a session for the caller alone, until it calls release. Reads
// in a session that has created nothing each get a new one, and run in parallel.
func (all *sessions) acquire(ctx context.Context, db *sql.DB, id sessionID, mayCreate bool) (s *session, release func(), err error) {
	all.mu.Lock()
	if s = all.byID[id]; s == nil {
		s = &session{id: id, turn: make(chan struct{}, 1), created: map[string]scratch{}}
		if mayCreate {
			all.byID[id] = s
		}
	}
	s.calls++
	all.mu.Unlock()

	select {
	case s.turn <- struct{}{}:
	case <-ctx.Done():
		all.leave(s)
		return nil, nil, ctx.Err()
	}
	release = func() {
		<-s.turn
		all.leave(s)
	}
	if s.conn == nil {
		if s.conn, err = db.Conn(ctx); err != nil {
			release()
			return nil, nil, err
		}
	}
	return s, release, nil
}

func (all *sessions) leave(s *session) {
	all.mu.Lock()
	defer all.mu.Unlock()
	s.calls--
	s.lastUsed = time.Now()
	if s.calls == 0 && (len(s.created) == 0 || all.byID[s.id] != s) {
		all.drop(s)
	}
	var idle []*session
	for _, s := range all.byID {
		if s.calls == 0 {
			idle = append(idle, s)
		}
	}
	if len(idle) > all.max {
		all.drop(slices.MinFunc(idle, func(a, b *session) int { return a.lastUsed.Compare(b.lastUsed) }))
	}
}

// drop forgets a session. If calls are using it, the last one closes it.
func (all *sessions) drop(s *session) {
	if all.byID[s.id] == s {
		delete(all.byID, s.id)
	}
	if s.calls == 0 && s.conn != nil {
		s.conn.Close()
	}
}

func (all *sessions) end(id sessionID) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if s := all.byID[id]; s != nil {
		all.drop(s)
	}
}

func (all *sessions) endAll() {
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, s := range all.byID {
		all.drop(s)
	}
}
